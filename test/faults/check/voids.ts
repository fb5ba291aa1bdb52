import type { History, RoundHistory, Step } from "../clients/history.ts";
import type { Run } from "../run.ts";

/** Every void is done, and skipped only what it had to. This notes those rounds for the model. */
export async function* checkVoids({ http, history, fired }: Run): AsyncGenerator<string> {
  const hasLostLog = fired.some(({ fault }) => fault.name === "kafka's topics lost");

  for (const each of history.voids) {
    const { status, skipped_rounds } = await http.get(`/v1/moderation/voids/${each.id}`);
    if (status !== "done") yield `the void ${each.id} is ${status}`;
    each.skipped = skipped_rounds;

    for (const roundId of hasLostLog ? [] : each.skipped) {
      const round = await http.get(`/v1/boards/${each.boardId}/rounds/${roundId}`);
      if (!round.archived && !round.archiving) yield `the void ${each.id} skipped ${roundId}`;
    }
  }
}

/** The steps that a player's void leaves. In a round that it skipped, it took only the last few. */
export function stepsLeft(
  history: History,
  round: RoundHistory,
  userId: string,
  steps: Step[],
): Step[][] {
  const own = history.voids.find((v) => v.boardId === round.boardId && v.userIds.includes(userId));
  if (!own) return [steps];

  const taken = steps.filter(
    (step) =>
      step.kind === "score" &&
      own.from <= step.score.finished_at &&
      step.score.finished_at < own.to,
  );
  const kept = own.skipped.includes(round.roundId) ? [...taken.keys(), taken.length] : [0];
  return kept.map((count) => steps.filter((step) => !taken.slice(count).includes(step)));
}
