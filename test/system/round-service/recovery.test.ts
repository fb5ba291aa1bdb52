import { setTimeout as sleep } from "node:timers/promises";
import { kafkaSettings } from "@laurel/shared/config";
import { findBoard } from "@laurel/shared/ledger";
import { Log } from "@laurel/shared/log";
import { expect, test } from "vitest";
import { loggedBoard } from "../../../services/settlement/src/settle/logged-board.ts";
import { TestBoard, waitFor } from "../../support/index.ts";
import { Installation } from "./installation.ts";
import { Receiver } from "./receiver.ts";

async function install(onTestFinished) {
  const installation = await Installation.create();
  onTestFinished(() => installation.remove());
  return installation;
}

async function readTopic(installation, topic) {
  const log = new Log(kafkaSettings(installation.env));
  const records = [];
  for await (const messages of log.scan(topic)) {
    records.push(...messages.map(({ value }) => JSON.parse(String(value))));
  }

  await log.close();
  return records;
}

/** The board that settling would use, which must not wait for the round service. */
async function boardForSettling({ env, ledger }, boardId) {
  const log = new Log(kafkaSettings(env));
  const { incarnation } = await findBoard(ledger, boardId);
  return loggedBoard({ ledger, log }, incarnation).finally(() => log.close());
}

test.concurrent(
  "two copies fill in an outage once, and a wrong clock undoes nothing",
  async ({ onTestFinished }) => {
    const installation = await install(onTestFinished);
    const before = await installation.start("round-service", -120_000);
    const board = await TestBoard.create(before, {
      schedule: { every_seconds: 10 },
      grace_seconds: 60,
    });
    const { created_at } = await before.get(board.path);
    await installation.killAll();

    const copies = await Promise.all([1, 2].map(() => installation.start("round-service")));
    const rounds = await waitFor(async () => {
      const rounds = (await copies[0].list(`${board.path}/rounds?limit=5`)).toReversed();
      expect(rounds.length).toBeGreaterThan(12);
      expect(rounds.filter((round) => round.status === "open")).toHaveLength(1);
      return rounds;
    });
    expect(rounds[0].starts_at <= created_at && created_at < rounds[0].ends_at).toBe(true);
    expect(rounds.slice(1).map((r) => r.starts_at)).toEqual(
      rounds.slice(0, -1).map((r) => r.ends_at),
    );

    const race = async (path) => {
      const puts = [...copies, ...copies].map((copy) => copy.request("PUT", path, { body: {} }));
      return (await Promise.all(puts)).map((reply) => reply.status).sort();
    };
    expect(await race("/v1/boards/raced")).toEqual([200, 200, 200, 201]);
    expect(await race("/v1/boards/raced/rounds/r")).toEqual([200, 200, 200, 201]);
    await installation.killAll();

    const [steppedBack, farAhead] = await Promise.all(
      [-120_000, 86_400_000].map((stepMs) => installation.start("round-service", stepMs)),
    );
    expect((await farAhead.request("PUT", "/v1/boards/x", { body: {} })).body.detail).toMatch(
      /clock/,
    );
    await sleep(700);
    const current = await steppedBack.get(`${board.path}/rounds/current`);
    expect(current.starts_at >= rounds.at(-1).starts_at).toBe(true);
    expect(Date.parse(current.starts_at)).toBeLessThanOrEqual(Date.now());

    // Most are long past their close, and still take scores. No version names two things.
    const logged = (await readTopic(installation, "definitions")).filter((r) => r.type === "round");
    expect(logged.filter((round) => round.phase === "closed")).toEqual([]);
    const versions = new Set(logged.map((round) => `${round.key}:${round.version}`));
    expect(new Set(logged.map((round) => JSON.stringify(round))).size).toBe(versions.size);
  },
);

test.concurrent(
  "rounds roll over as the clocks go forward at midnight",
  async ({ onTestFinished }) => {
    const installation = await install(onTestFinished);
    // In Santiago, 8 September 2024 began at 01:00.
    const change = Date.parse("2024-09-08T04:00:00Z");
    const startAt = (ms) => installation.start("round-service", ms - Date.now());

    const before = await startAt(change - 600_000);
    const boards = await Promise.all(
      [{ cron: "0 0 * * *" }, { every_seconds: 3600 }].map((schedule) =>
        TestBoard.create(before, { schedule, timezone: "America/Santiago" }),
      ),
    );
    await installation.killAll();

    const api = await startAt(change - 10_000);
    const roundsOf = async ({ path }) =>
      (await api.list(`${path}/rounds`)).map((r) => `${r.round_id} ${r.starts_at} ${r.ends_at}`);

    await waitFor(async () =>
      expect(await Promise.all(boards.map(roundsOf))).toEqual([
        [
          "202409080001 2024-09-08T04:00:00.000Z 2024-09-09T03:00:00.000Z",
          "202409070001 2024-09-07T04:00:00.000Z 2024-09-08T04:00:00.000Z",
        ],
        [
          "202409080001 2024-09-08T04:00:00.000Z 2024-09-08T05:00:00.000Z",
          "202409070024 2024-09-08T03:00:00.000Z 2024-09-08T04:00:00.000Z",
        ],
      ]),
    );
    expect((await api.get(`${boards[0].path}/rounds/current`)).round_id).toBe("202409080001");
  },
);

