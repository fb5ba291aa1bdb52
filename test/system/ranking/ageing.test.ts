// What keeps an old game fast: each shortcut must give what the long way did.
import { gzipSync } from "node:zlib";
import { kafkaSettings } from "@laurel/shared/config";
import { roundsToAsk } from "@laurel/shared/ledger";
import {
  decodeRecord,
  definitionMessage,
  Log,
  shardMessage,
  shardRecordSchema,
} from "@laurel/shared/log";
import { roundKeyOf } from "@laurel/shared/ranking";
import { upTo } from "@laurel/shared/runtime";
import { expect, test } from "vitest";
import {
  api,
  freshBoard,
  freshRound,
  laurel,
  modelDigest,
  modelStandings,
  moment,
  outcome,
  scoreOf,
  uniqueId,
  waitFor,
} from "../../support/index.ts";
import { openStores } from "../../support/stores.ts";
import { erase } from "../repair/site.ts";
import { Installation } from "../round-service/installation.ts";

const stores = openStores();

/** The players that the folds of one revision named. */
async function foldedPlayers(season, version, from) {
  const { key } = await stores.definitionOf(season);
  const named = [];
  for await (const page of stores.log.scan("scores", from)) {
    for (const { value } of page.filter((message) => `${message.key}`.startsWith(key))) {
      const { record } = decodeRecord(shardRecordSchema, value);
      if (record.type === "fold" && record.version === version)
        named.push(...record.scores.map(([userId]) => userId), ...record.withdraw);
    }
  }
  return named.sort();
}

test.concurrent(
  "a revision sends a season only the players whose result is worth something else",
  async () => {
    const from = await stores.log.ends("scores");
    const board = await freshBoard();
    const [sum, points] = await Promise.all(
      [{ aggregate: "sum" }, { aggregate: "points", points: [5, 3] }].map(async (formula) =>
        (await freshBoard({ source: { board_id: board.id, ...formula } })).openRound("season", {
          starts_at: moment(0),
        }),
      ),
    );
    const round = await board.openRound();
    // More than a small round has.
    await round.post(upTo(300).map((place) => scoreOf(`p${place}`, 1000 - place)));
    await round.settle();
    await Promise.all([sum.settle(), points.settle()]);

    await round.correct({ hide: ["p0"] });
    await Promise.all([sum, points].map((season) => season.waitForRevision(2)));

    expect(await foldedPlayers(sum, 2, from)).toEqual(["p0"]);
    expect(await foldedPlayers(points, 2, from)).toEqual(["p0", "p1", "p2"]);
    expect(await points.read("/entries?limit=2")).toMatchObject({
      total: 299,
      items: [
        { user_id: "p1", score: 5 },
        { user_id: "p2", score: 3 },
      ],
    });
  },
);

test.concurrent(
  "a sender that stalled in a revision that was passed over cannot change a term",
  async () => {
    const board = await freshBoard();
    const seasons = await freshBoard({
      shards: 1,
      source: { board_id: board.id, aggregate: "sum" },
    });
    const season = await seasons.openRound("season", { starts_at: moment(0) });
    const round = await board.openRound();
    const [source, derived] = await Promise.all([round, season].map(stores.definitionOf));
    const from = await stores.log.ends("scores");
    const totals = async () => (await season.standings()).map(({ score }) => score);

    await round.post([scoreOf("ann", 5), scoreOf("bo", 1)]);
    await round.settle();
    await waitFor(async () => expect(await totals()).toEqual([5, 1]));
    await round.correct({ scores: [scoreOf("bo", 2)] });
    await waitFor(async () => expect(await totals()).toEqual([5, 2]));

    // As if revision 2 had only begun to arrive.
    await waitFor(async () => {
      const undo =
        "UPDATE round_fold SET ended_version = 1 WHERE round_key = ? AND ended_version = 2";
      expect(await stores.ledger.run(undo, [derived.key])).toBe(1);
    });
    await round.correct({ scores: [scoreOf("bo", 3)] });
    await waitFor(async () => expect(await totals()).toEqual([5, 3]));

    // It ends revision 2 before it relies on what the season holds.
    const steps = [];
    for await (const page of stores.log.scan("scores", from)) {
      for (const { value } of page.filter(({ key }) => `${key}`.startsWith(derived.key))) {
        const { type, version, scores = [] } = decodeRecord(shardRecordSchema, value).record;
        steps.push([type, version, ...scores.map(([userId]) => userId)].join(" "));
      }
    }
    const third = steps.slice(steps.indexOf("fold 3"));
    expect(third.slice(0, 3)).toEqual(["fold 3", "fold-end 2", "fold 3 bo"]);

    const stalled = {
      type: "fold",
      source: source.key,
      version: 2,
      scores: [["ann", 99, 0]],
      withdraw: [],
    };
    await stores.log.append([shardMessage(derived, 0, stalled)]);
    await season.settle();
    expect(await totals()).toEqual([5, 3]);
  },
);

