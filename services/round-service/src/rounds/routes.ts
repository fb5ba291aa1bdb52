import { decodeCursor, pageOf, roleAllows, routes } from "@laurel/shared/contracts";
import { addRoute, cacheControl } from "@laurel/shared/http";
import { findBoard, findRound, type Ledger } from "@laurel/shared/ledger";
import type { BoardDefinition } from "@laurel/shared/log";
import type { FastifyInstance } from "fastify";
import { z } from "zod";
import { withActors } from "../access/actors.ts";
import { roundChange } from "../access/changes.ts";
import type { Alarm } from "../alarm.ts";
import { requireBoard } from "../boards/board-changes.ts";
import type { DefinitionWriter } from "../definitions/writer.ts";
import { timePosition } from "../lists.ts";
import { waitForPlacing } from "./league-rounds.ts";
import {
  describeRevisions,
  publishedRevisions,
  withinLimit,
  withoutBanDetails,
} from "./revisions.ts";
import { cancelRound, closeRound, moveRound, putRound, requireRound } from "./round-changes.ts";
import { roundJson } from "./round-json.ts";
import { listRounds } from "./round-queries.ts";

export function addRoundReadRoutes(app: FastifyInstance, ledger: Ledger): void {
  async function boardFor(
    id: string,
    admit: (isPublic: boolean) => void,
  ): Promise<BoardDefinition> {
    const board = await findBoard(ledger, id);
    admit(board?.visibility === "public");
    return requireBoard(board, id);
  }

  addRoute(app, routes.listRounds, async ({ params, query, caller, reply, admit }) => {
    const board = await boardFor(params.board_id, admit);
    const { status, limit, cursor } = query;
    const after = cursor ? decodeCursor(timePosition, cursor) : undefined;
    const rounds = await listRounds(ledger, board.incarnation, { status, after, limit: limit + 1 });

    if (caller.kind === "anonymous") reply.header("cache-control", cacheControl(caller, 1));
    return pageOf(
      rounds,
      limit,
      (stored) => roundJson({ ...stored, board }, caller),
      ({ round }) => [round.startsAt, round.key],
    );
  });

  addRoute(app, routes.getRound, async ({ params, caller, reply, admit }) => {
    const board = await boardFor(params.board_id, admit);
    const found = await findRound(ledger, board.incarnation, params.round_id);

    if (caller.kind === "anonymous") reply.header("cache-control", cacheControl(caller, 1));
    return roundJson({ ...requireRound(found, params.round_id), board }, caller);
  });

  addRoute(
    app,
    routes.listRevisions,
    async ({ params, query: { limit, cursor }, admit, caller }) => {
      const below = cursor ? decodeCursor(z.int(), cursor) : Infinity;
      const { incarnation } = await boardFor(params.board_id, admit);
      const found = await findRound(ledger, incarnation, params.round_id);

      const stored = requireRound(found, params.round_id);
      const published = await publishedRevisions(ledger, stored);
      const rest = published.filter(({ revision }) => revision < below).reverse();
      const page = pageOf(
        rest,
        limit,
        (item) => item,
        ({ revision }) => revision,
      );

      const described = await describeRevisions(ledger, stored, published, page.items);
      const mayModerate = caller.kind === "key" && roleAllows(caller.role, "moderator");
      const allowed = described.map((each) => withinLimit(each, caller.boards));
      const items = mayModerate ? allowed : allowed.map(withoutBanDetails);
      return { ...page, items: await withActors(ledger, stored.round.key, items) };
    },
  );
}

export function addRoundWriteRoutes(
  app: FastifyInstance,
  ledger: Ledger,
  writer: DefinitionWriter,
  timekeeper: Alarm,
): void {
  addRoute(app, routes.putRound, async ({ params, body, reply, audit }) => {
    const { stored, isNew } = await writer.write(
      (write) => putRound(write, params, body),
      (made) => audit(roundChange("round.create", roundJson(made.stored))),
    );
    timekeeper.ring();
    if (isNew) await waitForPlacing(ledger, stored.round);

    reply.code(isNew ? 201 : 200);
    return roundJson(stored);
  });

  addRoute(app, routes.moveRound, async ({ params, body, audit }) => {
    const moved = await writer.write(
      async (write) => roundJson(await moveRound(write, params, body)),
      (round) => audit(roundChange("round.update", round)),
    );
    timekeeper.ring();
    return moved;
  });

  addRoute(app, routes.cancelRound, async ({ params, audit }) => {
    const { board_id: boardId, round_id } = params;
    await writer.write(
      (write) => cancelRound(write, params),
      () => audit({ action: "round.cancel", boardId, detail: { round_id } }),
    );
  });

  addRoute(app, routes.closeRound, async ({ params, body, audit }) => {
    const endsAt = body.ends_at ?? undefined;
    return writer.write(
      async (write) => roundJson(await closeRound(write, params, endsAt)),
      (round) => audit(roundChange("round.close", round)),
    );
  });
}
