// What checking a key costs: a managed one, limited to some boards, against one from settings.
import { compare } from "../compare.ts";
import { SPREAD } from "../load/players.ts";
import { BenchRound, giveProfiles, RoundRequests, warmUp } from "../round.ts";
import type { BenchSystem } from "../system.ts";

const OTHER_KEYS = 200;
const TURNS = 5;
const SECONDS = 2;
/** Two runs with one key differ by about this much. */
const AT_LEAST = 0.95;
const NEW = { shape: SPREAD };

export async function keysScenario(system: BenchSystem, size: number): Promise<void> {
  const players = size / 10;
  const { keys } = system.laurel;

  for (let game = 0; game < OTHER_KEYS; game++) {
    await keys.create({ name: `game ${game}`, role: "ingest", boards: [`game-${game}.*`] });
  }
  const boards = ["lobby", "game-b.*", "game-a.*"];
  const { secret } = await keys.create({ name: "measured", role: "ingest", boards });

  await giveProfiles(system, players);
  await warmUp(await BenchRound.open(system, "warm-up"));
  const round = await BenchRound.open(system, "game-a.arena");
  await round.ingest(NEW, players);
  const withKey = (key: string): RoundRequests =>
    new RoundRequests({ ...system.target, key }, round.boardId, round.roundId, null);
  await round.heat("live", players);

  const contest = (name: string, send: (by: RoundRequests) => Promise<number>): Promise<number> =>
    compare(system, `${name}, managed key`, AT_LEAST, {
      baseline: () => send(withKey(system.target.key)),
      laurel: () => send(withKey(secret)),
      turns: TURNS,
      against: "a key from settings",
    });

  await contest("Reads, Top 100", (by) => by.sendReads("top", players, SECONDS));
  await contest("Reads, own rank", (by) => by.sendReads("own rank", players, SECONDS));

  let next = players;
  await contest("Scores, one a request", async (by) => {
    const sent = await by.sendSingles(NEW, next, SECONDS);
    await round.untilRanked(NEW);
    next += sent;
    return sent;
  });
}
