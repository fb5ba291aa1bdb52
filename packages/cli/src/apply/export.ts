// Today's boards, as a file that `laurel apply` reads.
import type { Laurel } from "@laurel/client";
import { UserError } from "@laurel/shared/config";
import { withoutNulls } from "@laurel/shared/contracts";
import { Document, isScalar, visit } from "yaml";
import { printable, quotedList } from "../terminal/text.ts";
import { briefSettings } from "./brief.ts";
import type { Body } from "./file.ts";
import { sourcesFirst, webhookSettings } from "./plan.ts";
import { previewOf, readWebhooks, sourceIdOf, understood, type Present } from "./present.ts";

export interface ExportOptions {
  format: "yaml" | "json";
  webhooks?: boolean;
}

/** With no `boardIds`, every board that the key may see. */
export async function exportBoards(
  laurel: Laurel,
  boardIds: string[],
  options: ExportOptions,
): Promise<string> {
  const boards = new Map<string, Body>();
  for await (const board of laurel.boards.list({ limit: 1000 })) boards.set(board.board_id, board);

  const unknown = boardIds.filter((id) => !boards.has(id));
  if (unknown.length > 0) throw new UserError(`There is no board ${quotedList(unknown)}.`);

  const chosen = new Set(boardIds.length > 0 ? boardIds : boards.keys());
  for (const id of chosen) {
    // A key that is limited to a season is not shown its source, and is told so here.
    const sourceId = sourceIdOf(boards.get(id));
    if (sourceId && !boards.has(sourceId)) boards.set(sourceId, await laurel.boards.get(sourceId));
  }

  const webhooks = [...(options.webhooks ? await readWebhooks(laurel) : [])].filter(
    ([, { board_id }]) => boardIds.length === 0 || chosen.has(board_id as string),
  );
  return fileText({ boards, webhooks: new Map(webhooks) }, chosen, options.format);
}

export function fileText(
  { boards, webhooks }: Present,
  chosen: Set<string>,
  format: ExportOptions["format"],
): string {
  const briefBoards = sourcesFirst(boards)
    .filter(([id]) => chosen.has(id))
    .map(([id]) => [id, briefSettings(previewOf(boards, id)!)]);
  const briefWebhooks = [...webhooks].map(([id, webhook]) => {
    const settings = understood(`Webhook ${id}`, () => webhookSettings(webhook));
    return [id, { ...withoutNulls(settings), secret: `\${${secretVariableOf(id)}}` }];
  });

  const file = {
    boards: Object.fromEntries(briefBoards),
    ...(webhooks.size > 0 && { webhooks: Object.fromEntries(briefWebhooks) }),
  };
  const text = format === "json" ? JSON.stringify(file, null, 2) : yamlText(file);

  // The escapes of `printable` are those of JSON and YAML, so the values stay the same.
  return text.split("\n").map(printable).join("\n");
}

function secretVariableOf(webhookId: string): string {
  return `WEBHOOK_${webhookId.toUpperCase().replace(/\W/g, "_")}_SECRET`;
}

function yamlText(file: object): string {
  const document = new Document(file, { aliasDuplicateObjects: false });

  visit(document, {
    // Only there does YAML have escapes.
    Scalar(_, node) {
      if (printable(String(node.value)) !== String(node.value)) node.type = "QUOTE_DOUBLE";
    },
    Seq(_, node) {
      node.flow = node.items.every(isScalar);
    },
  });
  return document.toString({ lineWidth: 0, doubleQuotedAsJSON: true }).trimEnd();
}
