import { APPLIED_PROFILES, readPositions, type Sql } from "@laurel/shared/ledger";
import { profilesEdition, profilesFeed, type ProfileChange } from "@laurel/shared/rank-store";
import type { Stores } from "../stores.ts";
import type { Copy } from "./copies.ts";
import { Follower, type Page } from "./follower.ts";
import { Records } from "./records.ts";
import { PAGE_PLAYERS } from "./round-copies.ts";

/** Every profile, so that it also knows who has none. */
export class ProfilesCopy implements Copy {
  readonly kind = "profiles";
  readonly follower: Follower<ProfileChange>;
  private readonly records = new Records();

  constructor({ ledger, ranks }: Pick<Stores, "ledger" | "ranks">) {
    this.follower = new Follower({
      feed: profilesFeed(ranks),
      progress: async () => ({
        offsets: [await appliedOffset(ledger)],
        edition: await profilesEdition(ranks),
      }),
      readPage: (_, after) => ledger.transaction((sql) => readPage(sql, after)),
      apply: (change) => this.apply(change),
    });
  }

  get bytes(): number {
    return this.records.bytes;
  }

  load(signal: AbortSignal): AsyncIterable<void> {
    return this.follower.load(signal);
  }

  check(): Promise<void> {
    return this.follower.check();
  }

  jsonOf(userId: string): string {
    const ref = this.records.find(userId);
    return ref ? this.records.value(ref) : "null";
  }

  private apply([userId, profile]: ProfileChange): void {
    const old = this.records.find(userId);
    if (old) this.records.remove(old);
    if (profile) this.records.add(userId, profile);
  }
}

async function appliedOffset(sql: Sql): Promise<number> {
  return (await readPositions(sql, APPLIED_PROFILES)).get(0) ?? 0;
}

async function readPage(sql: Sql, after: string): Promise<Page<ProfileChange>> {
  const offset = await appliedOffset(sql);
  const rows = await sql.rows<{ userId: string; profile: string }>(
    "SELECT user_id AS userId, profile FROM profile WHERE user_id > ? ORDER BY user_id LIMIT ?",
    [after, PAGE_PLAYERS],
  );
  return { offset, changes: rows.map(({ userId, profile }) => [userId, profile]) };
}
