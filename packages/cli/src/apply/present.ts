// The boards and webhooks that a running Laurel has now.
import { isLaurelError, type Laurel } from "@laurel/client";
import { BoardPreview } from "@laurel/round-service/preview";
import { UserError } from "@laurel/shared/config";
import { Problem } from "@laurel/shared/contracts";
import pMap from "p-map";
import { unlessMissing } from "../missing.ts";
import type { Body, BoardsFile } from "./file.ts";

export interface Present {
  /** Each as the API answered it. */
  boards: Map<string, Body>;
  webhooks: Map<string, Body>;
  /** The key may use only some boards. */
  isLimited?: boolean;
}

/** By board id. */
export type Etags = Map<string, string>;

const READS_AT_ONCE = 8;

export function sourceIdOf(board: Body | undefined): string | undefined {
  return (board?.source as { board_id: string } | null | undefined)?.board_id;
}

/** Each board is asked for by name, so that a key that may not have one is refused before any change. */
export async function readPresent(
  laurel: Laurel,
  file: BoardsFile,
): Promise<Present & { etags: Etags }> {
  const etags: Etags = new Map();
  const boards = new Map<string, Body>();
  const readBoards = (ids: (string | undefined)[]): Promise<unknown> =>
    pMap(
      new Set(ids),
      async (id) => {
        const found = id && !boards.has(id) && (await unlessMissing(laurel.boards.getTagged(id)));
        if (!found) return;

        boards.set(id, found.board);
        etags.set(id, found.etag);
      },
      { concurrency: READS_AT_ONCE },
    );

  await readBoards([
    ...file.boards.keys(),
    ...[...file.boards.values()].map(sourceIdOf),
    ...[...file.webhooks.values()].map(({ board_id }) => board_id as string | undefined),
  ]);
  await readBoards([...boards.values()].map(sourceIdOf));

  if (file.webhooks.size === 0) return { boards, etags, webhooks: new Map() };

  const isLimited = (await laurel.keys.own()).boards !== null;
  if (isLimited) await refuseOthersWebhooks(laurel, [...file.webhooks.keys()]);
  return { boards, etags, webhooks: await readWebhooks(laurel), isLimited };
}

/** Another game's webhook is missing from a limited key's list, and would be taken for a new one. */
async function refuseOthersWebhooks(laurel: Laurel, ids: string[]): Promise<void> {
  for (const id of ids) {
    await laurel.webhooks.get(id).catch((error: unknown) => {
      if (isLaurelError(error, "not_found")) return;
      if (!isLaurelError(error, "forbidden")) throw error;
      throw new UserError(`This key may not use webhook ${id}. Nothing was changed.`);
    });
  }
}

export async function readWebhooks(laurel: Laurel): Promise<Map<string, Body>> {
  const webhooks = new Map<string, Body>();
  for await (const webhook of laurel.webhooks.list({ limit: 1000 })) {
    webhooks.set(webhook.webhook_id, webhook);
  }
  return webhooks;
}

/** Undefined if there is no such board. */
export function previewOf(boards: Present["boards"], boardId?: string): BoardPreview | undefined {
  const board = boardId && boards.get(boardId);
  if (!board) return undefined;

  const source = previewOf(boards, sourceIdOf(board));
  return understood(`Board ${boardId}`, () => BoardPreview.of(boardId, board, source));
}

/** A setting that this command does not know would be reset by a PUT, unseen in the difference. */
export function understood<Result>(what: string, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    throw new UserError(
      `${what} has a setting that this laurel command cannot read (${error.message}). ` +
        "Use the command of the server's release.",
    );
  }
}
