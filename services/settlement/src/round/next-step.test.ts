import { FOLD_WITHDRAWN } from "@laurel/shared/log";
import { expect, test } from "vitest";
import { CORRECTION_SPREAD_MS, isRanked, nextStep } from "./next-step.ts";

/** How one source round stands with the season. */
const SOURCES = {
  none: undefined,
  current: { version: 2, begun: 2, ended: 2 },
  unsettled: { version: null, begun: 0, ended: 0 },
  revised: { version: 2, begun: 1, ended: 1 },
  halfFolded: { version: 2, begun: 2, ended: 1 },
  halfFoldedAndRevised: { version: 3, begun: 2, ended: 1 },
  behindItsFold: { version: 1, begun: 2, ended: 1 },
  unreadable: { version: 1, begun: 0, ended: 0, isUnreadable: true },
  uncounted: { version: FOLD_WITHDRAWN, begun: 2, ended: 2 },
  halfWithdrawn: { version: FOLD_WITHDRAWN, begun: FOLD_WITHDRAWN, ended: 2 },
};

/** Some combinations of these contradict each other. */
const LINKED_FLAGS = {
  records: ["none", "unsealed", "halfSealed", "behindRevision", "all"],
  revision: ["none", "logged", "published", "newerLogged", "archived"],
  frozen: [false, true],
  changed: [false, true],
  draft: ["missing", "whole", "namesErased"],
  source: Object.keys(SOURCES),
  sourceLost: [false, true],
};

const FREE_FLAGS = {
  phase: ["scheduled", "open", "closing", "closed"],
  marked: [false, true],
  correction: [undefined, 0, CORRECTION_SPREAD_MS],
  owesFolds: [false, true],
  warehouse: ["off", "behind", "current"],
};
const FLAGS = { ...LINKED_FLAGS, ...FREE_FLAGS };

/** Each of `states` with every combination of some more flags. */
function combinations(flags, states = [{}]) {
  return Object.entries(flags).reduce(
    (all, [name, values]) => all.flatMap((f) => values.map((value) => ({ ...f, [name]: value }))),
    states,
  );
}

/** Leaves out only what contradicts itself. A restore can combine all the rest. */
function isPossible(f) {
  if (f.revision === "archived" && !f.frozen) return false;
  if (f.records === "none" && (f.frozen || f.changed)) return false;
  if (f.sourceLost && !["unsettled", "behindItsFold", "unreadable"].includes(f.source))
    return false;
  if (f.source === "unreadable" && !f.sourceLost) return false;
  if (f.draft !== "missing" && !isUnpublished(f)) return false;
  return f.revision !== "none" || f.records !== "behindRevision";
}

const isUnpublished = (f) => f.revision === "logged" || f.revision === "newerLogged";
const isHalfFolded = (f) => SOURCES[f.source]?.begun > SOURCES[f.source]?.ended;
const lacksSource = (f) => !["none", "current"].includes(f.source);
const isStale = (f) => f.revision === "none" || f.changed;

function stateOf(f, ranked = 1) {
  const count = { none: 0, newerLogged: 2 }[f.revision] ?? 1;
  const revisions = [1, 2]
    .slice(0, count)
    .map((revision) => ({ revision, settledAt: 1, offsets: [10, 10] }));
  const isShown = !["none", "logged"].includes(f.revision);

  // Only the second shard is ever the odd one out.
  const shardOf = (shard) => ({
    shard,
    sealed: Number(f.records !== "unsealed" && !(shard && f.records === "halfSealed")),
    appliedOffset: shard && f.records === "behindRevision" ? 9 : 20,
    changedOffset: shard && f.changed ? 11 : 5,
    erasedOffset: shard && f.draft === "namesErased" ? 11 : -1,
    frozen: Number(f.frozen),
    ranked: shard ? ranked : 1,
  });

  return {
    round: { phase: f.phase, archivedAt: f.marked ? 1 : null, rules: {} },
    result: isShown ? { ...revisions[0], archived: f.revision === "archived", ranked } : null,
    revisions,
    shards: f.records === "none" ? [] : [0, 1].map(shardOf),
    hasLatestDraft: f.draft !== "missing",
    partialCorrectionAgeMs: f.correction,
    sources: SOURCES[f.source] ? [{ sourceKey: "source", ...SOURCES[f.source] }] : [],
    awaitsLostSource: f.sourceLost,
    owesFolds: f.owesFolds,
    warehouse: f.warehouse,
  };
}

/** What each step, or the end of each wait, changes. */
const EFFECTS = {
  fold: () => ({ source: "current", changed: true }),
  publish: () => ({ revision: "published", draft: "missing" }),
  rebuild: () => ({ revision: "published", draft: "missing" }),
  revise: () => ({ revision: "published", draft: "missing", changed: false }),
  archive: () => ({ revision: "archived", frozen: true }),
  definition: () => ({ phase: "closed" }),
  records: () => ({ records: "all" }),
  correction: () => ({ correction: undefined }),
  source: (f) => ({ source: isHalfFolded(f) ? "halfFolded" : "revised" }),
  seasons: () => ({ owesFolds: false }),
  warehouse: () => ({ warehouse: "current" }),
  analytics: () => ({ warehouse: "behind" }),
};

const isWhole = (f) => f.phase === "closed" && f.records === "all" && !f.frozen;
const isComplete = (f) => !isHalfFolded(f) && (f.marked || !lacksSource(f));

