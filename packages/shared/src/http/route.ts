import type { Readable } from "node:stream";
import type { FastifyInstance, FastifyReply, FastifyRequest, onRequestHookHandler } from "fastify";
import { z } from "zod";
import { parseInput, Problem, type Route } from "../contracts/index.ts";
import { auditRecord, type AuditRecord, type Change } from "../log/audit.ts";
import { hasLapsed, refusal, unauthorized, type Caller } from "./access.ts";
import { afterAnswer } from "./after-answer.ts";
import { BoardGuard } from "./board-limit.ts";
import { NO_STORE } from "./errors.ts";
import type { Gate } from "./gate.ts";
import { LoadGuard, tooMany } from "./load-guard.ts";
import { observeAnswer } from "./metrics.ts";
import type { RequestQueue } from "./request-queue.ts";

export const MAX_BODY_BYTES = 1024 * 1024;

const SMALL_BODY_BYTES = 4096;
const ASSUMED_CHUNKED_BYTES = 256 * 1024;
const RECHECK_KEY_MS = 500;

// Two budgets, so that players' slow uploads cannot crowd out the game's servers.
const bodiesWithKeys = new LoadGuard("large requests", 64 * MAX_BODY_BYTES);
const bodiesWithoutKeys = new LoadGuard("large lookups", 32 * MAX_BODY_BYTES);

const noQuery = z.compile(z.strictObject({}));

type Parsed<Schema> = Schema extends z.ZodType ? z.output<Schema> : undefined;

/** What a handler is given. */
export interface Call<R extends Route> {
  params: Parsed<R["params"]>;
  query: Parsed<R["query"]>;
  body: Parsed<R["body"]>;
  caller: Caller;
  request: FastifyRequest;
  reply: FastifyReply;
  /**
   * A handler of a `board` route calls this before it answers. Until it has, a caller with no
   * credentials gets 401 in place of any 404 or 409, and so cannot tell which boards exist.
   */
  admit(isPublic: boolean): void;
  /** Makes the audit log's entry for a change, which the handler then writes with that change. */
  audit(change: Change): AuditRecord;
}

/** JSON, ready bytes or text (set their content type), a stream, or `reply` once it is sent. */
type Answer<R extends Route> = Parsed<R["answer"]> | Buffer | string | Readable | FastifyReply;

type Handler<R extends Route> = (call: Call<R>) => Answer<R> | void | Promise<Answer<R> | void>;

type IdentifiedRequest = FastifyRequest & { caller: Caller };

/**
 * Serves a route of the contract. The handler sees only allowed callers and valid input.
 * `checkRoom` may refuse an allowed caller before the body is read, which costs far less.
 */
export function addRoute<R extends Route>(
  app: FastifyInstance,
  route: R,
  handler: Handler<R>,
  checkRoom?: () => void,
): void {
  const gate = app.getDecorator<Gate>("gate");
  gate.requireKeys();
  const guard = new BoardGuard(route);

  // Compiled schemas accept valid input in about half the time.
  const compiled = {
    ...route,
    params: route.params && z.compile(route.params),
    query: route.query && z.compile(route.query),
    body: route.body && z.compile(route.body),
  };

  app.route({
    method: route.method,
    url: route.path.replace(/\{(\w+)\}/g, ":$1"),
    bodyLimit: route.maxBodyBytes,
    // A HEAD would start a stream or an export that nobody reads.
    exposeHeadRoute: route.answer !== undefined,
    onRequest: [
      waitForTurn(gate, app.getDecorator("queue"), route),
      checkCaller(gate, guard, route, checkRoom),
    ],
    onResponse: (_request, reply, done) => {
      observeAnswer(route.method, route.path, reply.statusCode, reply.elapsedTime);
      done();
    },
    handler: (request, reply) =>
      answer(compiled, guard, handler, request as IdentifiedRequest, reply),
  });
}

/**
 * The rate comes first, so that a caller who is over theirs cannot fill the queue. A token comes after,
 * since checking it would cost a refusal half as much again.
 */
