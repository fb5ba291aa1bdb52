// Does a search by nickname cost the same among a hundred times the profiles, and what does its
// index cost a write?
import { createHash, randomUUID } from "node:crypto";
import { APPLIED_PROFILES, waitToCatchUp } from "@laurel/shared/ledger";
import { upTo } from "@laurel/shared/runtime";
import { requestText } from "../load/connection.ts";
import { flatOut } from "../load/drive.ts";
import { until, type BenchSystem } from "../system.ts";

const FEW = 50_000;
const ROWS_PER_FILL = 25_000;
const PROFILES_PER_PUT = 1000;
const SEARCHES = 1000;
const PAGE = 50;

export async function searchScenario(system: BenchSystem, players: number): Promise<void> {
  const many = 5 * players;
  const written = Math.max(players / 10, 30_000);
  const profiles = new Profiles(system, many);

  // Those that are put let the JIT compilers finish, as the first searches do.
  await profiles.fill(FEW / 2);
  await profiles.put(FEW / 2);
  await timeSearches(system);
  const amongFew = await timeSearches(system);

  // As in an upgrade from a release that had no index.
  await system.ledger.run("DROP INDEX by_nickname ON profile");
  await profiles.fill(many - FEW / 2);
  await system.rest();
  const without = await system.measure("profile put, no index", () => profiles.put(written));

  const indexed = await system.measure("profile indexed", async () => {
    await system.ledger.run("CREATE INDEX by_nickname ON profile (nickname_key)");
    return many + written;
  });
  await system.rest();
  const amongMany = await timeSearches(system);
  const withIndex = await system.measure("profile put", () => profiles.put(written));

  system.report({
    name: `Search by nickname among ${many.toLocaleString("en")} profiles`,
    value: amongMany,
    unit: "ms",
    against: { name: FEW.toLocaleString("en"), value: amongFew },
    target: { atMost: 2 },
  });
  system.report({
    name: "PUT /v1/profiles, until stored",
    value: withIndex,
    unit: "profiles/s",
    against: { name: "no index", value: without },
    target: { atLeast: 0.7 },
  });
  system.report({ name: "Indexing stored profiles", value: indexed, unit: "profiles/s" });
}

const md5 = (text: string): string => createHash("md5").update(text).digest("hex");

/** Ids are UUIDs, and nicknames are scattered and unrelated to them, as "Fa3c91e07b" is. */
class Profiles {
  private filled = 0;
  private sent = 0;

  constructor(
    private readonly system: BenchSystem,
    private readonly most: number,
  ) {}

  /** Up to `count` rows, made by MySQL itself and in the order of their ids, which is far quicker. */
  async fill(count: number): Promise<void> {
    const step = Math.floor(2 ** 32 / this.most);

    for (; this.filled < count; this.filled += ROWS_PER_FILL) {
      await this.system.ledger.run(
        `INSERT INTO profile (user_id, profile)
         WITH RECURSIVE digits (d) AS (SELECT 0 UNION ALL SELECT d + 1 FROM digits WHERE d < 499)
         SELECT CONCAT(head, '-0000-4000-8000-', LEFT(hash, 12)),
           CONCAT('{"nickname":"', UPPER(MID(hash, 13, 1)), MID(hash, 14, 9),
             '","avatar":"https://cdn.example.com/avatars/', hash, '.png","level":9}')
         FROM (
           SELECT LOWER(LPAD(HEX(n * ?), 8, '0')) AS head, MD5(n) AS hash
           FROM (SELECT ? + a.d * 500 + b.d AS n FROM digits a, digits b WHERE a.d < ?) AS numbers
           ORDER BY n LIMIT ?
         ) AS made`,
        [step, this.filled, ROWS_PER_FILL / 500, ROWS_PER_FILL],
      );
    }
  }

  /** New players, through the API. It ends when MySQL has them all. */
  async put(count: number): Promise<number> {
    const { target } = this.system;
    const end = this.sent + count;
    await flatOut(target, 2, () =>
      this.sent < end ? requestText(target, "PUT", "/v1/profiles", this.nextBody()) : undefined,
    );

    const { signal } = new AbortController();
    await until("profiles", () =>
      waitToCatchUp(this.system, APPLIED_PROFILES, signal).then(() => true),
    );
    return count;
  }

  private nextBody(): string {
    const profiles = upTo(PROFILES_PER_PUT).map(() => {
      const hash = md5(`new ${this.sent++}`);
      return {
        user_id: randomUUID(),
        nickname: hash[0]!.toUpperCase() + hash.slice(1, 10),
        avatar: `https://cdn.example.com/avatars/${hash}.png`,
        level: 9,
      };
    });
    return JSON.stringify({ profiles });
  }
}

/** The median, one at a time. Two characters fill a page among few profiles too, so both do the same work. */
async function timeSearches({ impatient }: BenchSystem): Promise<number> {
  const times: number[] = [];

  for (const index of upTo(SEARCHES)) {
    const start = md5(`search ${index}`).slice(0, 2);
    const startedAt = performance.now();
    const { items } = await impatient.players.search(start.toUpperCase());
    times.push(performance.now() - startedAt);

    const found = items.filter(({ profile }) => profile.nickname?.toLowerCase().startsWith(start));
    if (found.length !== PAGE) throw new Error(`"${start}" found ${found.length} players`);
  }
  return times.sort((a, b) => a - b)[SEARCHES / 2]!;
}
