// Sends a league's round the divisions that the round before left, through the log.
import { isPlacing, readShards } from "@laurel/shared/ledger";
import { packCarried, type Carried, type RoundDefinition } from "@laurel/shared/log";
import { PacedSender } from "../apply/paced-sender.ts";
import type { RoundState } from "../round/state.ts";
import type { Stores } from "../stores.ts";
import { LeftDivisions } from "./left-divisions.ts";
import { forEachWaiting } from "./seat-waiting.ts";

/** A large league's first carry takes a while. Those who play meanwhile wait no longer than this. */
const SEAT_EVERY_MS = 3000;

export interface Carry {
  round: RoundDefinition;
  /** Undefined for a league's first round, which is brought only what an operator assigned. */
  before: RoundState | undefined;
  version: number;
}

/**
 * Only what the round lacks is sent. So a carry that was cut short goes on from where it was, and
 * one that follows a revision names just the players whose division changed.
 */
export async function sendCarry(stores: Stores, { round, before, version }: Carry): Promise<void> {
  const sender = new PacedSender(stores, round);
  const left = new LeftDivisions(stores, round, before);
  const send = (players: Carried[], seats?: true): Promise<void> =>
    sender.sendByShard(
      players,
      ([userId]) => userId,
      (own) => ({ type: "carry", version, players: own, seats }),
    );

  // From here on the shards ignore older carries, so what they are seen to lack stays so.
  await sender.sendToAll(() => ({ type: "carry", version, players: [] }));

  const shards = await readShards(stores.ledger, round.key);
  let seatAt = shards.every(isPlacing) ? Infinity : 0;

  for await (const lacking of left.lacking()) {
    if (performance.now() >= seatAt) {
      await sender.waitUntilApplied();
      await forEachWaiting(stores, round, async (userIds) => {
        const divisions = await left.of(userIds);
        await send(
          userIds.map((userId) => packCarried(userId, divisions.get(userId))),
          true,
        );
      });
      seatAt = performance.now() + SEAT_EVERY_MS;
    }
    await send(Array.from(lacking, ([userId, next]) => packCarried(userId, next)));
  }

  const ofTeams = round.rules.team && true;
  await sender.sendToAll(() => ({ type: "carry-end", version, ofTeams }));
}
