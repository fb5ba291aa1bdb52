// How the audit log describes a board, a round or a webhook that was saved.
import { isDeepStrictEqual } from "node:util";
import { isWithin, type BoardLimit, type Round } from "@laurel/shared/contracts";
import type { BoardDefinition, Change, WebhookDefinition } from "@laurel/shared/log";
import { boardJson } from "../boards/board-json.ts";
import { eventsOf } from "../webhooks/events.ts";

type Fields = Record<string, unknown>;

function changesBetween(before: Fields, after: Fields): Fields {
  const names = Object.keys({ ...before, ...after });
  const changed = names.filter((name) => !isDeepStrictEqual(before[name], after[name]));
  return Object.fromEntries(
    changed.map((name) => [name, { from: before[name] ?? null, to: after[name] ?? null }]),
  );
}

/** `before` is undefined for a new board. */
export function boardChange(before: BoardDefinition | undefined, after: BoardDefinition): Change {
  const { board_id: boardId, created_at, ...settings } = boardJson(after);
  if (!before) return { action: "board.create", boardId, detail: settings };

  const changes = changesBetween(boardJson(before), boardJson(after));
  return { action: "board.update", boardId, detail: { changes } };
}

export function roundChange(action: string, round: Round): Change {
  const { board_id: boardId, round_id, starts_at, ends_at, notify } = round;
  return { action, boardId, detail: { round_id, starts_at, ends_at, notify } };
}

/** A URL's path and query may be a secret, so only its host is told. */
function webhookFields(webhook: WebhookDefinition): Fields {
  const { webhookId, url } = webhook;
  return { webhook_id: webhookId, host: new URL(url).host, events: eventsOf(webhook) };
}

export function webhookChange(
  action: string,
  webhook: WebhookDefinition,
  before: WebhookDefinition = webhook,
): Change {
  const hasChanged = { url: before.url !== webhook.url, secret: before.secret !== webhook.secret };
  const changes = changesBetween(
    { ...webhookFields(before), board_id: before.boardId },
    { ...webhookFields(webhook), board_id: webhook.boardId },
  );

  const detail = {
    ...webhookFields(webhook),
    ...(hasChanged.url && { url_changed: true }),
    ...(hasChanged.secret && { secret_changed: true }),
    ...(Object.keys(changes).length > 0 && { changes }),
  };
  return { action, boardId: webhook.boardId, detail };
}

/** What a webhook was before it was moved here belongs to its old board. */
export function detailWithin(limit: BoardLimit, detail: Fields): Fields {
  const { changes, ...rest } = detail;
  const move = (changes as { board_id?: { from: string | null } } | undefined)?.board_id;
  return move && !isWithin(limit, move.from) ? rest : detail;
}
