// A round may settle, and be folded, between the eraser's look at it and its record. The player's
// row then goes with no pseudonym in its place, so no later fold names them to take that result back.
import { hasTask, type Sql } from "@laurel/shared/ledger";
import type { OutgoingMessage, RoundDefinition } from "@laurel/shared/log";
import { isProvisional, shardOf } from "@laurel/shared/ranking";
import { isFrozen } from "../round/next-step.ts";
import { readState } from "../round/state.ts";
import { lateWithdrawals } from "../seasons/withdrawals.ts";
import { readEventsOf } from "../tables/event-store.ts";
import { readFoldOf } from "../tables/fold-store.ts";
import { readPlayers } from "../tables/score-store.ts";

type NameIn = (round: RoundDefinition) => Promise<string>;

/** Whether a source round holds the player under neither their id nor their pseudonym. */
async function hasLeft(
  sql: Sql,
  roundKey: string,
  userId: string,
  nameIn: NameIn,
): Promise<boolean> {
  const source = await readState(sql, roundKey);
  if (!source || isFrozen(source)) return false;

  const shard = { roundKey, shard: shardOf(userId, source.round.rules.shards) };
  const names = [userId, await nameIn(source.round)].map((name) => ({ shard, userId: name }));
  return (await readPlayers(sql, names)).size === 0;
}

/**
 * The records that take such results out of a settled season, before a pseudonym makes them final.
 * Undefined if it has none, and empty while their source round has yet to be revised and folded.
 */
export async function withdrawLeftOver(
  sql: Sql,
  userId: string,
  season: RoundDefinition,
  nameIn: NameIn,
): Promise<OutgoingMessage[] | undefined> {
  const shard = shardOf(userId, season.rules.shards);
  let messages: OutgoingMessage[] | undefined;

  for (const event of await readEventsOf(sql, { roundKey: season.key, shard }, userId)) {
    const source = event.eventId;
    if (event.withdrawn || isProvisional(event)) continue;
    if (!(await hasLeft(sql, source, userId, nameIn))) continue;

    // In this order: a task ends only after its fold has.
    const isDue = await hasTask(sql, ["settle", "fold"], source);
    const { ended: version } = await readFoldOf(sql, season, source);

    if (version > event.version) {
      (messages ??= []).push(...lateWithdrawals(season, source, version, [userId]));
    } else if (isDue) {
      messages ??= [];
    }
  }
  return messages;
}
