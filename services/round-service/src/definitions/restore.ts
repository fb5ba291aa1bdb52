// Takes definitions that MySQL lacks back from the log. The highest version wins.
import { findBoard, queueTasks, selectBoards, type Sql } from "@laurel/shared/ledger";
import type { BoardDefinition, Definition, RoundDefinition } from "@laurel/shared/log";
import { lockIncarnations, storeBoard } from "../boards/board-store.ts";
import { DELETE_DELAY_MS, lockRounds, storeRounds } from "../rounds/round-store.ts";
import { lockWebhook, storeWebhook } from "../webhooks/webhook-store.ts";
import { keepNewer, markPublished } from "./published-store.ts";

export async function restoreDefinitions(sql: Sql, definitions: Definition[]): Promise<void> {
  const boards = definitions.filter((definition) => definition.type === "board");
  const rounds = definitions.filter((definition) => definition.type === "round");
  const webhooks = definitions.filter((definition) => definition.type === "webhook");

  // Read first, so that on Vitess the rounds commit before the checkpoint, which is with the boards.
  const newerRounds = await keepNewer(sql, rounds);

  for (const board of await keepNewer(sql, boards)) await restoreBoard(sql, board);
  await restoreRounds(sql, newerRounds);

  for (const webhook of await keepNewer(sql, webhooks)) {
    const stored = await lockWebhook(sql, webhook.webhookId);
    if (stored && stored.version >= webhook.version) continue;

    await storeWebhook(sql, webhook, stored);
    await markPublished(sql, [webhook]);
  }
}

async function restoreBoard(sql: Sql, board: BoardDefinition): Promise<void> {
  // Another copy may have restored it, and gone further, since the versions were compared.
  const [stored] = await lockIncarnations(sql, [board.incarnation]);
  if (stored && stored.version >= board.version) return;

  for (const each of await settleClaim(sql, board)) {
    await storeBoard(sql, each);
    await markPublished(sql, [each]);
  }
}

/** Of two live boards with one id, the older was deleted, whether or not that has been read. */
async function settleClaim(sql: Sql, board: BoardDefinition): Promise<BoardDefinition[]> {
  const holder = board.deletedAt === null ? await findBoard(sql, board.boardId) : undefined;
  if (!holder || holder.incarnation === board.incarnation) return [board];

  if (holder.createdAt > board.createdAt) return [{ ...board, deletedAt: holder.createdAt }];
  return [{ ...holder, deletedAt: board.createdAt }, board];
}

async function restoreRounds(sql: Sql, rounds: RoundDefinition[]): Promise<void> {
  if (rounds.length === 0) return;

  // The share lock keeps a board from being deleted and emptied before these rounds are in.
  const incarnations = rounds.map((round) => round.incarnation);
  const boards = await selectBoards(sql, "incarnation IN (?) FOR SHARE", [incarnations]);
  const deleted = new Set(boards.filter((b) => b.deletedAt !== null).map((b) => b.incarnation));

  const orphans = rounds.filter((round) => deleted.has(round.incarnation)).map(({ key }) => key);
  await queueTasks(sql, "delete", orphans, DELETE_DELAY_MS);

  const kept = rounds.filter((round) => !deleted.has(round.incarnation));
  const stored = await lockRounds(
    sql,
    kept.map(({ key }) => key),
  );
  const changes = kept
    .map((after) => ({ before: stored.get(after.key), after }))
    .filter(({ before, after }) => after.version > (before?.version ?? 0));

  await storeRounds(sql, changes);
  // The database may still have one of these as held.
  const approved = changes.filter(({ after }) => after.approvals).map(({ after }) => after.key);
  await queueTasks(sql, "review", approved);
  await markPublished(
    sql,
    changes.map(({ after }) => after),
  );
}
