import {
  auditItemSchema,
  bucketSchema,
  cohortSchema,
  outlierSchema,
  participationItemSchema,
  routes,
  segmentSchema,
  type List,
  type ReportQuery,
} from "@laurel/shared/contracts";
import { addRoute, type Call } from "@laurel/shared/http";
import type { Sql } from "@laurel/shared/ledger";
import type { ServiceContext } from "@laurel/shared/runtime";
import { audit } from "./audit.ts";
import type { ReportDesk } from "./desk.ts";
import { distribution } from "./distribution.ts";
import { outliers } from "./outliers.ts";
import { readPage, readWhole, toCsv } from "./pages.ts";
import { participationByDay, participationByRound } from "./participation.ts";
import { retention } from "./retention.ts";
import type { Scope, Slice } from "./scope.ts";
import { inReadingOrder, segments } from "./segments.ts";
import { select } from "./selection.ts";

type ReportCall = Omit<Call<typeof routes.reportRetention>, "query"> & { query: ReportQuery };

interface Report<Item, Answer> {
  /** The header of its CSV. */
  columns: string[];
  read(scope: Scope, slice: Slice): Promise<Item[]>;
  finish(page: List<Item>): Answer;
  coversOpenRounds?: boolean;
}

const asItIs = <Item>(page: List<Item>): List<Item> => page;
const columnsOf = ({ shape }: { shape: object }): string[] => Object.keys(shape);

export function addReportRoutes(app: ServiceContext["app"], sql: Sql, desk: ReportDesk): void {
  async function answer<Item extends object, Answer extends List<Item>>(
    { params, query, request, reply }: ReportCall,
    report: Report<Item, Answer>,
  ): Promise<Answer | string> {
    const { selection, stored } = await select(sql, params.board_id, query);
    if (stored && !report.coversOpenRounds) await desk.requireResults(stored);

    const isWholeFile = query.format === "csv" && !("limit" in (request.query as object));
    const page = await desk.run(selection, (scope) =>
      (isWholeFile ? readWhole : readPage)((slice) => report.read(scope, slice), query),
    );
    if (query.format === "json") return report.finish(page);

    reply.type("text/csv; charset=utf-8");
    return toCsv(report.columns, report.finish(page).items);
  }

  addRoute(app, routes.reportParticipation, (call) => {
    const count = call.query.by === "day" ? participationByDay : participationByRound;
    return answer(call, {
      columns: columnsOf(participationItemSchema),
      read: (scope, slice) => count(scope, slice, call.query.first),
      finish: asItIs,
    });
  });

  addRoute(app, routes.reportDistribution, (call) => {
    let percentiles = {};
    return answer(call, {
      columns: columnsOf(bucketSchema),
      read: async (scope, { offset, limit }) => {
        const spread = await distribution(scope, call.query.buckets, call.query.extremes);
        percentiles = spread.percentiles;
        return spread.buckets.slice(offset, offset + limit);
      },
      finish: (page) => ({ ...page, percentiles }),
    });
  });

  addRoute(app, routes.reportSegments, (call) =>
    answer(call, {
      columns: columnsOf(segmentSchema).filter((column) => call.query.by || column !== "period"),
      read: (scope, slice) => segments(scope, call.query, slice),
      finish: (page) => ({ ...page, items: inReadingOrder(page.items) }),
    }),
  );

  addRoute(app, routes.reportRetention, (call) =>
    answer(call, { columns: columnsOf(cohortSchema), read: retention, finish: asItIs }),
  );

  addRoute(app, routes.reportOutliers, (call) =>
    answer(call, { columns: columnsOf(outlierSchema), read: outliers, finish: asItIs }),
  );

  addRoute(app, routes.reportAudit, (call) =>
    answer(call, {
      columns: columnsOf(auditItemSchema),
      read: (scope, slice) => audit(scope, call.query.user_id, slice),
      finish: asItIs,
      coversOpenRounds: true,
    }),
  );
}
