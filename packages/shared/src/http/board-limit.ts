// The one place where a key or a token is held to its boards. The fields that name a board are
// found in a route's schemas, so a new route or field is covered without asking to be.
import type { FastifyRequest } from "fastify";
import { z } from "zod";
import { isWithin, Problem, type Route } from "../contracts/index.ts";
import type { Caller } from "./access.ts";

type JsonSchema = z.core.JSONSchema.JSONSchema;

/** The way from a request to a field. Null stands for each item of a list. */
type FieldPath = (string | null)[];

/** Throws the 403. Null stands for something that belongs to no one board. */
export function checkBoard(caller: Caller, boardId: string | null): void {
  if (isWithin(caller.boards, boardId)) return;

  // The other board is not named, since the caller may have learnt of it only from this.
  const holder = caller.kind === "key" ? "key" : "token";
  const limit = caller.boards?.join(", ") || "no boards";
  const concern = boardId === null || boardId === "*" ? "all boards" : "another board";
  throw new Problem(
    "forbidden",
    `This ${holder} is limited to ${limit}, and this concerns ${concern}.`,
  );
}

/** Holds the callers of one route to their boards. Those with no limit cost it nothing. */
export class BoardGuard {
  private found: FieldPath[] | undefined;

  constructor(private readonly route: Route) {}

  /** Refuses what can be refused before the query and the body are read. */
  checkPath(caller: Caller, request: FastifyRequest): void {
    if (caller.boards === null) return;

    const { board_id: boardId } = request.params as { board_id?: string };
    if (boardId !== undefined) checkBoard(caller, boardId);
    else if (this.fields.length === 0) this.checkNoBoard(caller);
  }

  /** The request must have passed the route's schemas. */
  checkInput(caller: Caller, request: FastifyRequest): void {
    if (caller.boards === null) return;

    const named = new Set<string>();
    for (const path of this.fields) collect(request, path, 0, named);

    for (const boardId of named) checkBoard(caller, boardId);
    if (named.size === 0) this.checkNoBoard(caller);
  }

  private checkNoBoard(caller: Caller): void {
    if (!this.route.withoutBoard) checkBoard(caller, null);
  }

  private get fields(): FieldPath[] {
    return (this.found ??= (["params", "query", "body"] as const).flatMap((part) => {
      const schema = this.route[part];
      if (!schema) return [];

      const root = z.toJSONSchema(schema, { io: "input", unrepresentable: "any" });
      return boardFields(root, [part], root.$defs ?? {});
    }));
  }
}

/** Only declared fields count, so an attribute that happens to be called `board_id` does not. */
function boardFields(
  schema: JsonSchema,
  path: FieldPath,
  definitions: Record<string, JsonSchema>,
): FieldPath[] {
  if (path.at(-1) === "board_id") return [path];

  const { $ref, properties = {}, items, anyOf = [], oneOf = [], allOf = [] } = schema;
  const within = (inner: unknown, ...steps: FieldPath): FieldPath[] =>
    inner ? boardFields(inner as JsonSchema, [...path, ...steps], definitions) : [];

  return [
    ...within($ref && definitions[$ref.replace("#/$defs/", "")]),
    ...[...anyOf, ...oneOf, ...allOf].flatMap((choice) => within(choice)),
    ...Object.entries(properties).flatMap(([name, field]) =>
      (field as JsonSchema).readOnly ? [] : within(field, name),
    ),
    ...within(items, null),
  ];
}

function collect(value: unknown, path: FieldPath, depth: number, found: Set<string>): void {
  const step = path[depth];

  if (step === undefined) {
    if (typeof value === "string") found.add(value);
  } else if (step === null) {
    if (Array.isArray(value)) for (const item of value) collect(item, path, depth + 1, found);
  } else if (value) {
    collect((value as Record<string, unknown>)[step], path, depth + 1, found);
  }
}
