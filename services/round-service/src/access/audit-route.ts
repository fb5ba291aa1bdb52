import {
  decodeCursor,
  formatTime,
  pageOf,
  routes,
  type AuditEntry,
  type BoardLimit,
} from "@laurel/shared/contracts";
import { addRoute } from "@laurel/shared/http";
import type { Sql } from "@laurel/shared/ledger";
import type { AuditRecord } from "@laurel/shared/log";
import type { FastifyInstance } from "fastify";
import { z } from "zod";
import type { Follower } from "../definitions/follower.ts";
import { listEntries } from "./audit-store.ts";
import { detailWithin } from "./changes.ts";

const entryIdSchema = z.string().regex(/^[0-9a-f]{32}$/);

function entryJson(record: AuditRecord, boards: BoardLimit): AuditEntry {
  const { userIds } = record;
  const detail = detailWithin(boards, record.detail);

  return {
    entry_id: record.entryId,
    at: formatTime(record.at),
    actor: { key_id: record.keyId, name: record.keyName },
    action: record.action,
    board_id: record.boardId,
    detail: userIds.length > 0 ? { ...detail, user_ids: userIds } : detail,
  };
}

export function addAuditRoute(
  app: FastifyInstance,
  ledger: Sql,
  entries: Follower<AuditRecord>,
): void {
  addRoute(app, routes.listAuditLog, async ({ query, caller: { boards } }) => {
    const { board_id: boardId, actor, limit, cursor } = query;
    const beforeId = cursor ? decodeCursor(entryIdSchema, cursor) : undefined;

    // A list that lacks the latest changes would look complete, so it is refused instead.
    await entries.catchUp();
    const rows = await listEntries(ledger, { boards, boardId, actor, beforeId, limit: limit + 1 });
    return pageOf(
      rows,
      limit,
      (row) => entryJson(row, boards),
      ({ entryId }) => entryId,
    );
  });
}
