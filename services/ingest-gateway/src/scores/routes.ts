import { routes } from "@laurel/shared/contracts";
import { addRoute } from "@laurel/shared/http";
import type { FastifyInstance } from "fastify";
import type { Directory } from "../definitions/directory.ts";
import { checkScores } from "./check.ts";
import type { ScoreQueue } from "./queue.ts";
import { checkResults } from "./results.ts";

export function addScoreRoutes(
  app: FastifyInstance,
  directory: Directory,
  queue: ScoreQueue,
): void {
  addRoute(
    app,
    routes.postScores,
    async ({ body }) => {
      const target =
        directory.knownOpenRound(body.board_id, body.round_id) ??
        (await directory.findOpenRound(body.board_id, body.round_id));

      const scores = checkScores(target, body.scores, Date.now());
      const receipt = await queue.add(target.round, scores);

      return { accepted: body.scores.length, receipt };
    },
    () => queue.checkRoom(),
  );

  addRoute(
    app,
    routes.postResults,
    async ({ body }) => {
      const parts = await checkResults(directory, body.scores);
      const receipts = await queue.addAll(parts);

      return {
        accepted: body.scores.length,
        receipts: parts.map(({ round }, index) => ({
          board_id: round.boardId,
          round_id: round.roundId,
          receipt: receipts[index]!,
        })),
      };
    },
    () => queue.checkRoom(),
  );
}