function waitForTurn(gate: Gate, queue: RequestQueue, route: Route): onRequestHookHandler {
  const isCostlyRead = (route.access === "board" || route.access === "player") && !route.neverShed;

  return (request, reply, done) => {
    gate.holdToRate(request.raw);

    if (!isCostlyRead) queue.add(done);
    // It is behind another on its connection. Counting it would let one client fake an overload.
    else if (!reply.raw.socket) done();
    else queue.addCostly(done, () => done(tooMany("reads")));
  };
}

/** Runs before the body is read, so that a stranger cannot make the server hold one. */
function checkCaller(
  gate: Gate,
  guard: BoardGuard,
  route: Route,
  checkRoom?: () => void,
): onRequestHookHandler {
  // An event stream ends by itself, and cleanly, when its key lapses.
  const isDownload = !route.answer && route.media?.includes("text/event-stream") === false;

  return (request, reply, done) => {
    const proceed = (caller: Caller): void => {
      const { user_id } = request.params as { user_id?: string };
      const problem = refusal(caller, route.access, user_id);
      if (problem) throw problem;
      guard.checkPath(caller, request);
      checkRoom?.();

      (request as IdentifiedRequest).caller = caller;
      if (route.method !== "GET") reserveBody(route, request as IdentifiedRequest, reply);
      if (isDownload) cutOffWhenLapsed(caller, reply);
      done();
    };

    const caller = gate.identify(request.raw);
    if (caller instanceof Promise) caller.then(proceed).catch(done);
    else proceed(caller);
  };
}

/** Cutting the connection keeps part of a download from looking like all of it. */
function cutOffWhenLapsed(caller: Caller, reply: FastifyReply): void {
  const timer = setInterval(() => hasLapsed(caller) && reply.raw.destroy(), RECHECK_KEY_MS);
  afterAnswer(reply, () => clearInterval(timer));
}

function reserveBody(route: Route, request: IdentifiedRequest, reply: FastifyReply): void {
  const { headers, caller } = request;
  const isChunked = headers["transfer-encoding"] !== undefined;
  const stated = isChunked ? ASSUMED_CHUNKED_BYTES : Number(headers["content-length"]);
  if (!(stated > SMALL_BODY_BYTES)) return;

  const bytes = Math.min(stated, route.maxBodyBytes ?? MAX_BODY_BYTES);
  const budget = caller.kind === "key" ? bodiesWithKeys : bodiesWithoutKeys;

  budget.enter(bytes);
  afterAnswer(reply, () => budget.leave(bytes));
}

function answer<R extends Route>(
  route: R,
  guard: BoardGuard,
  handler: Handler<R>,
  request: IdentifiedRequest,
  reply: FastifyReply,
): unknown {
  const call = {
    params: route.params && parseInput(route.params, request.params),
    query: parseInput(route.query ?? noQuery, request.query),
    body: route.body && parseInput(route.body, request.body === undefined ? {} : request.body),
    caller: request.caller,
    request,
    reply,
    admit: admitAnyone,
    audit: (change: Change) => auditBy(request.caller, change),
  } as unknown as Call<R>;
  guard.checkInput(call.caller, request);

  reply.code(route.statuses?.[0] ?? 200).header("cache-control", NO_STORE);
  if (call.caller.kind === "anonymous") return answerStranger(handler, call);

  return handler(call) ?? Promise.resolve();
}

function admitAnyone(): void {}

function auditBy(caller: Caller, change: Change): AuditRecord {
  if (caller.kind !== "key") throw new Error(`${change.action} was reached without a key`);
  return auditRecord(caller.actor, change);
}

async function answerStranger<R extends Route>(
  handler: Handler<R>,
  call: Call<R>,
): Promise<unknown> {
  if ((call.query as { after?: string }).after !== undefined) throw unauthorized("board");

  let isAdmitted = false;
  call.admit = (isPublic) => {
    if (!isPublic) throw unauthorized("board");
    isAdmitted = true;
  };

  // Keeps a CDN from giving this answer to a caller who would have been shown more.
  const varies = call.reply.getHeader("vary");
  call.reply.header("vary", varies ? `${varies}, Authorization` : "Authorization");

  try {
    const result = await handler(call);
    if (!isAdmitted) throw unauthorized("board");
    return result;
  } catch (error) {
    const wouldTell = error instanceof Problem && (error.status === 404 || error.status === 409);
    throw wouldTell && !isAdmitted ? unauthorized("board") : error;
  }
}
