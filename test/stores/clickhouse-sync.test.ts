// With a server, the sync can die while ClickHouse goes on with the inserts and mutations it began.
import { hasReached, SYNCED_SCORES } from "@laurel/shared/ledger";
import { afterAll, expect, test } from "vitest";
import { warehouseRoundsOf } from "../../services/settlement/src/players/warehouse-rounds.ts";
import { play, warehouseOf } from "../support/analytics.ts";
import { api, children, freshBoard, scoreOf, system, uniqueId, waitFor } from "../support/index.ts";
import { openStores } from "../support/stores.ts";
import { nodesNamed } from "./nodes.ts";

const IN_ROUND = "board_id = {board_id:String} AND round_id = {round_id:String}";
const { ledger, log } = openStores();
const { warehouse, synced, count } = warehouseOf(system.env);
afterAll(() => warehouse.close());

const crowd = (size: number) => Array.from({ length: size }, (_, i) => scoreOf(`p${i}`, i % 97));
const untilSome = (from: string, parameters = {}) =>
  waitFor(async () => expect(await count(from, parameters)).not.toBe(0));

async function asRoot(statement: string) {
  const response = await fetch(nodesNamed("clickhouse")[0]!.url, {
    method: "POST",
    body: statement,
  });
  expect(response.status, await response.text()).toBe(200);
}

test("the sync is killed in the middle of a backlog, and each row counts once", async () => {
  const board = await freshBoard();
  const rounds = await children.whilePaused("analytics", async () => {
    const played = [];
    for (const id of ["a", "b", "c"]) played.push(await play(board, id, crowd(5000)));
    for (const round of played) await round.waitForRevision(1);
    return played;
  });

  for (const table of ["round_copies", "accepted_rows"]) {
    await untilSome(`${table} WHERE board_id = {board_id:String}`, rounds[0]!.names);
    await children.kill("analytics");
  }

  const ends = await log.ends("scores");
  await waitFor(async () => expect(await hasReached(ledger, SYNCED_SCORES, ends)).toBe(true));
  for (const round of rounds) {
    await synced(round);
    for (const view of ["accepted", "standings"]) {
      expect(await count(`${view} WHERE ${IN_ROUND}`, round.names), view).toBe(5000);
    }
  }
});

test("the sync is killed while an erasure's mutations wait, and the erasure ends whole", async () => {
  const user = uniqueId("leaver");
  const round = await play(await freshBoard(), "r", [scoreOf(user, 500), ...crowd(20)]);
  await synced(round);
  await untilSome("accepted_rows WHERE user_id = {user:String}", { user });

  // With merges stopped, a mutation stays pending.
  await asRoot("SYSTEM STOP MERGES");
  const { erasure_id } = await api.post("/v1/moderation/erasures", { user_id: user });
  const status = async () => (await api.get(`/v1/moderation/erasures/${erasure_id}`)).status;
  try {
    await untilSome("system.mutations WHERE table = 'accepted_rows' AND NOT is_done");
    await children.kill("analytics");
    await children.ready();
    expect(await status()).not.toBe("done");
  } finally {
    await asRoot("SYSTEM START MERGES");
  }
  await waitFor(async () => expect(await status()).toBe("done"));

  expect(await warehouseRoundsOf(warehouse, user)).toEqual([]);
  expect(await count(`standings WHERE ${IN_ROUND}`, round.names)).toBe(21);
  expect(await count(`accepted WHERE ${IN_ROUND}`, round.names)).toBe(20);
});
