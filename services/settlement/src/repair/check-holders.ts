// Who has held a reward tier in each round, against the revisions topic.
import { APPLIED_REVISIONS, findRoundByKey, type StoredRound } from "@laurel/shared/ledger";
import { revisionRecordSchema, type RevisionRecord } from "@laurel/shared/log";
import { shardOf } from "@laurel/shared/ranking";
import { checkMirror, isInScope, keyedRows, type Check } from "@laurel/shared/repair";
import { LRUCache } from "lru-cache";
import type { Stores } from "../stores.ts";
import { allHolders, replaceHolder } from "../tables/reward-store.ts";
import { readPlayers } from "../tables/score-store.ts";

/** One player of one round, and the drafts that gave them a tier. */
interface Holder {
  roundKey: string;
  userId: string;
  drafts: number[];
}

const keyOf = ({ roundKey, userId }: Omit<Holder, "drafts">): string => roundKey + userId;

export function checkHolders(stores: Stores): Check {
  const { ledger } = stores;
  // Every holder of an archived round is in the log alone, and asks for that round.
  const rounds = new LRUCache<string, Partial<StoredRound>>({
    max: 20_000,
    fetchMethod: async (roundKey) => (await findRoundByKey(ledger, roundKey)) ?? {},
  });

  return checkMirror<RevisionRecord, Holder>(stores, {
    name: "reward holders",
    subscription: APPLIED_REVISIONS,
    schema: revisionRecordSchema,
    rowsOf(record) {
      if (record.type === "holder-erased") return [[keyOf(record), null]];
      if (record.type !== "holders") return [];

      const { roundKey, draft, userIds } = record;
      return userIds.map((userId) => [
        keyOf({ roundKey, userId }),
        { roundKey, userId, drafts: [draft] },
      ]);
    },
    merge: (earlier, later) => ({
      ...later,
      drafts: [...new Set([...earlier.drafts, ...later.drafts])].sort((a, b) => a - b),
    }),
    storedRows: () => keyedRows(storedHolders(stores), keyOf),
    async labelOf({ roundKey, userId }, scope, isStored) {
      const { round, result } = (await rounds.fetch(roundKey))!;
      if (!round || result?.archived || !isInScope(scope, round)) return undefined;

      // A log that was cut short may have lost the erasure of a holder, who must not come back.
      const shard = { roundKey, shard: shardOf(userId, round.rules.shards) };
      if (!isStored && (await readPlayers(ledger, [{ shard, userId }])).size === 0)
        return undefined;

      return `${round.boardId}/${round.roundId}/${userId}`;
    },
    mend: (logged, stored) =>
      ledger.transaction((sql) => replaceHolder(sql, logged ?? { ...stored!, drafts: [] })),
  });
}

async function* storedHolders({ ledger }: Stores): AsyncGenerator<Holder[]> {
  for await (const page of allHolders(ledger)) {
    yield page.map(({ draft, ...holder }) => ({ ...holder, drafts: [draft] }));
  }
}
