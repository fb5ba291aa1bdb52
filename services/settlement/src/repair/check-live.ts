// A live season's terms against the scores of a source round that has not settled.
import { hasTask, queueTasks, type Sql } from "@laurel/shared/ledger";
import type { RoundDefinition } from "@laurel/shared/log";
import { rankedScore, shardOf } from "@laurel/shared/ranking";
import { isErasing, moving, REPLAY, Tally, type Finding } from "@laurel/shared/repair";
import { upTo } from "@laurel/shared/runtime";
import { isCurrent } from "../live/progress.ts";
import { sendPass, withdrawPasses } from "../live/send-pass.ts";
import { isFrozen } from "../round/next-step.ts";
import { hasMoved, readState, type RoundState } from "../round/state.ts";
import type { Stores } from "../stores.ts";
import { readLiveProgress } from "../tables/live-fold-store.ts";
import { listedPages, readPlayers } from "../tables/score-store.ts";
import type { SeasonAudit, SourceResults } from "./season-audit.ts";

export async function* checkLiveSource(
  stores: Stores,
  audit: SeasonAudit,
  season: RoundState,
  sourceKey: string,
): AsyncGenerator<Finding> {
  const { ledger } = stores;
  const { round } = season;
  const source = await readState(ledger, sourceKey);
  if (!source || source.revisions.length > 0 || isFrozen(source)) return;

  const about = { store: "MySQL", round } as const;
  const name = `round "${source.round.roundId}"`;
  const hasEitherMoved = async (): Promise<boolean> =>
    (await hasTask(ledger, ["live"], sourceKey)) ||
    (await hasMoved(ledger, source)) ||
    hasMoved(ledger, season);

  if (!isCurrent(await readLiveProgress(ledger, round, sourceKey), source.shards)) {
    if (await hasEitherMoved()) return yield moving("MySQL", round);

    const mend = (): Promise<void> => queueTasks(ledger, "live", [sourceKey]);
    const what = `it has not had the latest scores of ${name}`;
    return yield { ...about, state: "behind", what, cure: REPLAY, mend };
  }

  const { wrong, extra } = await audit.compare(source.round, scoresOf(ledger, source.round));
  if (wrong.count + extra.length === 0) return;

  const names = wrong.count > 0 ? wrong : new Tally(extra.map(({ userId }) => userId));
  const what = `totals count ${name} wrongly for ${names}`;

  if (await isErasing(ledger)) {
    yield { ...about, state: "behind", what, cure: "let the erasure finish" };
  } else if (await hasEitherMoved()) {
    yield moving("MySQL", round);
  } else {
    const mend = async (): Promise<void> => {
      await withdrawPasses(stores, round, sourceKey);
      await sendPass(stores, round, source.round);
    };
    yield { ...about, state: "differs", what, cure: REPLAY, mend };
  }
}

function scoresOf(sql: Sql, round: RoundDefinition): SourceResults {
  const shards = upTo(round.rules.shards).map((shard) => ({ roundKey: round.key, shard }));

  return {
    pages: () => listedPages(sql, round),
    async find(userIds) {
      const players = await readPlayers(
        sql,
        userIds.map((userId) => ({ shard: shards[shardOf(userId, shards.length)]!, userId })),
      );
      return [...players.values()].flatMap((player) => {
        const score = rankedScore(player);
        return score ? { ...score, userId: player.userId } : [];
      });
    },
  };
}
