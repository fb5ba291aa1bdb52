import { Boards } from "./boards.ts";
import { Keys } from "./keys.ts";
import { Leaderboard } from "./leaderboard.ts";
import { Moderation } from "./moderation.ts";
import { listAt, type ListOptions, type Paged } from "./paging.ts";
import { Players } from "./players.ts";
import { Reports } from "./reports.ts";
import { Rounds } from "./rounds.ts";
import { Scores } from "./scores.ts";
import { Transport, type Abortable, type ClientOptions } from "./transport.ts";
import type { AuditLogEntry } from "./types/access.ts";
import type { List } from "./types/leaderboards.ts";
import type { Health, Lag } from "./types/operations.ts";
import type { Filters } from "./types/schemas.ts";
import { Webhooks } from "./webhooks.ts";

export class Laurel {
  readonly boards: Boards;
  readonly rounds: Rounds;
  readonly scores: Scores;
  readonly players: Players;
  readonly moderation: Moderation;
  readonly webhooks: Webhooks;
  readonly reports: Reports;
  readonly keys: Keys;
  readonly #transport: Transport;

  constructor(options: ClientOptions) {
    this.#transport = new Transport(options);
    this.boards = new Boards(this.#transport);
    this.rounds = new Rounds(this.#transport);
    this.scores = new Scores(this.#transport);
    this.players = new Players(this.#transport);
    this.moderation = new Moderation(this.#transport);
    this.webhooks = new Webhooks(this.#transport);
    this.reports = new Reports(this.#transport);
    this.keys = new Keys(this.#transport);
  }

  /** `roundId` is a round's id, or `current`, `previous` or `last_settled`. */
  leaderboard(boardId: string, roundId = "current"): Leaderboard {
    return new Leaderboard(this.#transport, boardId, roundId);
  }

  /** Who changed what, newest first. */
  auditLog(options: ListOptions & Filters<"listAuditLogQuery"> = {}): Paged<List<AuditLogEntry>> {
    return listAt(this.#transport, "/v1/audit-log", options);
  }

  /** How far live standings are behind the accepted scores. Any key may ask. */
  lag({ signal }: Abortable = {}): Promise<Lag> {
    return this.#transport.json({ path: "/v1/health/lag", signal });
  }

  health({ signal }: Abortable = {}): Promise<Health> {
    return this.#transport.json({ path: "/v1/health", signal });
  }
}