test.concurrent(
  "a restored or emptied MySQL gets its definitions back from the log",
  async ({ onTestFinished }) => {
    const installation = await install(onTestFinished);
    let api = await installation.start("round-service");
    const snapshot = async () => {
      const boards = await api.list("/v1/boards");
      const rounds = boards.map(({ board_id }) => api.list(`/v1/boards/${board_id}/rounds`));
      return {
        boards,
        rounds: await Promise.all(rounds),
        webhooks: await api.list("/v1/webhooks"),
      };
    };

    for (const id of ["kept", "remade", "gone"]) {
      await api.put(`/v1/boards/${id}`);
      await api.put(`/v1/boards/${id}/rounds/old`);
    }
    const restore = await installation.backUp(["log_checkpoint", "board", "game_round", "webhook"]);

    await api.patch("/v1/boards/kept", { title: "Newer", review: { seconds: null } });
    await api.post("/v1/boards/kept/rounds/old/close");
    await api.delete("/v1/boards/gone");
    await api.delete("/v1/boards/remade");
    await api.put("/v1/boards/remade", { order: "asc" });
    await api.put("/v1/boards/remade/rounds/new");
    await api.put("/v1/webhooks/hook", (await Receiver.create()).settings);
    const expected = await snapshot();

    for (const harm of [restore, () => installation.emptyLedger()]) {
      await installation.killAll();
      await harm();
      if (harm === restore) {
        expect((await findBoard(installation.ledger, "kept")).review).toBeNull();
        expect((await boardForSettling(installation, "kept")).review).toEqual({ seconds: null });
      }
      api = await installation.start("round-service");

      expect(await snapshot()).toEqual(expected);
      await waitFor(async () => {
        const rows = await installation.ledger.rows("SELECT round_id FROM game_round ORDER BY 1");
        expect(rows).toEqual([{ round_id: "new" }, { round_id: "old" }]);
      });
      const deletes = await installation.ledger.rows(
        "SELECT 1 FROM round_task WHERE kind = 'delete'",
      );
      expect(deletes).toHaveLength(2);
    }

    // As if the service had died between committing a change and logging it.
    await installation.ledger.run(
      `UPDATE board SET version = 3, published = FALSE,
       definition = JSON_SET(definition, '$.version', 3, '$.title', 'Left over') WHERE live_id = 'kept'`,
    );
    await waitFor(async () => {
      const logged = await readTopic(installation, "definitions");
      expect(logged.at(-1)).toMatchObject({ boardId: "kept", version: 3, title: "Left over" });
    });

    await waitFor(async () => {
      const seals = await readTopic(installation, "scores");
      expect(new Set(seals.map(({ type, shard }) => type + shard))).toEqual(
        new Set(["seal0", "seal1", "seal2", "seal3"]),
      );
    });
  },
);

test.concurrent(
  "webhooks survive a crash and a replay: none is lost, and none sent again",
  async ({ onTestFinished }) => {
    const installation = await install(onTestFinished);
    const [healthy, down] = [await Receiver.create(), await Receiver.create()];
    onTestFinished(() => [healthy, down].forEach((receiver) => receiver.close()));
    await healthy.listen();

    const startBoth = () =>
      Promise.all(["round-service", "settlement"].map((s) => installation.start(s)));
    let [api] = await startBoth();
    const statusOf = async (id) => (await api.list(`/v1/webhooks/${id}/deliveries`))[0]?.status;

    await api.put("/v1/webhooks/healthy", healthy.settings);
    await api.put("/v1/webhooks/down", down.settings);
    const round = await (await TestBoard.create(api)).openRound();
    await api.post(`${round.path}/close`);
    await waitFor(async () => {
      expect(await statusOf("healthy")).toBe("delivered");
      expect((await api.list("/v1/webhooks/down/deliveries"))[0].attempts).toBeGreaterThan(0);
    });

    await installation.killAll();
    api = await installation.start("round-service");
    const [{ attempts }] = await api.list("/v1/webhooks/down/deliveries");
    await waitFor(async () => {
      expect((await api.list("/v1/webhooks/down/deliveries"))[0].attempts).toBeGreaterThan(
        attempts,
      );
    });

    await installation.killAll();
    await installation.emptyLedger();
    await down.listen();
    [api] = await startBoth();

    await waitFor(async () => expect(await statusOf("down")).toBe("delivered"));
    expect(await statusOf("healthy")).toBe("delivered");
    expect(healthy.events()).toHaveLength(1);
    expect(down.events()).toEqual(healthy.events());
  },
);
