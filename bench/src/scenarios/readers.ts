// What else a read's speed may depend on: the round's shards, and how its token was signed.
import { generateKeyPairSync } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { compare } from "../compare.ts";
import { SPREAD } from "../load/players.ts";
import { PLAYERS, Readers, signerOf } from "../load/readers.ts";
import { BenchRound, giveProfiles, RoundRequests } from "../round.ts";
import { BenchSystem, type Results } from "../system.ts";

const TURNS = 5;

export async function readersScenario(results: Results, players: number): Promise<void> {
  const { publicKey, privateKey } = generateKeyPairSync("ec", { namedCurve: "P-256" });
  const keySet = JSON.stringify({
    keys: [{ ...publicKey.export({ format: "jwk" }), kid: "ES256" }],
  });
  const server = createServer((_, response) => response.end(keySet)).listen(0, "127.0.0.1");
  await once(server, "listening");

  const key = privateKey.export({ format: "pem", type: "pkcs8" }) as string;
  const published = new Readers(signerOf({ key, algorithm: "ES256" }));
  const settings = {
    LAUREL_JWKS_URL: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    // For two rounds at once.
    LAUREL_HOT_MB: "768",
  };

  await BenchSystem.use(results, (system) => play(system, players, published), {
    settings,
  }).finally(() => server.close());
}

async function play(system: BenchSystem, players: number, published: Readers): Promise<void> {
  await giveProfiles(system, players);
  const few = await BenchRound.open(system, "few", { shards: 4 });
  const many = await BenchRound.open(system, "many", { shards: 64 });

  for (const round of [few, many]) await round.ingest({ shape: SPREAD }, players);
  for (const readers of [PLAYERS, published]) readers.signFor(players);
  for (const round of [few, many]) await round.heat("live", players);

  const baseline = (): Promise<number> => few.sendReads("own rank", players);
  await compare(system, "Reads, own rank, on 64 shards", 0.85, {
    baseline,
    laurel: () => many.sendReads("own rank", players),
    turns: TURNS,
    against: "4 shards",
  });

  const byPublished = new RoundRequests(system.target, few.boardId, few.roundId, published);
  await compare(system, "Reads, own rank, ES256 through JWKS", undefined, {
    baseline,
    laurel: () => byPublished.sendReads("own rank", players),
    turns: TURNS,
    against: "HS256",
  });
}
