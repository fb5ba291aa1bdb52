import { clickhouseSettings, kafkaSettings, redisSettings } from "@laurel/shared/config";
import { findBoard, findRound } from "@laurel/shared/ledger";
import { Log, topicName, type Topic } from "@laurel/shared/log";
import { RankStore } from "@laurel/shared/rank-store";
import { migrateWarehouse, Warehouse } from "@laurel/shared/warehouse";
import { expect } from "vitest";
import { newKafka } from "../../../packages/shared/src/log/kafka.ts";
import { runCommand, system, waitFor, type Api, type TestRound } from "../../support/index.ts";
import { Installation } from "../round-service/installation.ts";
import { Receiver } from "../round-service/receiver.ts";

/** Only a slow run prints these. */
const PROGRESS_LINES = /^(Comparing|Refilling|Rounds:|Waiting:) .*\n/gm;

export type Site = Awaited<ReturnType<typeof startSite>>;

/** A whole Laurel of its own on the shared servers, with a webhook, whose stores a test may harm. */
export async function startSite(clickhouseUrl = system.env.LAUREL_CLICKHOUSE_URL) {
  const installation = await Installation.create();
  const { env, ledger } = installation;
  env.LAUREL_CLICKHOUSE_URL = clickhouseUrl;
  await migrateWarehouse(clickhouseSettings(env)!);

  const log = new Log(kafkaSettings(env));
  const ranks = new RankStore(redisSettings(env));
  const warehouse = new Warehouse(clickhouseSettings(env)!);
  const kafka = newKafka(kafkaSettings(env)).admin();
  const receiver = await Receiver.create();
  const services = ["api", "settlement", "analytics"].map((name) => installation.start(name));
  const [api] = (await Promise.all([...services, kafka.connect(), receiver.listen()])) as Api[];
  await api!.put("/v1/webhooks/game", receiver.settings);

  const laurel = (...args: string[]) => runCommand(args, { env });

  async function succeed(...args: string[]) {
    const { exitCode, stdout, stderr } = await laurel(...args, ...waitOf(args));
    expect(exitCode, `laurel ${args.join(" ")}:\n${stdout}${stderr}`).toBe(0);
    return stdout + stderr.replace(PROGRESS_LINES, "");
  }

  /** What `verify` finds, as lines of "store round: what => cure". */
  async function differences(...args: string[]) {
    const { exitCode, stdout, stderr } = await laurel("verify", "--json", "--wait", "20", ...args);
    const found = stdout.split("\n").flatMap((line) => (line ? JSON.parse(line) : []));
    const faults = found.filter(({ state }) => state === "differs" || state === "behind");

    expect(exitCode, stdout + stderr).toBe(faults.length > 0 ? 1 : 0);
    return faults.map((f) => `${f.store} ${f.round_id ?? "-"}: ${f.what} => ${f.cure}`);
  }

  async function definitionOf(round: TestRound) {
    const board = await findBoard(ledger, round.board.id);
    return (await findRound(ledger, board!.incarnation, round.id))!.round;
  }

  /** Empties MySQL in one step, under the running services. */
  async function emptyLedger() {
    const tables = await ledger.rows<{ name: string }>(
      `SELECT table_name AS name FROM information_schema.tables
       WHERE table_schema = DATABASE() AND table_type = 'BASE TABLE' AND table_name NOT LIKE 'schema%'`,
    );
    await waitFor(() =>
      ledger.transaction(async (sql) => {
        for (const { name } of tables) await sql.run("DELETE FROM ??", [name]);
      }),
    );
  }

  async function remove() {
    await installation.remove();
    await warehouse.run("DROP DATABASE {name:Identifier}", { name: env.LAUREL_PREFIX });
    receiver.close();
    ranks.close();
    await Promise.all([log.close(), warehouse.close(), kafka.disconnect()]);
  }

  const topic = (name: Topic) => topicName(env.LAUREL_PREFIX!, name);
  const stores = { ledger, log, ranks, warehouse, kafka, topic, emptyLedger, definitionOf };
  return { api: api!, installation, receiver, laurel, succeed, differences, remove, ...stores };
}

function waitOf([command]: string[]) {
  return command === "verify" || command === "replay" ? ["--wait", "20"] : [];
}

/** All that a reader can learn of some rounds. */
export async function answersOf(rounds: TestRound[]) {
  const answers = [];
  for (const round of rounds) {
    const { api } = round.board;
    const { status, revision, digest, total } = await api.get(round.path);
    const revisions = await api.list(`${round.path}/revisions`);
    answers.push({
      status,
      revision,
      digest,
      total,
      revisions,
      standings: await round.standings(),
    });
  }
  return answers;
}

/** Asks for an erasure, and gives a way to read it and one to wait for its end. */
export async function startErasure(api: Api, user_id: string) {
  const { erasure_id } = await api.post("/v1/moderation/erasures", { user_id });
  const read = () => api.get(`/v1/moderation/erasures/${erasure_id}`);
  const done = async () => {
    await waitFor(async () => expect((await read()).status).toBe("done"));
    return read();
  };
  return { read, done };
}

export async function erase(api: Api, user_id: string) {
  return (await startErasure(api, user_id)).done();
}
