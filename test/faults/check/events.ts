// Matches, rounds that were moved or cancelled, and review before paying.
import { BOARDS } from "../clients/boards.ts";
import type { Run } from "../run.ts";
import type { FinalRound } from "./round-model.ts";

/** Gives each score that named no round to the one that its time lies in. It goes before the standings. */
export function* placeMatches({ workload }: Run, all: FinalRound[]): Generator<string> {
  const scheduled = all.filter(({ round }) => round.boardId === "scheduled");

  for (const { score, outcome } of workload.matches.onSchedule) {
    const at = Date.parse(score.finished_at);
    const final = scheduled.find(({ startsAt, endsAt }) => startsAt <= at && at < endsAt);

    if (final) final.round.record(score.user_id, { kind: "score", score, outcome });
    else if (outcome === "accepted") yield `a match at ${score.finished_at} has no round`;
  }
}

export async function* checkPlannedRounds({ http, workload }: Run): AsyncGenerator<string> {
  for (const [path, expected] of workload.organiser.planned) {
    const { status, body } = (await http.send("GET", path)).answer;
    const end = status === 404 ? null : body.ends_at;
    if (end !== expected) yield `${path} has the end ${end}, not ${expected}`;
  }
}

/** A revision is announced as settled if it was approved, only then, and never before its time. */
export async function* checkReviews(run: Run, all: FinalRound[]): AsyncGenerator<string> {
  const { approvals } = run.workload.reviewer;
  const paid = new Set<string>();

  for (const { body } of run.receiver.requests) {
    const { type, timestamp, data } = JSON.parse(body);
    const review = BOARDS[data.board_id]?.review;
    if (!review || type !== "round.settled") continue;

    const name = `${data.board_id}/${data.round_id}#${data.revision}`;
    const heldMs = Date.parse(timestamp) - Date.parse(data.settled_at);
    const wasDue = review.seconds === null ? approvals.has(name) : heldMs >= review.seconds * 1000;
    if (!wasDue) yield `revision ${name} was announced without its approval`;
    paid.add(name);
  }

  for (const [name, outcome] of approvals) {
    if (outcome === "accepted" && !paid.has(name))
      yield `the approval of ${name} was not announced`;
  }

  for (const { round, revision } of all) {
    if (!BOARDS[round.boardId]!.review || revision === 0) continue;

    const { approved_revision } = await run.http.get(round.path);
    if (approved_revision !== revision) yield `${round.name} has lost its approval`;
    if (!paid.has(`${round.name}#${revision}`))
      yield `${round.name} was never announced as settled`;
  }
}
