// Tells settled rounds of the bans and liftings that reach back to them. It waits for the whole log,
// so it is a task of its own, and no round waits for it to settle.
import {
  APPLIED_MODERATION,
  APPLIED_SCORES,
  bannedThrough,
  readBansOn,
  waitToCatchUp,
  type Sql,
} from "@laurel/shared/ledger";
import type { RoundDefinition, StampedBan } from "@laurel/shared/log";
import { shardOf } from "@laurel/shared/ranking";
import { roundPages } from "@laurel/shared/repair";
import type { NotYet, Stores } from "../stores.ts";
import { readBansToRevise } from "../tables/ban-store.ts";
import { readPlayers } from "../tables/score-store.ts";
import { stampOnceSettled } from "./ban-reach.ts";
import { banMessage, boardsUnder, stepOf } from "./bans.ts";
import { CaughtUp } from "./caught-up.ts";

const BANS_AT_ONCE = 200;

/** Logs which are done, since doing one again after a replay would reach rounds that settled since. */
export async function reviseForBans(stores: Stores): Promise<NotYet | void> {
  const { ledger, log, signal } = stores;
  if ((await readBansToRevise(ledger, 1)).length === 0) return;

  const caughtUp = new CaughtUp(stores);
  await caughtUp.wait();

  // The unsettled rounds are told first, so that one which is just settling is missed by neither.
  const due = (await readBansToRevise(ledger, BANS_AT_ONCE)).filter(({ pending }) => !pending);
  for (const ban of due) await tellSettled(stores, ban);

  await caughtUp.confirm();
  await waitToCatchUp(stores, APPLIED_SCORES, signal);
  await log.append(due.map((ban) => stepOf(ban, "revised")));
  await waitToCatchUp(stores, APPLIED_MODERATION, signal);
  return { retryInMs: 0 };
}

async function tellSettled({ ledger, log }: Stores, ban: StampedBan): Promise<void> {
  const endsAfter = ban.reviseFrom!;

  for (const board of await boardsUnder(ledger, ban)) {
    const bans = await readBansOn(ledger, bannedThrough(board), [ban.userId]);
    const { incarnation } = board;
    const reached = { incarnation, endsAfter, revised: true, markedArchived: false };

    for await (const page of roundPages(ledger, {}, reached)) {
      const rounds = page.map(({ round }) => round);
      const played = await roundsPlayed(ledger, rounds, ban.userId);
      await log.append(
        played.map((round) => banMessage(round, ban, stampOnceSettled(bans, round))),
      );
    }
  }
}

/** Of some rounds, those that have a row for a player. */
async function roundsPlayed(
  sql: Sql,
  rounds: RoundDefinition[],
  userId: string,
): Promise<RoundDefinition[]> {
  const wanted = rounds.map(({ key: roundKey, rules }) => ({
    shard: { roundKey, shard: shardOf(userId, rules.shards) },
    userId,
  }));
  const players = await readPlayers(sql, wanted);
  return rounds.filter(({ key }) => players.has(key + userId));
}
