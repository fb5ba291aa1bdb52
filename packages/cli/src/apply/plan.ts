// What must change for a Laurel to match a file. It does no I/O.
import { isDeepStrictEqual } from "node:util";
import { BoardPreview, checkWebhookFields, MAX_WEBHOOKS } from "@laurel/round-service/preview";
import {
  invalidField,
  parseInput,
  Problem,
  webhookRequest,
  type BoardWarning,
} from "@laurel/shared/contracts";
import { briefSettings } from "./brief.ts";
import { noting, VARIABLE, type BoardsFile, type Body } from "./file.ts";
import { previewOf, sourceIdOf, understood, type Present } from "./present.ts";

export interface Change {
  kind: "board" | "webhook";
  id: string;
  /** What to PUT. It may hold secrets, which `before` and `after` never do. */
  body: Body;
  /** Undefined for a new one. */
  before: Body | undefined;
  after: Body;
  warnings: BoardWarning[];
}

export interface Environment {
  variables: Record<string, string | undefined>;
  /** Laurel never gives a secret back, so only this sends one to a webhook that is otherwise the same. */
  sendsSecrets: boolean;
}

/** The changes in the order to make them in. Throws a list of the file's faults if it has any. */
export function planChanges(
  file: BoardsFile,
  present: Present,
  environment: Environment,
): Change[] {
  const changes = [...planBoards(file, present), ...planWebhooks(file, present, environment)];
  file.document.throwFaults();
  return changes;
}

function planBoards({ document, boards }: BoardsFile, present: Present): Change[] {
  const planned = new Map<string, BoardPreview>();
  const changes: Change[] = [];

  function plan(id: string, body: Body): void {
    const sourceId = sourceIdOf(body);
    const source = planned.get(sourceId!) ?? previewOf(present.boards, sourceId);
    if (sourceId !== undefined && !source) return checkMissingSource(boards.get(sourceId));

    const before = previewOf(present.boards, id);
    const after = before ? before.replacedBy(body, source) : BoardPreview.of(id, body, source);
    planned.set(id, after);
    if (isDeepStrictEqual(before?.settings, after.settings)) return;

    const shown = before ? after.settings : briefSettings(after);
    const { warnings } = after;
    changes.push({ kind: "board", id, body, before: before?.settings, after: shown, warnings });
  }

  for (const [id, body] of sourcesFirst(boards)) {
    noting(document, ["boards", id], () => plan(id, body));
  }
  return changes;
}

/** A source never has a source of its own, so two groups are a whole order. */
export function sourcesFirst(boards: Map<string, Body>): [string, Body][] {
  const isDerived = ([, body]: [string, Body]): number => Number(sourceIdOf(body) !== undefined);
  return [...boards].sort((a, b) => isDerived(a) - isDerived(b));
}

/** A plain board of the file is missing only if it was refused, which has been noted at its own line. */
function checkMissingSource(inFile: Body | undefined): void {
  if (!inFile) throw invalidField("source.board_id", "names no board of this file or of Laurel");
  if (inFile.source) throw invalidField("source.board_id", "names a board that is itself derived");
}

function planWebhooks(file: BoardsFile, present: Present, environment: Environment): Change[] {
  let room = MAX_WEBHOOKS - present.webhooks.size;

  return [...file.webhooks].flatMap(([id, given]) => {
    const change = noting(file.document, ["webhooks", id], () => {
      const current = present.webhooks.get(id);
      const change = planWebhook(id, given, current, environment);
      const boardId = given.board_id as string | null | undefined;

      const isOnBoard = !boardId || file.boards.has(boardId) || present.boards.has(boardId);
      if (change && !isOnBoard) {
        throw invalidField("board_id", "names no board of this file or of Laurel");
      }
      if (!boardId && present.isLimited) {
        throw invalidField("board_id", "is required, since the key is limited to some boards");
      }
      if (!current && --room < 0) {
        throw new Problem("conflict", `Laurel holds at most ${MAX_WEBHOOKS} webhooks`);
      }
      return change;
    });
    return change ?? [];
  });
}

function planWebhook(
  id: string,
  given: Body & { url: string; secret: string },
  current: Body | undefined,
  { variables, sendsSecrets }: Environment,
): Change | undefined {
  const url = expanded("url", given.url, variables);
  const before = current && understood(`Webhook ${id}`, () => webhookSettings(current));
  const after = webhookSettings({ ...given, url });
  if (isDeepStrictEqual(before, after) && !sendsSecrets) return undefined;

  const body = { ...given, url, secret: expanded("secret", given.secret, variables) };
  checkWebhookFields(parseInput(webhookRequest, body));

  // A URL from the environment may hold a token, as the one that it replaces may.
  const earlierUrl = before?.url === url ? given.url : "another URL";
  const shown = url === given.url ? before : before && { ...before, url: earlierUrl };
  return {
    kind: "webhook",
    id,
    body,
    before: shown,
    after: { ...after, url: given.url, secret: given.secret },
    warnings: [],
  };
}

/** All but its secret, with the defaults filled in. */
export function webhookSettings(webhook: Body): Body {
  const { secret, ...settings } = parseInput(webhookRequest, { ...webhook, secret: "unknown" });
  return settings;
}

/** Space around a value is dropped, since a secret store often adds a line break. */
function expanded(field: string, text: string, variables: Environment["variables"]): string {
  return text.replace(VARIABLE, (_, name: string) => {
    const value = Object.hasOwn(variables, name) && variables[name]?.trim();
    if (!value)
      throw invalidField(field, `needs the environment variable ${name}, which is not set`);
    return value;
  });
}
