import { randomUUID } from "node:crypto";
import { formatTime, routes, type Erasure } from "@laurel/shared/contracts";
import { addRoute, Problem } from "@laurel/shared/http";
import type { Sql } from "@laurel/shared/ledger";
import { auditMessage, definitionMessage, type Log } from "@laurel/shared/log";
import type { FastifyInstance } from "fastify";
import type { Directory } from "../definitions/directory.ts";
import { readErasure } from "./store.ts";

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
    const doneAt = stored?.doneAt ?? null;
    return {
      erasure_id,
      status: doneAt === null ? "pending" : "done",
      requested_at: formatTime(known.requestedAt),
      done_at: doneAt === null ? null : formatTime(doneAt),
      rounds: known.rounds,
    };
  });
}
