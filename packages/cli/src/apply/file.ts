// The file that `laurel apply` reads. Its boards and webhooks are the API's own request bodies.
import {
  boardRequest,
  idSchema,
  parseInput,
  Problem,
  webhookRequest,
} from "@laurel/shared/contracts";
import { z } from "zod";
import { FileDocument, type Path } from "./document.ts";

export type Body = Record<string, unknown>;

export interface BoardsFile {
  document: FileDocument;
  boards: Map<string, Body>;
  webhooks: Map<string, Body & { url: string; secret: string }>;
}

/** As in `${PAYOUTS_SECRET}`. */
export const VARIABLE = /\$\{([A-Za-z_]\w*)\}/g;

/** Names that the file's author may use freely, as a home for YAML anchors. */
const OWN_NAME = /^x-/;

const SECRET_RULE = "must name an environment variable, as in ${PAYOUTS_SECRET}";

const webhookSchema = z.strictObject({
  ...webhookRequest.in.shape,
  url: z.string().describe("It may hold environment variables, as in ${PAYOUTS_URL}."),
  secret: z
    .string({ error: SECRET_RULE })
    .regex(new RegExp(`^${VARIABLE.source}$`), SECRET_RULE)
    .describe("The environment variable with the signing secret, as in ${PAYOUTS_SECRET}."),
});

function fileSchema(id: z.ZodString, board: z.ZodType, webhook: z.ZodType): z.ZodObject {
  const byId = (entry: z.ZodType): z.ZodType =>
    z.record(id, entry, { error: "must map each id to its settings" }).nullish();

  return z.strictObject(
    { $schema: z.string().optional(), boards: byId(board), webhooks: byId(webhook) },
    { error: 'the file must hold "boards" or "webhooks"' },
  );
}

/** For editors. */
export function fileJsonSchema(): object {
  const schema = fileSchema(idSchema, boardRequest.nullable(), webhookSchema);
  return {
    title: "Laurel's boards and webhooks",
    description: "The file that `laurel apply` reads.",
    ...z.toJSONSchema(schema, { target: "draft-7", io: "input", unrepresentable: "any" }),
    patternProperties: { [OWN_NAME.source]: { description: "A home for YAML anchors." } },
  };
}

/** Checks all that needs no server, and throws a list of the faults with their lines. */
export function parseBoardsFile(name: string, text: string): BoardsFile {
  const document = new FileDocument(name, text);
  const outline = fileSchema(z.string(), z.unknown(), z.unknown());
  noting(document, [], () => parseInput(outline, withoutOwnNames(document.value)));
  document.throwFaults();

  const boards = entriesOf(document, "boards", boardRequest);
  const webhooks = entriesOf(document, "webhooks", webhookSchema) as BoardsFile["webhooks"];
  document.throwFaults();
  return { document, boards, webhooks };
}

function withoutOwnNames(value: unknown): unknown {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).filter(([name]) => !OWN_NAME.test(name)));
}

function entriesOf(document: FileDocument, section: string, schema: z.ZodType): Map<string, Body> {
  const given = (document.value as Record<string, Record<string, Body | null>>)[section] ?? {};
  const entries = new Map(Object.entries(given).map(([id, body]) => [id, body ?? {}]));

  for (const [id, body] of entries) {
    noting(document, [section, id], () => parseInput(idSchema, id));
    noting(document, [section, id], () => parseInput(schema, body));
  }
  return entries;
}

/** Runs a check of the API's on the value at `path`. If that refuses, the file has the fault. */
export function noting<Result>(
  document: FileDocument,
  path: Path,
  check: () => Result,
): Result | undefined {
  try {
    return check();
  } catch (error) {
    if (!(error instanceof Problem)) throw error;

    for (const fault of error.errors ?? [{ path: "", message: error.message }]) {
      document.note([...path, ...fault.path.split(".").filter(Boolean)], fault.message);
    }
    return undefined;
  }
}
