import { randomUUID } from "node:crypto";
import { decodeCursor, type Erasure, formatTime, pageOf, routes } from "@laurel/shared/contracts";
import { addRoute, Problem } from "@laurel/shared/http";
import type { Sql } from "@laurel/shared/ledger";
import { auditMessage, definitionMessage, type Log } from "@laurel/shared/log";
import type { FastifyInstance } from "fastify";
import { z } from "zod";
import type { Directory } from "../definitions/directory.ts";
import { type ErasureProgress, readErasure, readErasures } from "./store.ts";

const placeSchema = z.tuple([z.int(), z.string()]);
const NEWEST: z.output<typeof placeSchema> = [Number.MAX_SAFE_INTEGER, ""];

function erasureJson({ erasureId, requestedAt, doneAt, rounds }: ErasureProgress): Erasure {
  return {
    erasure_id: erasureId,
    status: doneAt === null ? "pending" : "done",
    requested_at: formatTime(requestedAt),
    done_at: doneAt === null ? null : formatTime(doneAt),
    rounds,
  };
}

export function addErasureRoutes(
  app: FastifyInstance,
  directory: Directory,
  stores: { log: Log; ledger: Sql },
): void {
  addRoute(app, routes.postErasure, async ({ body, audit }) => {
    const erasureId = randomUUID();

    await stores.log.append([
      // The entry outlasts the erasure, so it does not name the player.
      auditMessage(
        audit({ action: "erasure.create", boardId: null, detail: { erasure_id: erasureId } }),
      ),
      definitionMessage({
        type: "erasure",
        erasureId,
        userId: body.user_id,
        requestedAt: Date.now(),
        doneAt: null,
        rounds: 0,
      }),
    ]);
    return { erasure_id: erasureId };
  });

  addRoute(app, routes.getErasure, async ({ params: { erasure_id } }): Promise<Erasure> => {
    const stored = await readErasure(stores.ledger, erasure_id);
    const known = stored ?? (await directory.findErasure(erasure_id));
    if (!known) {
      throw new Problem("not_found", "No erasure has this id. Use the one that its POST returned.");
    }

    // Only MySQL can say "done": one restored from a backup holds the player until it catches up.
    return erasureJson({ ...known, erasureId: erasure_id, doneAt: stored?.doneAt ?? null });
  });

  addRoute(app, routes.listErasures, async ({ query: { cursor, limit } }) => {
    const after = cursor === undefined ? NEWEST : decodeCursor(placeSchema, cursor);
    const rows = await readErasures(stores.ledger, after, limit + 1);
    return pageOf(rows, limit, erasureJson, (row) => [row.requestedAt, row.erasureId]);
  });
}
