// What a Node team would write instead of Laurel: redis-rank behind Fastify, with no log, database,
// profiles, keys or tie rule. It checks players' tokens, and answers on Laurel's paths, so that one
// generator drives both.
import { createVerifier } from "fast-jwt";
import fastify from "fastify";
import { Redis } from "ioredis";
import { Leaderboard } from "redis-rank";

interface Posted {
  Body: { scores: { user_id: string; score: number }[] };
}
interface OfPlayer {
  Params: { user: string };
}

const redis = new Redis(process.env.LAUREL_REDIS_URL!);
const board = new Leaderboard(redis, "baseline", {
  sortPolicy: "high-to-low",
  updatePolicy: "best",
});
const app = fastify();
const ROUND = "/v1/leaderboards/:board/:round";
const verify = createVerifier({ key: process.env.LAUREL_JWT_SECRET!, algorithms: ["HS256"] });

app.addHook("onRequest", ({ method, headers }, _reply, done) => {
  if (method === "GET") verify(headers.authorization!.slice("Bearer ".length));
  done();
});
app.post<Posted>("/v1/scores", async ({ body }) => {
  await board.update(body.scores.map(({ user_id, score }) => ({ id: user_id, value: score })));
  return { accepted: body.scores.length };
});
app.get(`${ROUND}/top`, () => board.top(100));
app.get<OfPlayer>(`${ROUND}/users/:user`, ({ params }) => board.find(params.user));
app.get<OfPlayer>(`${ROUND}/users/:user/around`, ({ params }) =>
  board.around(params.user, 5, true),
);

process.send!(await app.listen({ host: "127.0.0.1", port: 0 }));
process.on("disconnect", () => process.exit());
