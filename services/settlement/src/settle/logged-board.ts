import {
  findIncarnation,
  hasReached,
  readPositions,
  RESTORED_DEFINITIONS,
} from "@laurel/shared/ledger";
import { decodeRecord, definitionSchema, type BoardDefinition } from "@laurel/shared/log";
import { pollUntil } from "@laurel/shared/runtime";
import type { Stores } from "../stores.ts";

/** A round service that is at work has read its own records back well within this time. */
const READ_BACK_MS = 250;

/**
 * A board as the log has it. A restored MySQL may hold an older version until the round service has
 * caught up, and a revision made from that could miss its hold. Settling must not wait for that
 * service, so it reads what MySQL lacks.
 */
export async function loggedBoard(
  { ledger, log }: Pick<Stores, "ledger" | "log">,
  incarnation: string,
): Promise<BoardDefinition> {
  const ends = await log.ends("definitions");
  const hasAll = (): Promise<boolean> => hasReached(ledger, RESTORED_DEFINITIONS, ends);
  const isCurrent = await pollUntil(hasAll, { withinMs: READ_BACK_MS });

  const unread = isCurrent ? undefined : await readPositions(ledger, RESTORED_DEFINITIONS);
  let board = (await findIncarnation(ledger, incarnation))!;
  if (!unread) return board;

  for await (const messages of log.scan("definitions", unread)) {
    for (const { key, value } of messages) {
      if (!value || !key?.includes(`board:${incarnation}:`)) continue;

      const decoded = decodeRecord(definitionSchema, value);
      const logged = decoded.status === "ok" && decoded.record.type === "board" && decoded.record;
      if (logged && logged.version > board.version) board = logged;
    }
  }
  return board;
}
