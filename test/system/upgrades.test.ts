// Opens what each release wrote. `npm run write:fixtures` adds the current one.
import { mysqlSettings } from "@laurel/shared/config";
import { Ledger, migrateLedger } from "@laurel/shared/ledger";
import { RECORD_VERSION } from "@laurel/shared/log";
import { afterAll, describe, expect, test } from "vitest";
import { modelDigest, moment, outcome, scoreOf, TestBoard, waitFor } from "../support/index.ts";
import type { OwnService } from "../support/own-service.ts";
import { listReleases } from "../upgrades/fixture-set.ts";
import { Restored } from "../upgrades/restored.ts";

const releases = await listReleases();

describe.concurrent.each(releases)("the data of %s", (release) => {
  const [whole, fromLog] = [new Restored(), new Restored()];
  afterAll(() => Promise.all([whole.remove(), fromLog.remove()]));

  test("opens whole and takes more, and then what a later release writes is refused", async () => {
    await whole.load(release, "every store");

    // With no settlement to refill it, live rounds come from the ranking store as it was left.
    const api = await whole.start("api");
    await whole.expectAnswers(api);
    expect(await api.api.list("/v1/users?nickname=aN")).toMatchObject([{ user_id: "ana" }]);

    const [settlement] = await Promise.all([whole.start("settlement"), whole.start("analytics")]);
    await checkTimesOfTotals(api, release);
    await carryOn(whole, api);
    await refuseNewerRecords(whole, api, settlement);
    await refuseNewerTables(whole);
  });

  test("gives the same standings from its log alone", async () => {
    await fromLog.load(release, "only the log");
    const [api] = await Promise.all([fromLog.start("api"), fromLog.start("settlement")]);

    // The archived round would be waiting for ClickHouse.
    await fromLog.expectAnswers(api, /^\/v1\/(boards|leaderboards|moderation)(?!.*archived)/);
    expect(fromLog.receiver.requests).toEqual([]);
  });
});

/** A round of 0.1.0 lets a result worth nothing move a total's time. Its board's next does not. */
async function checkTimesOfTotals({ api }: OwnService, release: string) {
  const board = new TestBoard(api, "quests");
  const [old, next] = [board.round("live"), await board.openRound("after-the-upgrade")];
  const event = (score: number, at: number) =>
    scoreOf("idler", score, { event_id: `e${at}`, finished_at: moment(at) });

  for (const [round, at] of [
    [old, release === "0.1.0" ? 2 : 1],
    [next, 1],
  ] as const) {
    await round.post([event(1, 1), event(0, 2)]);
    expect((await round.entryOf("idler")).finished_at).toBe(moment(at));
    await round.correct({ remove: ["idler"] });
  }
}

/** Writes on top of the old data, in ways that depend on what the stores remember. */
async function carryOn({ receiver }: Restored, { api }: OwnService) {
  const quests = new TestBoard(api, "quests").round("live");
  const corrected = new TestBoard(api, "arena").round("corrected");

  await quests.post([scoreOf("ana", 4, { event_id: "e4" }), scoreOf("dee", 9, { event_id: "e9" })]);
  await corrected.correct({ restore: ["bo"] });
  const standings = [
    { rank: 1, user_id: "dee", score: 10 },
    { rank: 2, user_id: "ana", score: 7 },
    { rank: 2, user_id: "bo", score: 7 },
  ];

  expect(await quests.standings()).toEqual(standings);
  expect((await quests.settle()).digest).toBe(modelDigest(standings));
  expect(await corrected.waitForRevision(3)).toMatchObject({ revision: 3, total: 5 });

  await waitFor(async () => {
    expect(receiver.events()).toMatchObject([{ data: { round_id: "corrected", revision: 3 } }]);

    const rounds = await api.list("/v1/reports/arena/participation?by=round");
    expect(rounds).toContainEqual(expect.objectContaining({ period: "corrected", players: 5 }));
  });
}

async function refuseNewerRecords(restored: Restored, { api }: OwnService, settlement: OwnService) {
  const value = JSON.stringify({ v: RECORD_VERSION + 1, type: "unheard-of" });
  await restored.log.append([
    { topic: "scores", partition: 0, key: "newer", value },
    { topic: "definitions", partition: 0, key: "newer", value },
  ]);

  await waitFor(async () => {
    const halted = (await settlement.api.get("/metrics")) + (await api.get("/metrics"));
    for (const reader of ['"settlement",topic="scores"', '"ingest-gateway",topic="definitions"']) {
      expect(halted).toContain(
        `laurel_consumer_halted{consumer=${reader},reason="newer_record"} 1`,
      );
    }
  });
  const live = new TestBoard(api, "arena").round("live");
  await waitFor(async () =>
    expect(outcome(await live.submit([scoreOf("ana", 1)]))).toBe("503 unavailable"),
  );

  // The record waits for the upgrade: it is neither passed nor parked.
  expect(await api.get("/v1/health")).toMatchObject({
    dead_letters: 0,
    partitions: expect.arrayContaining([
      { partition: 0, lag_records: expect.toSatisfy((n) => n > 0) },
    ]),
  });
}

async function refuseNewerTables(restored: Restored) {
  const note = (name: string) =>
    restored.ledger.run("INSERT INTO schema_migration (name) VALUES (?)", [name]);

  // As if the last run had been killed before it could note this one, which adds a column.
  await restored.ledger.run("DELETE FROM schema_migration WHERE name LIKE '%nickname-search%'");
  await note("9998-an-index.compatible");
  await migrateLedger(mysqlSettings(restored.env));

  await note("9999-new-tables");
  const ledger = new Ledger(mysqlSettings(restored.env));
  const refusal = "from a newer Laurel (migration 9999-new-tables)";

  await expect(ledger.checkReady().finally(() => ledger.close())).rejects.toThrow(refusal);
  await expect(migrateLedger(mysqlSettings(restored.env))).rejects.toThrow(refusal);
}
