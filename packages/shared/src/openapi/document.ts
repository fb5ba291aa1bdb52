import { STATUS_CODES } from "node:http";
import type { z } from "zod";
import {
  invalidField,
  Problem,
  PROBLEM_STATUS,
  problemSchema,
  roundInReviewEventSchema,
  roundSettledEventSchema,
  routesByTag,
  type Access,
  type ProblemCode,
  type ProblemDocument,
  type Route,
} from "../contracts/index.ts";
import { groupBy } from "../runtime/index.ts";
import { Components } from "./components.ts";

const CALLERS: Record<Access, string> = {
  admin: "Needs an admin key.",
  moderator: "Needs a moderator or admin key.",
  ingest: "Needs an ingest or admin key.",
  read: "Needs any key.",
  player: "Needs any key, or the token of the player in the path.",
  board: "Needs any key or a player token, unless the board is public.",
};

const ANY_ROUTE_PROBLEMS: ProblemCode[] = [
  "invalid_request",
  "unauthorized",
  "forbidden",
  "too_large",
  "rate_limited",
  "unavailable",
];

/** An answer that is not JSON. A generated client would drop one that had no schema. */
const TEXT = { type: "string" };

const RETRY_AFTER = {
  description: "Seconds to wait.",
  schema: { type: "integer", format: "int32" },
};

const ETAG = { description: "Changes with each change.", schema: TEXT };

const IF_MATCH = {
  name: "If-Match",
  in: "header",
  required: false,
  description: "An `ETag`. If it is out of date, nothing is changed.",
  schema: TEXT,
};

const SECURITY_SCHEMES = {
  key: { type: "http", scheme: "bearer", description: "A key with any role." },
  playerToken: {
    type: "http",
    scheme: "bearer",
    bearerFormat: "JWT",
    description:
      "A JWT whose `sub` is the player's user id. It must have `exp`, and `laurel_boards` limits it.",
  },
};

/** The whole API as OpenAPI 3.1, from the table of routes that the services validate with. */
export function openApiDocument(): object {
  const components = new Components();
  const paths: Record<string, Record<string, object>> = {};

  for (const [tag, routes] of Object.entries(routesByTag)) {
    for (const [operationId, route] of Object.entries(routes)) {
      const operation = { operationId, tags: [tag], ...describeRoute(route, components) };
      (paths[route.path] ??= {})[route.method.toLowerCase()] = operation;
    }
  }

  return {
    openapi: "3.1.0",
    info: {
      title: "Laurel",
      version: "1",
      description:
        "Exact leaderboards and score settlement. A request with an unknown field is refused, " +
        "and `null` means a field's default. Answers may gain fields and error codes.",
      license: { name: "MIT", identifier: "MIT" },
    },
    tags: Object.keys(routesByTag).map((name) => ({ name })),
    paths,
    webhooks: {
      "round.settled": describeWebhook(
        "Sent when a revision is to be paid",
        roundSettledEventSchema,
        components,
      ),
      "round.in_review": describeWebhook(
        "Sent when a revision is held for review",
        roundInReviewEventSchema,
        components,
      ),
    },
    components: { schemas: components.schemas, securitySchemes: SECURITY_SCHEMES },
  };
}

function describeRoute(route: Route, components: Components): object {
  return {
    summary: route.summary,
    description: CALLERS[route.access],
    security: securityOf(route.access),
    parameters: [
      ...parametersIn("path", route.params, components),
      ...parametersIn("query", route.query, components),
      ...(route.tagged && route.method !== "GET" ? [IF_MATCH] : []),
    ],
    requestBody: route.body && {
      required: !route.body.safeParse({}).success,
      content: { "application/json": { schema: components.describe(route.body) } },
    },
    responses: { ...answersOf(route, components), ...problemsOf(route, components) },
  };
}

function securityOf(access: Access): object[] {
  if (access === "board") return [{ key: [] }, { playerToken: [] }, {}];
  return access === "player" ? [{ key: [] }, { playerToken: [] }] : [{ key: [] }];
}

function parametersIn(
  place: "path" | "query",
  parameters: z.ZodObject | undefined,
  components: Components,
): object[] {
  return Object.entries<z.ZodType>(parameters?.shape ?? {}).map(([name, field]) => {
    const { description, ...schema } = components.describe(field);
    return { name, in: place, required: !field.safeParse(undefined).success, description, schema };
  });
}

function answersOf(route: Route, components: Components): object {
  const content = {
    ...(route.answer && { "application/json": { schema: components.describe(route.answer) } }),
    ...Object.fromEntries((route.media ?? []).map((type) => [type, { schema: TEXT }])),
  };

  return Object.fromEntries(
    (route.statuses ?? [200]).map((status) => {
      const isEmpty = status === 204 || status === 304;
      const headers = route.tagged && { ETag: ETAG };
      return [status, { description: STATUS_CODES[status], headers, ...(!isEmpty && { content }) }];
    }),
  );
}

function problemsOf(route: Route, components: Components): object {
  const codes = [...ANY_ROUTE_PROBLEMS, ...(route.problems ?? [])];
  const schema = components.describe(problemSchema);

  return Object.fromEntries(
    [...groupBy(codes, (code) => PROBLEM_STATUS[code])].map(([status, group]) => [
      status,
      {
        description: group.map((code) => `\`${code}\``).join(", "),
        headers: status === 429 || status === 503 ? { "Retry-After": RETRY_AFTER } : undefined,
        content: { "application/problem+json": { schema, example: exampleOf(group[0]!) } },
      },
    ]),
  );
}

function exampleOf(code: ProblemCode): ProblemDocument {
  if (code === "invalid_request") return invalidField("limit", "must be at most 1000").toJSON();
  return new Problem(code, "The cause and the cure, for people.").toJSON();
}

function describeWebhook(summary: string, event: z.ZodType, components: Components): object {
  const post = {
    tags: ["Webhooks"],
    summary,
    description: "Signed by the Standard Webhooks scheme. It may repeat or come out of order.",
    requestBody: {
      content: { "application/json": { schema: components.describe(event) } },
    },
    responses: { "2XX": { description: "Anything else is tried again." } },
  };
  return { post };
}
