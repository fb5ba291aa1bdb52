// Read your write: `after=<receipt>`.
import { invalidField, LoadGuard, Problem } from "@laurel/shared/http";
import { decodeReceipt, type Receipt } from "@laurel/shared/log";
import { NotWholeError } from "@laurel/shared/rank-store";
import { pollUntil } from "@laurel/shared/runtime";
import type { FollowedRound } from "./followed-round.ts";
import { isInRanks, isInRevision } from "./offsets.ts";
import type { RoundView } from "./round-view.ts";

const PATIENCE = { withinMs: 5000, maxRestMs: 50 };
const waiting = new LoadGuard("reads that wait for a write", 5000);

/** Gives a view in which the receipt's request shows. */
export async function viewAfter(
  followed: FollowedRound,
  known: RoundView,
  name: string,
  text: string,
): Promise<RoundView> {
  const receipt = decodeReceipt(text);
  if (!receipt) throw invalidField("after", "must be the receipt of a request, unchanged");

  const view = receipt.roundKey === known.round.key ? known : await followed.reload();
  if (receipt.roundKey === view.round.key)
    return waiting.run(() => waitFor(followed, view, receipt));

  // An alias may have moved on since the write, and then there is nothing to wait for.
  if (name !== view.round.roundId) return view;
  throw invalidField("after", "is the receipt of another round");
}

async function waitFor(
  followed: FollowedRound,
  first: RoundView,
  receipt: Receipt,
): Promise<RoundView> {
  let view = first;
  const isVisible = await pollUntil(async () => {
    // A closed round may settle or be revised at any moment.
    view = await (view.round.phase === "closed" ? followed.reload() : followed.view());
    return view.round.key !== receipt.roundKey || shows(followed, view, receipt);
  }, PATIENCE);
  if (isVisible) return view.round.key === receipt.roundKey ? { ...view, receipt } : view;

  throw new Problem(
    "not_yet_visible",
    "The write is logged, but does not show yet. Try again shortly.",
  );
}

async function shows(followed: FollowedRound, view: RoundView, receipt: Receipt): Promise<boolean> {
  if (view.result) return isInRevision(receipt, view.result.offsets, view.shards);

  try {
    const { markers } = await view.live.shards.ask([]);
    return isInRanks(
      receipt,
      markers.map(({ offset }) => offset),
      view.shards,
    );
  } catch (error) {
    if (!(error instanceof NotWholeError)) throw error;
    if (view.shards.length > 0) followed.requestRefill(view);
    return false;
  }
}
