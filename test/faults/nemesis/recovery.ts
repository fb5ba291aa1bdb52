// Whether each service does its job again, which is more than answering /readyz.
import {
  APPLIED_SCORES,
  hasReached,
  SYNCED_SCORES,
  type Subscription,
} from "@laurel/shared/ledger";
import type { Positions } from "@laurel/shared/log";
import { BOARDS } from "../clients/boards.ts";
import type { Run } from "../run.ts";
import type { Copy } from "../system/cluster.ts";
import { eventually, now } from "../time.ts";

const LACK_CHARACTERS = 80;

export interface Recovery {
  /** What came back last, and what it lacked until then. */
  last: string;
  tookMs: number;
}

type Probe = () => Promise<unknown>;

/** Waits until all is well. Fails, naming what is not, after `limitMs`. */
export async function awaitRecovery(run: Run, limitMs: number): Promise<Recovery> {
  const startedAt = now();
  let last = "";

  await Promise.all(
    Object.entries(probesOf(run)).map(async ([name, probe]) => {
      let lack = "";
      const noteLack = (error: Error) => {
        lack = `: ${error.message.slice(0, LACK_CHARACTERS)}`;
        throw error;
      };

      await eventually(limitMs, () => probe().catch(noteLack)).catch((error) => {
        const crashed = run.cluster.processes.filter((process) => process.hasCrashed);
        const cause = crashed.map((process) => `${process.name} has crashed`).join(", ");
        throw new Error(`${name} did not recover: ${cause || error.message}`);
      });

      last = name + lack;
    }),
  );

  return { last, tookMs: now() - startedAt };
}

function probesOf(run: Run): Record<string, Probe> {
  const copies = run.cluster.copies.map((copy) => [copy.process.name, () => probeCopy(run, copy)]);

  return {
    ...Object.fromEntries(copies),
    "applying scores": catchUpProbe(run, APPLIED_SCORES),
    "copying scores to ClickHouse": catchUpProbe(run, SYNCED_SCORES),
    settling: settlingProbe(run),
    "the calendar": () => probeCalendar(run),
  };
}

async function probeCopy({ http }: Run, copy: Copy): Promise<void> {
  await http.get("/readyz", copy);
  if (copy.service === "ingest-gateway") await probeWriting(http, copy);
  if (copy.service === "query-api") await probeReading(http, copy);
}

/** A profile takes the same connection to Kafka as a score, and changes no result. */
async function probeWriting(http: Run["http"], copy: Copy): Promise<void> {
  const profiles = [{ user_id: "probe", nickname: "Probe" }];
  const { status } = await http.once("PUT", "/v1/profiles", { profiles }, copy);
  if (status < 200 || status >= 300) throw new Error(`it answered a write with ${status}`);
}

async function probeReading(http: Run["http"], copy: Copy): Promise<void> {
  for (const boardId of ["crowd", "marathon"]) {
    const page = await http.get(`/v1/leaderboards/${boardId}/r1/entries?limit=1`, copy);
    if (page.stale) throw new Error(`${boardId} is stale`);
  }
}

async function probeCalendar({ http }: Run): Promise<void> {
  const askedAt = Date.now();
  const { ends_at } = await http.get("/v1/boards/scheduled/rounds/current");
  if (Date.parse(ends_at) < askedAt) throw new Error("its open round is over");
}

function catchUpProbe({ cluster }: Run, subscription: Subscription): Probe {
  let goal: Positions | undefined;

  return async () => {
    goal ??= await cluster.log.ends(subscription.topic);
    if (!(await hasReached(cluster.ledger, subscription, goal))) throw new Error("it is behind");
  };
}

/** Every round that had been closed has settled, and every revision that was shown is back. */
function settlingProbe({ cluster, history, sightings }: Run): Probe {
  const closed = [...history.rounds.values()].filter(
    ({ boardId, closedAt }) => !BOARDS[boardId]!.source && closedAt < Infinity,
  );

  const goals = new Map([...closed.map(({ name }) => [name, 1] as const), ...sightings.revisions]);

  return async () => {
    const rows = await cluster.ledger.rows<{ name: string; revision: number }>(
      `SELECT CONCAT(board_id, '/', round_id) AS name, revision FROM round_result
       JOIN game_round g USING (round_key) JOIN board b ON b.incarnation = g.incarnation`,
    );

    const published = new Map(rows.map(({ name, revision }) => [name, revision]));
    const owed = [...goals].find(([name, revision]) => (published.get(name) ?? 0) < revision);
    if (owed) throw new Error(`${owed[0]} has not reached revision ${owed[1]}`);
  };
}
