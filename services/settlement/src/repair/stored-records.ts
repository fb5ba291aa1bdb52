// Settlement's tables as the records that they were made from, a page at a time.
import type { Ledger } from "@laurel/shared/ledger";
import {
  revisionSchema,
  type BanDefinition,
  type ErasureDefinition,
  type ProfileRecord,
  type Revision,
  type RevisionRecord,
} from "@laurel/shared/log";
import { groupBy } from "@laurel/shared/runtime";

const PAGE_ROWS = 2000;

export type StampedBan = BanDefinition & { stamp: number };

export function storedProfiles(ledger: Ledger): AsyncIterable<ProfileRecord[]> {
  return ledger.pages("SELECT user_id AS userId, profile FROM profile", [], PAGE_ROWS);
}

export function storedBans(ledger: Ledger): AsyncIterable<StampedBan[]> {
  return ledger.pages(
    `SELECT 'ban' AS type, incarnation, user_id AS userId, IF(banned, 'banned', 'lifted') AS state,
       reason, changed_at AS at, stamp FROM ban`,
    [],
    PAGE_ROWS,
  );
}

export function storedErasures(ledger: Ledger): AsyncIterable<ErasureDefinition[]> {
  return ledger.pages(
    `SELECT 'erasure' AS type, erasure_id AS erasureId, user_id AS userId,
       requested_at AS requestedAt, done_at AS doneAt, rounds FROM erasure`,
    [],
    PAGE_ROWS,
  );
}

export async function* storedRevisions(ledger: Ledger): AsyncGenerator<Revision[]> {
  const select = "SELECT definition FROM round_revision ORDER BY round_key, revision";
  for await (const page of ledger.pages<{ definition: unknown }>(select, [], PAGE_ROWS)) {
    yield page.map(({ definition }) => revisionSchema.parse(definition));
  }
}

export async function* storedHolders(ledger: Ledger): AsyncGenerator<RevisionRecord[]> {
  const pages = ledger.pages<{ roundKey: string; draft: number; userId: string }>(
    "SELECT round_key AS roundKey, draft, user_id AS userId FROM round_reward_holder",
    [],
    PAGE_ROWS,
  );
  for await (const page of pages) {
    yield [...groupBy(page, ({ roundKey, draft }) => roundKey + draft).values()].map((rows) => {
      const { roundKey, draft } = rows[0]!;
      return { type: "holders", roundKey, draft, userIds: rows.map(({ userId }) => userId) };
    });
  }
}