test.concurrent(
  "rounds that settle together each get their own standings and rewards",
  async () => {
    const board = await freshBoard({ rewards: [{ tier: "gold", top: 1 }] });
    const rounds = await Promise.all(upTo(20).map((index) => board.openRound(`r${index}`)));
    const scores = rounds.map((_, index) =>
      upTo(index + 1).map((player) => scoreOf(`p${player}`, (player * index) % 4)),
    );

    await Promise.all(rounds.map((round, index) => round.post(scores[index])));
    const settled = await Promise.all(rounds.map((round) => round.settle()));

    expect(settled.map(({ digest }) => digest)).toEqual(
      scores.map((own) => modelDigest(modelStandings(own))),
    );
    for (const [index, round] of rounds.entries()) {
      const [holder, ...others] = await api.list(`${round.leaderboardPath}/rewards`);
      expect([holder.user_id, others]).toEqual([modelStandings(scores[index])[0].user_id, []]);
    }
  },
);

test.concurrent("an indexed round is asked only for its own players, hidden or not", async () => {
  const [shown, hidden, stranger] = ["shown", "hidden", "stranger"].map((name) => uniqueId(name));
  const round = await freshRound({ shards: 1 });
  await round.post([scoreOf(shown, 2), scoreOf(hidden, 1)]);
  await round.correct({ hide: [hidden] });
  const { key } = await stores.definitionOf(round);

  const isAskedFor = async (userId) => {
    for await (const rounds of roundsToAsk(stores.ledger, userId))
      if (rounds.some(({ roundKey }) => roundKey === key)) return true;
    return false;
  };
  const untilIndexed = () => waitFor(async () => expect(await isAskedFor(stranger)).toBe(false));

  expect(await isAskedFor(stranger)).toBe(true);
  await round.settle();
  await untilIndexed();
  expect([await isAskedFor(shown), await isAskedFor(hidden)]).toEqual([true, true]);

  await stores.ledger.run("DELETE FROM round_unranked_player WHERE round_key = ?", [key]);
  const { stdout } = await laurel(["replay", "--board", round.board.id]);
  expect(stdout).toContain("an erasure would miss some players of shard 0");
  await untilIndexed();

  expect(await erase(api, hidden)).toMatchObject({ rounds: 1 });
  expect(await stores.countRows("round_score", key)).toBe(1);
  expect(await stores.countRows("round_unranked_player", key)).toBe(0);
  expect(await isAskedFor(stranger)).toBe(false);
});

test.concurrent(
  "a gateway starts from a saved view, but not from that of another log",
  async ({ onTestFinished }) => {
    const installation = await Installation.create();
    const log = new Log(kafkaSettings(installation.env));
    onTestFinished(async () => void (await Promise.all([log.close(), installation.remove()])));

    const model = await freshRound();
    const round = { ...(await stores.definitionOf(model)), partitions: 2 };
    const [{ definition: board }] = await stores.ledger.rows(
      "SELECT definition FROM board WHERE incarnation = ?",
      [round.incarnation],
    );
    const past = upTo(20_000).map((index) => {
      const roundId = `past-${index}`;
      return { ...round, roundId, key: roundKeyOf(round.incarnation, roundId), phase: "closed" };
    });
    await log.append([board, round, ...past].map(definitionMessage));

    await installation.start("ingest-gateway");
    await waitFor(async () => expect((await log.ends("gateway-view")).get(0)).toBe(64));

    // A view with a fact that the log lacks shows which of the two a gateway has read.
    const parts = [];
    for await (const page of log.scan("gateway-view"))
      parts.push(...page.map(({ value }) => JSON.parse(value)));
    const facts = [{ definition: { ...board, version: board.version + 1, paused: true } }];
    parts[63].facts = gzipSync(JSON.stringify(facts)).toString("base64");

    async function answerAfterSaving(change) {
      await installation.killAll();
      await log.append(
        parts.map((part, index) => ({
          topic: "gateway-view",
          partition: 0,
          key: `${index}`,
          value: JSON.stringify({ ...part, ...change }),
        })),
      );
      const gateway = await installation.start("ingest-gateway");
      const body = { ...model.names, scores: [scoreOf("ann", 1)] };
      return outcome(await gateway.request("POST", "/v1/scores", { body }));
    }

    expect(await answerAfterSaving({})).toBe("409 board_paused");
    expect(await answerAfterSaving({ last: { ...parts[0].last, at: 1 } })).toBe("202");
  },
);
