// A gateway's start, with a long past in the log. It has topics of its own, which no other service reads.
import { Child, freePort, laurelServer } from "@laurel/local-stack";
import { kafkaSettings } from "@laurel/shared/config";
import { definitionMessage, Log, migrateLog, type RoundDefinition } from "@laurel/shared/log";
import { roundKeyOf } from "@laurel/shared/ranking";
import { chunksOf, upTo } from "@laurel/shared/runtime";
import { BenchRound } from "../../round.ts";
import { ENTRY, peakMegabytes, secondsFor, until, type BenchSystem } from "../../system.ts";

/** As many as a gateway remembers. */
const FEW_ROUNDS = 20_000;
const BOARDS = 1000;

interface Start {
  seconds: number;
  megabytes: number;
}

export async function pastRoundsScenario(system: BenchSystem, count: number): Promise<void> {
  const model = await (await BenchRound.open(system, "model")).definition();
  const env = { ...system.found.env, LAUREL_PREFIX: "past", LAUREL_ADMIN_KEYS: system.target.key };
  await migrateLog(kafkaSettings(env), env);
  const log = new Log(kafkaSettings(env));

  const logRounds = async (numbers: number[]): Promise<void> => {
    for (const chunk of chunksOf(numbers, 5000))
      await log.append(chunk.map((number) => definitionMessage(pastRound(model, number))));
  };
  const start = async (thenSaves: boolean): Promise<Start> => {
    const saved = async (): Promise<number> => (await log.ends("gateway-view")).get(0)!;
    const before = await saved();
    const server = laurelServer({
      entry: ENTRY,
      env,
      service: "ingest-gateway",
      port: await freePort(),
    });
    const gateway = new Child(server, { logDir: `${system.found.dataDir}/logs` });

    try {
      const measured = {
        seconds: await secondsFor(() => gateway.ready()),
        megabytes: peakMegabytes(gateway.identity!.pid),
      };
      if (thenSaves)
        await until("the view to be saved", async () => (await saved()) >= before + 64);
      return measured;
    } finally {
      await gateway.stop();
    }
  };

  try {
    await logRounds(upTo(FEW_ROUNDS));
    const young = await start(true);
    await logRounds(upTo(count).slice(FEW_ROUNDS));
    const [unsaved, old] = [await start(true), await start(false)];

    const name = `A gateway after ${count} rounds`;
    const of = `after ${FEW_ROUNDS}`;
    system.report({
      name: `${name}: start`,
      value: old.seconds,
      unit: "s",
      against: { name: of, value: young.seconds },
      target: { atMost: 1.3 },
    });
    system.report({
      name: `${name}: memory`,
      value: old.megabytes,
      unit: "MB",
      against: { name: of, value: young.megabytes },
      target: { atMost: 1.3 },
    });
    system.report({
      name: `${name}: start with no saved view of them`,
      value: unsaved.seconds,
      unit: "s",
    });
  } finally {
    await log.close();
  }
}

/** Only its last version. A real round has four. */
function pastRound(model: RoundDefinition, number: number): RoundDefinition {
  const [incarnation, roundId] = [`board-${number % BOARDS}`, `r${number}`];
  const startsAt = model.startsAt - 300_000 * Math.floor(number / BOARDS);
  const key = roundKeyOf(incarnation, roundId);
  return {
    ...model,
    key,
    incarnation,
    roundId,
    version: 4,
    phase: "closed",
    startsAt,
    endsAt: startsAt + 300_000,
  };
}
