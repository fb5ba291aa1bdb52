// Where a league's round would place each player, against what the round before left them with.
import { queueTasks } from "@laurel/shared/ledger";
import {
  isErasing,
  moving,
  REPLAY,
  roundsIn,
  Tally,
  type Check,
  type Finding,
} from "@laurel/shared/repair";
import { LeftDivisions, RoundBeforeMoved } from "../leagues/left-divisions.ts";
import { roundBefore } from "../leagues/neighbours.ts";
import { isBeingCarriedTo, placingStep } from "../leagues/placing-step.ts";
import { hasChangedSince, hasUnpublishedRevision, isFrozen } from "../round/next-step.ts";
import { hasMoved, readState, readStateOf, type RoundState } from "../round/state.ts";
import type { Stores } from "../stores.ts";
import { forceRevision } from "./mend-standings.ts";

export function checkDivisions(stores: Stores): Check {
  const { ledger } = stores;
  const filter = { league: true, started: true, markedArchived: false };

  return {
    name: "divisions with the rounds before",
    async *run(scope, advance): AsyncGenerator<Finding> {
      for await (const { round } of roundsIn(ledger, scope, filter)) {
        const state = await readState(ledger, round.key);
        const finding = state && !isFrozen(state) && (await checkRound(stores, state, advance));
        if (finding) yield finding;
      }
    },
  };
}

async function checkRound(
  stores: Stores,
  state: RoundState,
  advance: (count: number) => void,
): Promise<Finding | undefined> {
  const { ledger } = stores;
  const { round } = state;
  const before = await readStateOf(ledger, await roundBefore(ledger, round));
  const { kind } = placingStep(state, before);

  if (kind === "carry" || kind === "seat") {
    return {
      state: "behind",
      store: "MySQL",
      round,
      what: kind === "seat" ? "players wait for a cohort" : "divisions have yet to be brought in",
      cure: `start settlement, or ${REPLAY}`,
      progress: state.shards.map(({ appliedOffset }) => appliedOffset).join(),
      mend: () => queueTasks(ledger, "place", [round.key]),
    };
  }
  if (kind !== "rest" || !before || !isAtRest(before)) return undefined;

  const wrong = new Tally();
  try {
    for await (const lacking of new LeftDivisions(stores, round, before).lacking()) {
      for (const userId of lacking.keys()) wrong.add(userId);
      advance(lacking.size);
    }
  } catch (error) {
    if (error instanceof RoundBeforeMoved) return moving("MySQL", round);
    throw error;
  }
  if (wrong.count === 0) return undefined;

  const what = `divisions differ from what round "${before.round.roundId}" left for ${wrong}`;
  const finding = { store: "MySQL", round, what } as const;
  if (await isErasing(ledger)) {
    return { ...finding, state: "behind", cure: "let the erasure finish" };
  }
  if (await hasEitherMoved(stores, state, before)) return moving("MySQL", round);

  // A shard takes a carry only if it is newer than its last.
  const mend = (): Promise<void> => forceRevision(stores, before.round);
  return { ...finding, state: "differs", cure: REPLAY, mend };
}

/** Its rows are in MySQL, and are those of its published revision. */
function isAtRest(state: RoundState): boolean {
  const { result, shards } = state;
  if (!result || isFrozen(state) || isBeingCarriedTo(state)) return false;
  return !hasUnpublishedRevision(state) && !hasChangedSince(shards, result);
}

async function hasEitherMoved(
  { ledger }: Stores,
  state: RoundState,
  before: RoundState,
): Promise<boolean> {
  const changesOf = (each?: RoundState): string | undefined =>
    each?.shards.map(({ league }) => league?.changes).join();
  const isCarriedTo = changesOf(before) !== changesOf(await readState(ledger, before.round.key));

  return isCarriedTo || (await hasMoved(ledger, before)) || hasMoved(ledger, state);
}
