import { formatTime, routes } from "@laurel/shared/contracts";
import { addRoute, type KeyHolder } from "@laurel/shared/http";
import type { FastifyInstance } from "fastify";

/** It asks no store, so that the console can sign in during an outage. */
export function addOwnKeyRoute(app: FastifyInstance): void {
  addRoute(app, routes.getOwnKey, ({ caller }) => {
    const { actor, role, boards, expiresAt } = caller as KeyHolder;
    const expires_at = expiresAt === null ? null : formatTime(expiresAt);
    return { ...actor, role, boards: boards && [...boards], expires_at };
  });
}
