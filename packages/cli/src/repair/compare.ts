// What `verify` and `replay` share: running the checks, and printing what they find.
import { inspect, isFault } from "@laurel/recovery";
import type { Stores } from "@laurel/settlement/repair";
import { Tally, type Check, type Finding, type Scope } from "@laurel/shared/repair";
import { printJson } from "../terminal/listing.ts";
import { StatusLine } from "../terminal/status-line.ts";
import { printable } from "../terminal/text.ts";

export interface CompareOptions {
  mend: boolean;
  wait: number;
  json?: boolean;
}

/** Prints each difference, and gives how many were mended and how many remain. */
export async function compare(
  stores: Stores,
  checks: Check[],
  scope: Scope,
  { mend, wait, json }: CompareOptions,
): Promise<{ mended: number; remaining: number }> {
  const status = new StatusLine();
  const counts = { mended: 0, remaining: 0 };
  const notCompared = new Map<string, Tally>();

  function report(finding: Finding, isMended: boolean): void {
    status.clear();
    if (isFault(finding)) counts[isMended ? "mended" : "remaining"] += 1;

    if (json) void printJson(asJson(finding, isMended));
    else if (isFault(finding)) console.log(describe(finding, isMended).map(printable).join("\n"));
    else {
      const rounds = notCompared.get(finding.what) ?? new Tally();
      notCompared.set(finding.what, rounds).get(finding.what)!.add(placeOf(finding));
    }
  }

  await inspect(checks, scope, {
    mend,
    waitMs: wait * 1000,
    signal: stores.signal,
    advance: (check, count) => status.count(`Comparing ${check.name}`, count),
    waiting: ({ what }) => status.show(`Waiting: ${what}`),
    report,
  }).finally(() => status.clear());

  for (const [what, rounds] of notCompared) {
    console.error(printable(`Not compared in full: ${rounds}: ${what}.`));
  }
  if (!stores.warehouse) console.error("Not compared: ClickHouse, since analytics is off.");
  return counts;
}

function placeOf({ round }: Finding): string {
  return round ? `${round.boardId}/${round.roundId}` : "";
}

function describe(finding: Finding, isMended: boolean): string[] {
  const { store, round, what, cure } = finding;
  const line = `${store}${round ? `, ${placeOf(finding)}` : ""}: ${what}`;
  return isMended ? [`Mended ${line}`] : [line, `  Cure: ${cure}`];
}

function asJson({ state, store, round, what, cure }: Finding, isMended: boolean): object {
  return {
    state: isMended ? "mended" : state,
    store,
    board_id: round?.boardId ?? null,
    round_id: round?.roundId ?? null,
    what,
    cure: cure ?? null,
  };
}
