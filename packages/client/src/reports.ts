import { listAt, type ListOptions, type Paged } from "./paging.ts";
import { Resource } from "./resource.ts";
import { route } from "./transport.ts";
import type { List } from "./types/leaderboards.ts";
import type * as Report from "./types/reports.ts";
import type { Filters, With } from "./types/schemas.ts";
import type { Time, UserId } from "./types/scores.ts";

/** One round, or those with `from` < `ends_at` ≤ `to`. */
export interface ReportScope extends ListOptions {
  round_id?: string;
  from?: Time;
  to?: Time;
}

export interface ReportOptions {
  participation: With<Filters<"reportParticipationQuery">, ReportScope>;
  distribution: With<Filters<"reportDistributionQuery">, ReportScope>;
  segments: With<Filters<"reportSegmentsQuery">, ReportScope>;
  retention: With<Filters<"reportRetentionQuery">, ReportScope>;
  outliers: With<Filters<"reportOutliersQuery">, ReportScope>;
  audit: With<Filters<"reportAuditQuery">, ListOptions & { user_id: UserId }>;
}

export interface ReportPages {
  participation: List<Report.Participation>;
  distribution: Report.Distribution;
  segments: List<Report.Segment>;
  retention: List<Report.Cohort>;
  outliers: List<Report.Outlier>;
  audit: List<Report.AuditItem>;
}

export type ReportName = keyof ReportPages;

export class Reports extends Resource {
  get<Name extends ReportName>(
    boardId: string,
    name: Name,
    options: ReportOptions[Name],
  ): Paged<ReportPages[Name]> {
    return listAt(this.transport, route`/v1/reports/${boardId}/${name}`, options);
  }

  /** The same report as a CSV file. */
  csv<Name extends ReportName>(
    boardId: string,
    name: Name,
    options: ReportOptions[Name],
  ): Promise<Response> {
    const path = route`/v1/reports/${boardId}/${name}`;
    const query = { ...options, format: "csv" };
    return this.transport.stream({ path, query, signal: options.signal });
  }
}