/** When each step is safe, and each end is right. */
const ALLOWED = {
  fold: (f) => !f.frozen && lacksSource(f) && !f.sourceLost && (!f.marked || isHalfFolded(f)),
  publish: (f) => isWhole(f) && isUnpublished(f) && f.draft === "whole",
  rebuild: (f) => isWhole(f) && isUnpublished(f) && !f.changed,
  revise: (f) => isWhole(f) && isStale(f) && isComplete(f) && f.correction !== 0,
  archive: (f) =>
    isWhole(f) &&
    isComplete(f) &&
    f.marked &&
    f.revision === "published" &&
    !f.changed &&
    !f.owesFolds &&
    f.warehouse === "current",
  purge: (f) => f.revision === "archived",
  stuck: (f, { reason }) =>
    reason === "scores_lost" ? f.frozen && f.revision !== "archived" : f.sourceLost,
  wait: (f, step) => !f.frozen && !(step.for === "source" && f.sourceLost),
  rest: (f) =>
    !f.frozen &&
    (f.phase === "closed"
      ? f.revision === "published" && !f.changed && !f.marked
      : f.revision === "none" && ["none", "unsealed"].includes(f.records)),
};

/** Follows the steps from a state to its end, and gives them, or says what went wrong. */
function follow(flags) {
  const taken = [];

  for (let f = flags; taken.length < 20;) {
    const step = nextStep(stateOf(f));
    const name = step.for ?? step.reason ?? step.kind;
    taken.push(name);

    if (!ALLOWED[step.kind](f, step)) return { taken, fault: "the last step is not allowed" };
    if (!EFFECTS[name]) return { taken };

    const effect = EFFECTS[name](f);
    const changes = Object.entries(effect).some(([flag, value]) => f[flag] !== value);
    if (!changes) return { taken, fault: "it waits for what has happened already" };
    f = { ...f, ...effect };
  }
  return { taken, fault: "it never ends" };
}

test("every state leads by safe steps to rest or the archive, or is stuck for a reason", () => {
  const seen = new Set();

  for (const flags of combinations(FREE_FLAGS, combinations(LINKED_FLAGS).filter(isPossible))) {
    const { taken, fault } = follow(flags);
    if (fault) expect.fail(`${fault}: ${taken.join(", ")} from ${JSON.stringify(flags)}`);
    seen.add(taken[0]);
  }

  const ends = ["rest", "purge", "scores_lost", "source_lost"];
  expect(seen).toEqual(new Set([...Object.keys(EFFECTS), ...ends]));
});

const SETTLED = {
  ...Object.fromEntries(Object.entries(FLAGS).map(([name, [first]]) => [name, first])),
  phase: "closed",
  records: "all",
  revision: "published",
  warehouse: "current",
};

test("a season that is archived in the middle of a fold finishes it, revises, and then archives", () => {
  const { taken } = follow({ ...SETTLED, marked: true, source: "halfFolded" });

  expect(taken).toEqual(["fold", "revise", "archive", "purge"]);
});

test("a season that is being archived starts no fold", () => {
  expect(follow({ ...SETTLED, marked: true, source: "revised" }).taken).toEqual([
    "archive",
    "purge",
  ]);
});

test("the ranking store holds a round until any shard leaves it, but never a lost one", () => {
  const archived = { ...SETTLED, revision: "archived", frozen: true };

  expect([SETTLED, archived].map((f) => isRanked(stateOf(f)))).toEqual([true, true]);
  expect([SETTLED, archived].map((f) => isRanked(stateOf(f, 0)))).toEqual([false, false]);
  expect(isRanked(stateOf({ ...SETTLED, frozen: true }))).toBe(false);
  expect(isRanked(stateOf({ ...SETTLED, records: "none" }))).toBe(false);
});

test("a round that is marked archived stays while its revision is held", () => {
  const flags = { phase: "closed", marked: true, records: "all", revision: "published" };
  const state = stateOf({ ...flags, frozen: false, warehouse: "current" });
  state.result.hold = { seconds: null, lastUnheld: 0 };
  expect(nextStep(state)).toEqual({ kind: "wait", for: "approval" });

  state.round.approvals = [{ revision: 1, at: 2 }];
  expect(nextStep(state)).toEqual({ kind: "archive" });
});

test("a round is not revised, archived or left at rest in the middle of a void", () => {
  for (const flags of [{ revision: "none" }, { changed: true }, { marked: true }, {}]) {
    const state = { ...stateOf({ ...SETTLED, ...flags }), hasOpenVoid: true };
    expect(nextStep(state)).toEqual({ kind: "wait", for: "void" });
  }
});

test("a league's round makes no revision until everyone is placed", () => {
  const placing = { begun: 1, ended: 1, changes: 0, calls: 1, answered: 1 };
  const roundWith = (league, flags) => {
    const state = stateOf({ ...SETTLED, ...flags });
    state.round.rules.league = {};
    return { ...state, shards: state.shards.map((shard) => ({ ...shard, league })) };
  };
  const stepOf = (league, flagsBefore) =>
    nextStep({
      ...roundWith(league, { revision: "none" }),
      before: roundWith(placing, flagsBefore),
    });

  expect(stepOf(null, { revision: "none" })).toEqual({ kind: "wait", for: "round before" });
  expect(stepOf(null, { frozen: true })).toEqual({ kind: "stuck", reason: "round_before_lost" });
  expect(stepOf(null)).toEqual({ kind: "place" });
  expect(stepOf({ ...placing, calls: 2 })).toEqual({ kind: "place" });
  expect(stepOf(placing)).toEqual({ kind: "revise" });
});
