import { Readable } from "node:stream";
import {
  guardCell,
  LEAGUE_FIELDS,
  routes,
  type EntryField,
  type ExportQuery,
} from "@laurel/shared/contracts";
import { addRoute, afterAnswer, LoadGuard } from "@laurel/shared/http";
import { stringify } from "csv-stringify/sync";
import type { FastifyInstance } from "fastify";
import type { Profiles } from "../read/profiles.ts";
import type { EntryPage } from "../read/reader.ts";
import { openRound } from "../rounds/open-round.ts";
import type { RoundView } from "../rounds/round-view.ts";
import { startAfter } from "./cursors.ts";
import { askedOfList, readDetails } from "./details.ts";
import type { Sources } from "./entries.ts";
import { entriesJson, wants, type Fields } from "./json.ts";
import { tiersOf } from "./places.ts";

const PAGE_ENTRIES = 2000;
const exports = new LoadGuard("exports", 8);

export function addExportRoute(app: FastifyInstance, { rounds, profiles }: Sources): void {
  addRoute(app, routes.exportEntries, async (call) => {
    const { reply, query } = call;
    const { followed, view: opened } = await openRound(rounds, call);
    if (reply.raw.closed) return;

    exports.enter();
    afterAnswer(reply, () => exports.leave());

    // A failure on the first page can still be a problem document. A later one cuts the connection,
    // so that part of an export never looks like all of it.
    const [view, first] = await followed.read(opened, (reader) =>
      reader.page({ offset: 0 }, PAGE_ENTRIES),
    );
    const { boardId, roundId } = view.round;
    reply.type(query.format === "csv" ? "text/csv; charset=utf-8" : "application/x-ndjson");
    reply.header(
      "content-disposition",
      `attachment; filename="${boardId}-${roundId}.${query.format}"`,
    );

    return Readable.from(exportText(view, first, profiles, query), { objectMode: false });
  });
}

async function* exportText(
  view: RoundView,
  first: EntryPage,
  profiles: Profiles,
  query: ExportQuery,
): AsyncGenerator<string> {
  const columns = query.format === "csv" ? columnsOf(view, query.fields) : undefined;
  const fields = columns ?? query.fields;
  const asked = { ...askedOfList(view, fields, true), ofLeague: LEAGUE_FIELDS };
  if (columns) yield stringify([columns]);

  for (let page = first; page.entries.length > 0;) {
    const lines = entriesJson(view, page, await readDetails(view, page, asked, profiles), fields);
    yield columns ? csvOf(columns, lines) : `${lines.join("\n")}\n`;

    page = await view.reader.page(startAfter(view, page.entries.at(-1)!), PAGE_ENTRIES);
  }
}

/** What is JSON in a cell, or costs a further read, is in CSV only when it is asked for. */
function columnsOf(view: RoundView, fields: Fields): EntryField[] {
  const columns: (EntryField | false)[] = [
    "rank",
    "user_id",
    "score",
    view.round.rules.subscoreOrder !== null && "subscore",
    "finished_at",
    tiersOf(view).length > 0 && "tier",
    ...(view.round.rules.league ? LEAGUE_FIELDS : []),
    fields !== undefined && "profile",
    fields !== undefined && "attributes",
    fields !== undefined && view.round.rules.segments.length > 0 && "segments",
    fields !== undefined && "previous_rank",
  ];
  return columns.filter(
    (column): column is EntryField => column !== false && wants(fields, column),
  );
}

function csvOf(columns: EntryField[], lines: string[]): string {
  const entries = JSON.parse(`[${lines.join(",")}]`) as Record<string, unknown>[];
  // Readers trim cells that are not quoted.
  return stringify(entries, { columns, cast: { string: guardCell }, quoted_match: /^\s|\s$/ });
}
