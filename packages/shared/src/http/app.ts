import cors from "@fastify/cors";
import fastify, { type FastifyInstance, type FastifyReply, type FastifyRequest } from "fastify";
import { Problem } from "../contracts/index.ts";
import type { Logger } from "../runtime/index.ts";
import { errorHandler, refuseConnection } from "./errors.ts";
import { Gate } from "./gate.ts";
import { parseJsonBody } from "./json-body.ts";
import { RequestQueue } from "./request-queue.ts";
import { MAX_BODY_BYTES } from "./route.ts";
import type { HttpSettings } from "./settings.ts";

const METHODS = ["GET", "HEAD", "PUT", "PATCH", "POST", "DELETE"];
const MAX_HEADER_BYTES = 16 * 1024;
const HEADERS_TIMEOUT_MS = 10_000;
const SILENT_CONNECTION_MS = 120_000;

/** An app with Laurel's limits, errors and callers, and no routes yet. */
export async function buildApp(settings: HttpSettings, logger: Logger): Promise<FastifyInstance> {
  const handleError = errorHandler(logger);
  const requestTimeout = Math.round(settings.LAUREL_REQUEST_TIMEOUT_SECONDS * 1000);

  const app = fastify({
    bodyLimit: MAX_BODY_BYTES,
    requestTimeout,
    connectionTimeout: SILENT_CONNECTION_MS,
    http: {
      maxHeaderSize: MAX_HEADER_BYTES,
      headersTimeout: Math.min(HEADERS_TIMEOUT_MS, requestTimeout),
      connectionsCheckingInterval: 1000,
    },
    // An id that is too long should reach its schema, which can say so.
    routerOptions: { maxParamLength: MAX_HEADER_BYTES },
    return503OnClosing: false,
    frameworkErrors: handleError,
    clientErrorHandler: refuseConnection,
  });
  app.server.maxConnections = settings.LAUREL_MAX_CONNECTIONS;

  const queue = new RequestQueue();
  app.server.on("connection", () => queue.noteConnection());

  app.decorate("queue", queue);
  app.decorate("gate", new Gate(settings));
  app.decorateRequest("caller", null);
  app.setErrorHandler(handleError);

  readBodiesAsJson(app);
  await allowOrigins(app, settings.LAUREL_CORS_ORIGINS);
  refuseUnknownRoutes(app);
  return app;
}

function refuseUnknownRoutes(app: FastifyInstance): void {
  function refusal({ method, url }: FastifyRequest, reply: FastifyReply): Problem {
    const allowed = METHODS.filter((other) => app.findRoute({ method: other, url }));
    // With the right method, it was the route itself that found nothing.
    if (allowed.length === 0 || allowed.includes(method)) {
      return new Problem("not_found", "There is nothing at this path. See /docs.");
    }

    const methods = allowed.join(", ");
    reply.header("allow", methods);
    return new Problem("method_not_allowed", `This path takes ${methods}, not ${method}.`);
  }

  // The handler alone would run only after the body had been read, whoever sent it.
  app.addHook("onRequest", (request, reply, done) => {
    done(request.is404 ? refusal(request, reply) : undefined);
  });
  app.setNotFoundHandler((request, reply) => {
    throw refusal(request, reply);
  });
}

/** Whatever the stated type: JSON is all there is, and a plain `curl -d` should work. */
function readBodiesAsJson(app: FastifyInstance): void {
  app.removeAllContentTypeParsers();

  for (const type of ["application/json", "*"]) {
    app.addContentTypeParser(type, { parseAs: "buffer" }, (_request, bytes: Buffer, done) => {
      let body: unknown;
      try {
        body = parseJsonBody(bytes);
      } catch (error) {
        return done(error as Error);
      }
      done(null, body);
    });
  }
}

async function allowOrigins(app: FastifyInstance, origins: string[]): Promise<void> {
  if (origins.length === 0) return;

  await app.register(cors, {
    origin: origins.includes("*") ? "*" : origins,
    methods: METHODS,
    allowedHeaders: ["Authorization", "Content-Type", "If-Match", "If-None-Match", "Last-Event-ID"],
    exposedHeaders: ["ETag", "Retry-After"],
    maxAge: 7200,
    strictPreflight: false,
  });
}
