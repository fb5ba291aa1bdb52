// The task that lets a league's round place its players, and passes any change on to the next round.
import {
  APPLIED_MODERATION,
  APPLIED_REVISIONS,
  findRoundByKey,
  queueTasks,
  readTasks,
  RESTORED_DEFINITIONS,
  selectRoundKeys,
  waitToCatchUp,
  type Sql,
} from "@laurel/shared/ledger";
import { waitForRound } from "../apply/wait-for-round.ts";
import { READERS_MOVE_MS } from "../retire/archive.ts";
import { readState, readStateOf, type RoundState } from "../round/state.ts";
import type { NotYet, Stores } from "../stores.ts";
import { RoundBeforeMoved } from "./left-divisions.ts";
import { roundAfter, roundBefore } from "./neighbours.ts";
import { placingStep } from "./placing-step.ts";
import { seatWaiting } from "./seat-waiting.ts";
import { sendCarry } from "./send-carry.ts";

const AT_ONCE: NotYet = { retryInMs: 0 };
const SOON: NotYet = { retryInMs: 200 };

/**
 * It only logs records, and the shards decide. So it may be killed at any step, and run by two copies
 * at once. A round that must wait is asked for again by the task of the round before.
 */
export async function placePlayers(stores: Stores, roundKey: string): Promise<NotYet | void> {
  const { ledger } = stores;
  const state = await readState(ledger, roundKey);
  if (!state?.round.rules.league || ["scheduled", "cancelled"].includes(state.round.phase)) return;

  const before = await readStateOf(ledger, await roundBefore(ledger, state.round));
  const { kind } = placingStep(state, before);

  if (kind === "carry") return carryIn(stores, state, before);
  if (kind === "seat" && !(await seatWaiting(stores, roundKey))) return SOON;

  // It stayed in MySQL only for this round's sake.
  if (before?.result?.archived)
    await queueTasks(ledger, "archive", [before.round.key], READERS_MOVE_MS);
  await passOn(ledger, state);
}

async function carryIn(
  stores: Stores,
  { round }: RoundState,
  listed: RoundState | undefined,
): Promise<NotYet> {
  const { ledger, signal } = stores;

  // Until the gateways can know of the round, they log assignments for this carry to bring in.
  const isLogged = await selectRoundKeys(ledger, { keys: [round.key], published: true });
  if (isLogged.length === 0) return SOON;

  // In a replay, the log may hold another round before, a newer revision, or this very carry.
  await Promise.all([
    ...[RESTORED_DEFINITIONS, APPLIED_REVISIONS, APPLIED_MODERATION].map((subscription) =>
      waitToCatchUp(stores, subscription, signal),
    ),
    waitForRound(stores, round),
    listed && waitForRound(stores, listed.round),
  ]);

  const state = await readState(ledger, round.key);
  const before = await readStateOf(ledger, await roundBefore(ledger, round));
  const step = state && before?.round.key === listed?.round.key && placingStep(state, before);
  if (!step || step.kind !== "carry") return AT_ONCE;

  try {
    await sendCarry(stores, { round, before, version: step.version });
  } catch (error) {
    if (error instanceof RoundBeforeMoved) return SOON;
    throw error;
  }
  await seatWaiting(stores, round.key);
  return AT_ONCE;
}

async function passOn(sql: Sql, state: RoundState): Promise<void> {
  const after = state.result && (await readStateOf(sql, await roundAfter(sql, state.round)));
  if (after && placingStep(after, state).kind === "carry") {
    await queueTasks(sql, "place", [after.round.key]);
  }
}

/** The rounds whose divisions may be on their way to the next. A task stays until they are applied. */
export async function roundsBeingCarried(sql: Sql): Promise<string[]> {
  const roundKeys: string[] = [];

  for (const { roundKey } of await readTasks(sql, ["place"])) {
    const stored = await findRoundByKey(sql, roundKey);
    const before = stored && (await roundBefore(sql, stored.round));
    if (before) roundKeys.push(before.key);
  }
  return roundKeys;
}
