import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { warehouseRoundsOf } from "../../../services/settlement/src/players/warehouse-rounds.ts";
import { Proxy } from "../../faults/system/proxy.ts";
import { moment, scoreOf, system, TestBoard, waitFor } from "../../support/index.ts";
import { startSite } from "./site.ts";

/** A site whose link to ClickHouse can be cut, which keeps an erasure pending. */
async function startSiteWithLink() {
  const dir = await mkdtemp(join(tmpdir(), "laurel-test-"));
  const socket = join(dir, "clickhouse.sock");
  const url = new URL(system.env.LAUREL_CLICKHOUSE_URL!);
  const isEmbedded = url.protocol === "unix:";
  const link = await (isEmbedded ? Proxy.toSocket(url.pathname, socket) : Proxy.to(+url.port));
  url.port = String(link.port);
  const site = await startSite(isEmbedded ? `unix://${socket}` : url.href);
  onTestFinished(async () => {
    link.fate = () => "passed";
    await site.remove();
    link.close();
    await rm(dir, { recursive: true });
  });
  const { api, ledger } = site;
  const rowsIn = async (table: string) => (await ledger.rows("SELECT 1 FROM ??", [table])).length;

  /** Without ClickHouse it gets as far as the profile. Gives a way to let it finish. */
  async function beginErasure(user_id: string) {
    await api.put("/v1/profiles", { profiles: [{ user_id, nickname: "Lea" }] });
    await waitFor(async () => expect(await rowsIn("profile")).toBe(1));

    link.fate = () => "cut";
    const { erasure_id } = await api.post("/v1/moderation/erasures", { user_id });
    await waitFor(async () => expect(await rowsIn("profile")).toBe(0));

    return async () => {
      link.fate = () => "passed";
      await waitFor(async () =>
        expect((await api.get(`/v1/moderation/erasures/${erasure_id}`)).status).toBe("done"),
      );
    };
  }

  return { site, api, rowsIn, beginErasure };
}

test("an erasure reaches an archived round that a restore brings back into MySQL midway", async () => {
  const { site, api, rowsIn, beginErasure } = await startSiteWithLink();
  const board = await TestBoard.create(api, { shards: 1 });
  const round = await board.openRound("archived");
  await round.post([scoreOf("leaver", 2), scoreOf("other", 1)]);
  await round.settle();
  await api.post(`${board.path}/archive`, { before: moment(7200) });
  await waitFor(async () => expect(await rowsIn("round_score")).toBe(0));

  // The round cannot be archived again while ClickHouse is away.
  const finishErasure = await beginErasure("leaver");
  await site.emptyLedger();
  await waitFor(async () => expect(await rowsIn("round_result")).toBe(1));
  await finishErasure();

  expect(await round.standings()).toMatchObject([
    { rank: 1, user_id: expect.stringMatching(/^erased:/) },
    { rank: 2, user_id: "other" },
  ]);
  expect(await warehouseRoundsOf(site.warehouse, "leaver")).toEqual([]);
});

test("a player who comes back while their erasure is pending keeps their new season total", async () => {
  const { api, beginErasure } = await startSiteWithLink();
  const board = await TestBoard.create(api, { shards: 1 });
  const seasons = await TestBoard.create(api, { source: { board_id: board.id, aggregate: "sum" } });
  const season = await seasons.openRound("season");
  const round = await board.openRound("round");
  await round.post([scoreOf("leaver", 9)]);

  const finishErasure = await beginErasure("leaver");
  await round.post([scoreOf("leaver", 2)]);
  await round.settle();
  await waitFor(async () => expect(await season.standings()).toHaveLength(1));
  await finishErasure();

  expect(await season.standings()).toMatchObject([{ user_id: "leaver", score: 2 }]);
});
