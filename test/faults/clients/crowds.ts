// The large rounds, which make refilling, settling and folding last long enough to be hit.
import { upTo } from "@laurel/shared/runtime";
import { withAttributes } from "./attributes.ts";
import type { Context } from "./client.ts";
import { postScores, randomScore } from "./game-server.ts";

export async function postCrowd(context: Context, boardId: string, first: number, count: number) {
  const { history } = context;
  const finishedAt = history.nextFinish();
  const scores = upTo(count).map((n) => randomScore(context, `steady-${first + n}`, finishedAt));

  await postScores(context, history.round(boardId, "r1"), scores);
}

/** Changes the score of one more player, so that the throng is settled and folded again. */
export async function reviseThrong({ http, history, random }: Context): Promise<void> {
  const round = history.round("throng", "r1");
  const userId = `steady-${history.throngRevised++}`;
  const finished_at = new Date(history.nextFinish()).toISOString();
  const score = withAttributes({ user_id: userId, score: random.between(0, 60), finished_at });

  const correction = { ...round.names, id: userId, reason: "reviewed", scores: [score] };
  await http.insist("POST", "/v1/corrections", correction);
  round.record(userId, { kind: "replace", score, outcome: "accepted" });
}
