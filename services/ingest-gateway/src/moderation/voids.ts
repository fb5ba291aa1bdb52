// A gateway follows voids in the log, for their scores' sake, and so answers for them from memory.
import { randomUUID } from "node:crypto";
import { derivedBoard } from "@laurel/shared/checks";
import {
  decodeCursor,
  formatTime,
  invalidField,
  pageOf,
  routes,
  type Void,
  type VoidFields,
} from "@laurel/shared/contracts";
import { addRoute, checkBoard, Problem, type KeyHolder } from "@laurel/shared/http";
import {
  auditMessage,
  changeIdOf,
  definitionMessage,
  RecordTooLarge,
  type BoardDefinition,
  type Change,
  type Log,
  type VoidDefinition,
} from "@laurel/shared/log";
import { compareBytes } from "@laurel/shared/ranking";
import type { FastifyInstance } from "fastify";
import { z } from "zod";
import type { Directory } from "../definitions/directory.ts";
import { CLOCK_SKEW_MS } from "./ban-terms.ts";

const placeSchema = z.tuple([z.int(), z.string()]);
type Place = z.output<typeof placeSchema>;

export function addVoidRoutes(app: FastifyInstance, directory: Directory, log: Log): void {
  addRoute(app, routes.postVoid, async ({ body, caller, audit }) => {
    const { definition: board } = await directory.findBoard(body.board_id);
    const request = { ...newVoid(board, body, Date.now()), actor: (caller as KeyHolder).actor };

    const known = await directory.findVoid(request.voidId);
    // A dry run of another board gives way too, so the caller must be allowed there.
    if (known) checkBoard(caller, known.boardId);
    if (known && !known.isDryRun) return { ...voidJson(known), repeated: true };

    const entry = request.isDryRun ? [] : [auditMessage(audit(changeOf(request)))];
    await log.append([...entry, definitionMessage(request)]).catch(refuseIfTooLarge);

    // Another request with this id may have reached the log first.
    const standing = (await directory.findVoid(request.voidId)) ?? request;
    checkBoard(caller, standing.boardId);
    return { ...voidJson(standing), repeated: standing.requestId !== request.requestId };
  });

  addRoute(app, routes.getVoid, async ({ params, caller }) => {
    const known = await directory.findVoid(params.void_id);
    if (!known) {
      const cure = "GET /v1/moderation/voids?board_id= lists those of a board.";
      throw new Problem("not_found", `No void has this id. ${cure}`);
    }

    checkBoard(caller, known.boardId);
    return voidJson(known);
  });

  addRoute(app, routes.listVoids, async ({ query: { board_id, cursor, limit } }) => {
    const after = cursor === undefined ? undefined : decodeCursor(placeSchema, cursor);
    const { voids } = await directory.findBoard(board_id);

    const listed = [...voids.byId.values()]
      .filter((each) => !each.isDryRun && (!after || newestFirst(after, placeOf(each)) < 0))
      .sort((a, b) => newestFirst(placeOf(a), placeOf(b)));

    return pageOf(listed, limit, voidJson, placeOf);
  });
}

function newVoid(board: BoardDefinition, given: VoidFields, nowMs: number): VoidDefinition {
  const { incarnation, boardId } = board;
  const { from, to, where, user_ids } = given;
  if (to > nowMs + CLOCK_SKEW_MS) {
    throw invalidField("to", `must not lie ahead; it is now ${formatTime(nowMs)}`);
  }
  if (board.source) throw derivedBoard(boardId);

  const userIds = user_ids ? [...new Set(user_ids)] : null;
  return {
    type: "void",
    voidId: given.id ?? randomUUID(),
    requestId: randomUUID(),
    incarnation,
    boardId,
    reason: given.reason,
    filter: { from, to, where: Object.entries(where ?? {}), userIds },
    isDryRun: given.dry_run ?? false,
    at: nowMs,
    outcome: null,
  };
}

function refuseIfTooLarge(error: unknown): never {
  if (!(error instanceof RecordTooLarge)) throw error;

  const cure = "Spread its user_ids over several voids, each with an id of its own.";
  throw new Problem("too_large", `This void is too large for Kafka. Nothing was changed. ${cure}`);
}

function changeOf(request: VoidDefinition): Change {
  const { id, reason, from, to, where, user_ids } = voidJson(request);
  return {
    action: "void.create",
    boardId: request.boardId,
    detail: { id, reason, from, to, where },
    userIds: user_ids ?? [],
    changeId: changeIdOf("void", id),
  };
}

function voidJson({ filter, outcome, ...request }: VoidDefinition): Void {
  return {
    id: request.voidId,
    board_id: request.boardId,
    reason: request.reason,
    from: formatTime(filter.from),
    to: formatTime(filter.to),
    where: filter.where.length > 0 ? Object.fromEntries(filter.where) : null,
    user_ids: filter.userIds,
    dry_run: request.isDryRun,
    status: outcome?.status ?? "pending",
    requested_at: formatTime(request.at),
    actor: request.actor,
    done_at: outcome && formatTime(outcome.at),
    rounds: outcome?.rounds ?? 0,
    players: outcome?.players ?? 0,
    scores: outcome?.scores ?? 0,
    skipped_rounds: outcome?.skippedRoundIds ?? [],
  };
}

function placeOf({ at, voidId }: VoidDefinition): Place {
  return [at, voidId];
}

function newestFirst([atA, idA]: Place, [atB, idB]: Place): number {
  return atB - atA || compareBytes(idA, idB);
}
