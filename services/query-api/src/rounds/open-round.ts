import { invalidField } from "@laurel/shared/contracts";
import type { Group } from "@laurel/shared/ranking";
import type { FollowedRound, FollowedRounds } from "./followed-round.ts";
import { viewAfter } from "./receipts.ts";
import { RoundNotFound, withinGroup, type RoundView } from "./round-view.ts";

/** What every leaderboard route is called with. */
export interface RoundCall {
  params: { board_id: string; round_id: string };
  query: { after?: string; segment?: Group };
  admit(isPublic: boolean): void;
}

export interface OpenRound {
  followed: FollowedRound;
  view: RoundView;
}

/**
 * Finds the round that a call names, checks that the caller may read it, and honours `after` and
 * `segment`.
 */
export async function openRound(
  rounds: FollowedRounds,
  { params, query, admit }: RoundCall,
): Promise<OpenRound> {
  const followed = rounds.get(params.board_id, params.round_id);

  let view: RoundView;
  try {
    view = await followed.view();
  } catch (error) {
    if (error instanceof RoundNotFound) admit(error.board.visibility === "public");
    throw error;
  }
  admit(view.board.visibility === "public");

  if (query.after !== undefined)
    view = await viewAfter(followed, view, params.round_id, query.after);
  return { followed, view: withinSegment(view, query.segment) };
}

export function withinSegment(view: RoundView, segment: Group | undefined): RoundView {
  if (segment) requireSegmentedBy(view, "segment", segment.grouping);
  return withinGroup(view, segment);
}

/** `parameter` is where the caller named the attribute. */
export function requireSegmentedBy(
  { round }: RoundView,
  parameter: string,
  attribute: string,
): void {
  const { segments } = round.rules;
  if (segments.includes(attribute)) return;

  const known = segments.map((name) => JSON.stringify(name)).join(", ") || "none";
  throw invalidField(
    parameter,
    `names ${JSON.stringify(attribute)}, which this round is not segmented by; its segments are: ${known}`,
  );
}
