// Written by `npm run write:sdk-types` from the OpenAPI document. Do not edit.

export interface components {
  schemas: {
    Board: {
      board_id: string;
      /** For people. The board's id by default. */
      title: string;
      /**
       * `desc` (default): higher wins. `asc`: lower wins. Never changes.
       */
      order: "desc" | "asc";
      /** Digits after the point, 0 by default. Never changes. */
      decimals: number;
      /** Orders equal scores by their `subscore`. */
      subscore_order: ("desc" | "asc") | null;
      /**
       * `earliest` (default) ranks 1 2 3 4, `shared` 1 2 2 4 and `dense` 1 2 2 3.
       */
      ties: "earliest" | "shared" | "dense";
      /**
       * Which of a player's scores in a round counts. `best` by default.
       */
      keep: "best" | "latest" | "sum";
      /** 4 by default, and 1 for a league. A `dense` board has 1, as does one of teams. */
      shards: number;
      /**
       * With `round`, a score must have finished within its round. `any` by default.
       */
      finish_window: "any" | "round";
      /** Attributes, such as `country`. Players with the same value are also ranked among themselves. */
      segments: string[];
      /**
       * How to show scores. A `duration` is in seconds. `number` by default.
       */
      score_format: "number" | "duration";
      /** With none, rounds are made by hand. */
      schedule: components["schemas"]["Schedule"] | null;
      /** For the schedule, round ids and reports. UTC by default. */
      timezone: string;
      /** How long a round takes scores after its end. 60 by default. */
      grace_seconds: number;
      score_range: components["schemas"]["ScoreRange"] | null;
      /**
       * Anyone may read a `public` board's rounds and ranks. `private` by default.
       */
      visibility: "private" | "public";
      /** Attributes that every entry shows, to every reader. */
      public_attributes: string[];
      source: components["schemas"]["Source"] | null;
      league: components["schemas"]["League"] | null;
      /** Best first. A player gets the first tier that they reach. */
      rewards: components["schemas"]["RewardTier"][];
      review: components["schemas"]["Review"] | null;
      /** While true, scores are refused with `board_paused`. */
      paused: boolean;
      /** While true, the board cannot be deleted. */
      protected: boolean;
      /** How long a settled round stays in MySQL and takes corrections. 30 by default. */
      hot_days: number | "forever";
      /** How long a settled round stays in the ranking store. 86400 by default. */
      rank_ttl_seconds: number | "forever";
      /** Format: date-time */
      created_at: string;
    };
    /** Give one of `every_seconds` and `cron`. */
    Schedule: {
      /** Rounds of this length, counted from local midnight. */
      every_seconds?: number | null;
      /** A round starts at each match. */
      cron?: string | null;
      /** No round runs before it. */
      starts_at?: string | null;
      /** No round runs after it. */
      ends_at?: string | null;
    };
    /** Scores outside it are refused. Both ends count. */
    ScoreRange: {
      min?: number | null;
      max?: number | null;
    };
    /** The board whose rounds are folded into this one. Only `best_of`, `min_rounds`, `best_members` and `live` may change. */
    Source: {
      board_id: string;
      aggregate: "sum" | "best" | "points";
      /** With the aggregate `points`, and only then: those of ranks 1, 2, 3 and so on. */
      points?: number[] | null;
      best_of?: number | null;
      min_rounds?: number | null;
      team?: string | null;
      best_members?: number | null;
      live?: boolean | null;
    };
    /** Players compete in cohorts, and move between divisions from round to round. */
    League: {
      /** Lowest first. More may be added later, at the top. */
      divisions: string[];
      /** 30 by default. */
      cohort_size?: number | null;
      /** How many of a full cohort move up. 0 by default. */
      promote?: number | null;
      /** How many of a full cohort move down. 0 by default. */
      relegate?: number | null;
      /** Missing this many rounds in a row costs a division. By default nothing does. */
      idle_rounds?: number | null;
    };
    /** Give one of `top`, `top_percent` and `score`. */
    RewardTier: {
      tier: string;
      /** The worst rank that earns the tier. */
      top?: number | null;
      /** The share of players that earn it. */
      top_percent?: number | null;
      /** The worst score that earns the tier. */
      score?: number | null;
      /** Any JSON of up to 256 bytes, for your payouts. Only keys see it. */
      prize?: unknown;
      /** In a league: only this division earns the tier. */
      division?: string | null;
      /** One of the board's `segments`. The tier is then judged within each of its values. */
      segment?: string | null;
    };
    /** Holds back each revision's rewards and `round.settled` until it is approved. */
    Review: {
      /** After this long a revision approves itself. With null, someone has to. */
      seconds?: number | null;
    };
    Problem: {
      status: number;
      /** Stable. Later versions may add codes. */
      code: string;
      /** The cause and the cure, for people. */
      detail: string;
      /** The first 20 faults of a bad request. */
      errors?: {
        path: string;
        message: string;
      }[];
    };
    BoardRequest: {
      title?: string | null;
      order?: ("desc" | "asc") | null;
      decimals?: number | null;
      /** Orders equal scores by their `subscore`. */
      subscore_order?: ("desc" | "asc") | null;
      ties?: ("earliest" | "shared" | "dense") | null;
      keep?: ("best" | "latest" | "sum") | null;
      shards?: number | null;
      finish_window?: ("any" | "round") | null;
      segments?: string[] | null;
      score_format?: ("number" | "duration") | null;
      /** With none, rounds are made by hand. */
      schedule?: components["schemas"]["Schedule"] | null;
      timezone?: string | null;
      grace_seconds?: number | null;
      score_range?: components["schemas"]["ScoreRange"] | null;
      visibility?: ("private" | "public") | null;
      public_attributes?: string[] | null;
      source?: components["schemas"]["Source"] | null;
      league?: components["schemas"]["League"] | null;
      rewards?: components["schemas"]["RewardTier"][] | null;
      review?: components["schemas"]["Review"] | null;
      paused?: boolean | null;
      protected?: boolean | null;
      hot_days?: (number | "forever") | null;
      rank_ttl_seconds?: (number | "forever") | null;
      readonly board_id?: never;
      readonly created_at?: never;
      readonly warnings?: never;
    };
    SavedBoard: {
      board_id: string;
      /** For people. The board's id by default. */
      title: string;
      /**
       * `desc` (default): higher wins. `asc`: lower wins. Never changes.
       */
      order: "desc" | "asc";
      /** Digits after the point, 0 by default. Never changes. */
      decimals: number;
      /** Orders equal scores by their `subscore`. */
      subscore_order: ("desc" | "asc") | null;
      /**
       * `earliest` (default) ranks 1 2 3 4, `shared` 1 2 2 4 and `dense` 1 2 2 3.
       */
      ties: "earliest" | "shared" | "dense";
      /**
       * Which of a player's scores in a round counts. `best` by default.
       */
      keep: "best" | "latest" | "sum";
      /** 4 by default, and 1 for a league. A `dense` board has 1, as does one of teams. */
      shards: number;
      /**
       * With `round`, a score must have finished within its round. `any` by default.
       */
      finish_window: "any" | "round";
      /** Attributes, such as `country`. Players with the same value are also ranked among themselves. */
      segments: string[];
      /**
       * How to show scores. A `duration` is in seconds. `number` by default.
       */
      score_format: "number" | "duration";
      /** With none, rounds are made by hand. */
      schedule: components["schemas"]["Schedule"] | null;
      /** For the schedule, round ids and reports. UTC by default. */
      timezone: string;
      /** How long a round takes scores after its end. 60 by default. */
      grace_seconds: number;
      score_range: components["schemas"]["ScoreRange"] | null;
      /**
       * Anyone may read a `public` board's rounds and ranks. `private` by default.
       */
      visibility: "private" | "public";
      /** Attributes that every entry shows, to every reader. */
      public_attributes: string[];
      source: components["schemas"]["Source"] | null;
      league: components["schemas"]["League"] | null;
      /** Best first. A player gets the first tier that they reach. */
      rewards: components["schemas"]["RewardTier"][];
      review: components["schemas"]["Review"] | null;
      /** While true, scores are refused with `board_paused`. */
      paused: boolean;
      /** While true, the board cannot be deleted. */
      protected: boolean;
      /** How long a settled round stays in MySQL and takes corrections. 30 by default. */
      hot_days: number | "forever";
      /** How long a settled round stays in the ranking store. 86400 by default. */
      rank_ttl_seconds: number | "forever";
      /** Format: date-time */
      created_at: string;
      /** Rules that are legal, and probably a mistake. */
      warnings: components["schemas"]["BoardWarning"][];
    };
    BoardWarning: {
      /** Such as `absence_wins`. More may be added. */
      code: string;
      message: string;
    };
    ArchiveRequest: {
      /**
       * Format: date-time
       * Settled rounds that ended before this are archived.
       */
      before: string;
      /** Only this round. */
      round_id?: string | null;
    };
    ArchiveAccepted: {
      /** How many rounds were marked. */
      rounds: number;
    };
    Round: {
      board_id: string;
      round_id: string;
      /** Its board's. */
      title: string;
      status: "scheduled" | "open" | "closing" | "settled";
      /** Format: date-time */
      starts_at: string;
      ends_at: string | null;
      /** The end plus the grace. */
      closes_at: string | null;
      settled_at: string | null;
      /** 0 until the round settles. */
      revision: number;
      /** The latest that was approved or never held, or 0. */
      approved_revision: number;
      /** Its latest revision waits for approval. */
      held: boolean;
      /** When that wait ends by itself, if it does. */
      approves_at: string | null;
      total: number | null;
      digest: string | null;
      /** Whether its revisions are sent to webhooks. */
      notify: boolean;
      /** On its way from MySQL to ClickHouse. */
      archiving: boolean;
      /** No longer in MySQL. */
      archived: boolean;
      rules: components["schemas"]["RoundRules"];
      /** The tiers that it pays by. Only keys see their prizes. */
      rewards: components["schemas"]["RewardTier"][];
    };
    /** The rules that the round was made with. */
    RoundRules: {
      /**
       * `desc` (default): higher wins. `asc`: lower wins. Never changes.
       */
      order: "desc" | "asc";
      /** Digits after the point, 0 by default. Never changes. */
      decimals: number;
      /** Orders equal scores by their `subscore`. */
      subscore_order: ("desc" | "asc") | null;
      /**
       * `earliest` (default) ranks 1 2 3 4, `shared` 1 2 2 4 and `dense` 1 2 2 3.
       */
      ties: "earliest" | "shared" | "dense";
      /**
       * Which of a player's scores in a round counts. `best` by default.
       */
      keep: "best" | "latest" | "sum";
      /** 4 by default, and 1 for a league. A `dense` board has 1, as does one of teams. */
      shards: number;
      /**
       * With `round`, a score must have finished within its round. `any` by default.
       */
      finish_window: "any" | "round";
      /** Attributes, such as `country`. Players with the same value are also ranked among themselves. */
      segments: string[];
      best_of: number | null;
      min_rounds: number | null;
      team: string | null;
      best_members: number | null;
      /** With `sum` or `best`: source rounds also count before they settle. */
      live: boolean;
      league: components["schemas"]["League"] | null;
      /** Which result gives a sum its time. `latest` is for rounds made by 0.1.0. */
      total_finished_at: ("latest_nonzero" | "latest") | null;
    };
    RoundRequest: {
      /** Now by default. */
      starts_at?: string | null;
      /** After the start. With none, the round runs until it is closed. */
      ends_at?: string | null;
      /** Whether to call webhooks. True by default. */
      notify?: boolean | null;
      readonly board_id?: never;
      readonly round_id?: never;
      readonly title?: never;
      readonly status?: never;
      readonly closes_at?: never;
      readonly settled_at?: never;
      readonly revision?: never;
      readonly approved_revision?: never;
      readonly held?: never;
      readonly approves_at?: never;
      readonly total?: never;
      readonly digest?: never;
      readonly archiving?: never;
      readonly archived?: never;
      readonly rules?: never;
      readonly rewards?: never;
    };
    MoveRequest: {
      /** Until the round starts. Null is now. */
      starts_at?: string | null;
      /** Until the round ends, and at least 10 s ahead. Null is no end. */
      ends_at?: string | null;
      /** Until the round ends. Null is true. */
      notify?: boolean | null;
      readonly board_id?: never;
      readonly round_id?: never;
      readonly title?: never;
      readonly status?: never;
      readonly closes_at?: never;
      readonly settled_at?: never;
      readonly revision?: never;
      readonly approved_revision?: never;
      readonly held?: never;
      readonly approves_at?: never;
      readonly total?: never;
      readonly digest?: never;
      readonly archiving?: never;
      readonly archived?: never;
      readonly rules?: never;
      readonly rewards?: never;
    };
    CloseRequest: {
      /** Now by default, or earlier. */
      ends_at?: string | null;
    };
    ApproveRequest: {
      /** The one that was reviewed. */
      revision: number;
    };
    Revision: {
      revision: number;
      /** Format: date-time */
      settled_at: string;
      total: number;
      /** The SHA-256 of the standings, in hex. */
      digest: string;
      /** Who approved it, if a request ended its hold. */
      approved_by?: components["schemas"]["Actor"];
      /** With how many players each one really changed. */
      corrections: {
        id: string | null;
        reason: string;
        /** Format: date-time */
        accepted_at: string;
        /** Who made it. Left out if the audit log does not say. */
        actor?: components["schemas"]["Actor"];
        replaced: number;
        removed: number;
        hidden: number;
        restored: number;
      }[];
      /** Up to 100 things that made it. None for the first. */
      causes: components["schemas"]["Cause"][];
    };
    Actor: {
      /** For a key in settings, `settings-` and its fingerprint. */
      key_id: string;
      name: string;
    };
    Cause: {
      /**
       * `source` is a new result of a season's source round. Its own causes follow it.
       */
      kind: "correction" | "void" | "ban" | "unban" | "source" | "late_scores" | "erasure";
      /** That of a correction or a void. */
      id: string | null;
      /** A ban's is for admins and moderators only. */
      reason: string | null;
      /** Whose ban it was, for admins and moderators, until the player is erased. */
      user_id: string | null;
      board_id: string;
      /** The round that it happened in: this one, or a source round. */
      round_id: string;
      /** The revision that it made there. Null for a source round that no longer counts. */
      revision: number | null;
    };
    ScoresRequest: {
      board_id: string;
      round_id: string;
      scores: components["schemas"]["Score"][];
    };
    Score: {
      /** 1 to 128 bytes of UTF-8, or an integer, which is read as its decimal string. */
      user_id: string | number;
      /** With no more than the board's decimals. It is never rounded. */
      score: number;
      /** Orders equal scores where the board says so. */
      subscore?: number | null;
      /** At most an hour ahead; now by default. Required where the board keeps `latest`. */
      finished_at?: string | null;
      /** Under `latest` and `sum`, the highest counts. */
      version?: number | null;
      /** Required under `sum`, where each counts once. */
      event_id?: (string | number) | null;
      attributes?: components["schemas"]["Attributes"] | null;
    };
    /** Up to 16 strings, numbers or booleans, in 1 KiB of JSON. */
    Attributes: {
      [key: string]: string | number | boolean;
    };
    ScoresAccepted: {
      accepted: number;
      /** Pass it as `after` to read this write. */
      receipt: string;
    };
    ResultsRequest: {
      scores: components["schemas"]["Result"][];
    };
    /** A score, with where it goes. */
    Result: {
      board_id: string;
      /** Without it, `finished_at` picks the round from the board's schedule. */
      round_id?: string | null;
      /** 1 to 128 bytes of UTF-8, or an integer, which is read as its decimal string. */
      user_id: string | number;
      /** With no more than the board's decimals. It is never rounded. */
      score: number;
      /** Orders equal scores where the board says so. */
      subscore?: number | null;
      /** At most an hour ahead; now by default. Required where the board keeps `latest`. */
      finished_at?: string | null;
      /** Under `latest` and `sum`, the highest counts. */
      version?: number | null;
      /** Required under `sum`, where each counts once. */
      event_id?: (string | number) | null;
      attributes?: components["schemas"]["Attributes"] | null;
    };
    ResultsAccepted: {
      accepted: number;
      /** One for each round that got a score. */
      receipts: components["schemas"]["RoundReceipt"][];
    };
    RoundReceipt: {
      board_id: string;
      round_id: string;
      /** Pass it as `after` to read this write. */
      receipt: string;
    };
    ProfilesRequest: {
      profiles: components["schemas"]["ProfileUpdate"][];
    };
    ProfileUpdate: {
      /** 1 to 128 bytes of UTF-8, or an integer, which is read as its decimal string. */
      user_id: string | number;
      nickname?: string | null;
      /** Usually an image's URL. Laurel never fetches it. */
      avatar?: string | null;
      level?: number | null;
    };
    ProfilesAccepted: {
      accepted: number;
    };
    Page: {
      board_id: string;
      round_id: string;
      status: "scheduled" | "open" | "closing" | "settled";
      revision: number;
      /** How many players hold a rank. */
      total: number;
      /** Format: date-time */
      as_of: string;
      /** True for the last good snapshot, served during a repair. */
      stale: boolean;
      items: components["schemas"]["Entry"][];
      /** Null on the last page. */
      next_cursor: string | null;
    };
    /** With `fields`, only those asked for. */
    Entry: {
      rank?: number;
      user_id?: string;
      score?: number;
      /** Where the board orders by it. */
      subscore?: number;
      /** Format: date-time */
      finished_at?: string;
      /** Where the board has rewards. */
      tier?: string | null;
      profile?: components["schemas"]["Profile"] | null;
      /** The board's `public_attributes`. All of them on a player's entry, for a key or their own token, and on other routes but the top and the stream, for a key that names this field. */
      attributes?: components["schemas"]["Attributes"] | null;
      /** The player's place in each of their segments, by attribute. In lists, if named. */
      segments?: {
        [key: string]: components["schemas"]["SegmentRank"];
      };
      /** If named: the rank in the board's settled round that ended last before this one. */
      previous_rank?: number | null;
      /** In a league's exports, and where it is named. Null until the player is placed. */
      division?: string | null;
      /** In a league's exports, and where it is named. Null until the player is placed. */
      cohort_id?: string | null;
      /** In a league's exports, and where it is named. Null until the player is placed. */
      cohort_rank?: number | null;
      /** As things stand. On a cohort's page. In a league's exports, and where it is named. Null until the player is placed. */
      outcome?: ("promote" | "stay" | "relegate") | null;
    };
    Profile: {
      nickname?: string | null;
      /** Usually an image's URL. Laurel never fetches it. */
      avatar?: string | null;
      level?: number | null;
    };
    SegmentRank: {
      value: string;
      /** How many players hold a rank in it. */
      total: number;
      rank: number;
    };
    PlayerRank: {
      board_id: string;
      round_id: string;
      status: "scheduled" | "open" | "closing" | "settled";
      revision: number;
      /** How many players hold a rank. */
      total: number;
      /** Format: date-time */
      as_of: string;
      /** True for the last good snapshot, served during a repair. */
      stale: boolean;
      /** Null for a player with no score. */
      entry: components["schemas"]["PlayerEntry"] | null;
    };
    /** With `fields`, only those asked for. */
    PlayerEntry: {
      rank?: number;
      user_id?: string;
      score?: number;
      /** Where the board orders by it. */
      subscore?: number;
      /** Format: date-time */
      finished_at?: string;
      /** Where the board has rewards. */
      tier?: string | null;
      profile?: components["schemas"]["Profile"] | null;
      top_percent?: number;
      /** The board's `public_attributes`. All of them on a player's entry, for a key or their own token, and on other routes but the top and the stream, for a key that names this field. */
      attributes?: components["schemas"]["Attributes"] | null;
      /** The player's place in each of their segments, by attribute. In lists, if named. */
      segments?: {
        [key: string]: components["schemas"]["SegmentRank"];
      };
      /** If named: the rank in the board's settled round that ended last before this one. */
      previous_rank?: number | null;
      /** In a league's exports, and where it is named. Null until the player is placed. */
      division?: string | null;
      /** In a league's exports, and where it is named. Null until the player is placed. */
      cohort_id?: string | null;
      /** In a league's exports, and where it is named. Null until the player is placed. */
      cohort_rank?: number | null;
      /** As things stand. On a cohort's page. In a league's exports, and where it is named. Null until the player is placed. */
      outcome?: ("promote" | "stay" | "relegate") | null;
    };
    MemberList: {
      items: components["schemas"]["Member"][];
      /** Null on the last page. */
      next_cursor: string | null;
    };
    Member: {
      user_id: string;
      /** The total of the player's results for this team. */
      score: number;
      /** Where the board orders by it. */
      subscore?: number;
      /** False for a member who is not among its `best_members`. */
      counts: boolean;
      profile: components["schemas"]["Profile"] | null;
    };
    LookupRequest: {
      user_ids: (string | number)[];
    };
    SegmentList: {
      items: components["schemas"]["SegmentSize"][];
      /** Null on the last page. */
      next_cursor: string | null;
    };
    SegmentSize: {
      value: string;
      /** How many players hold a rank in it. */
      total: number;
    };
    RewardList: {
      items: components["schemas"]["Reward"][];
      /** Null on the last page. */
      next_cursor: string | null;
      /** 0 only in a preview of an unsettled round. */
      revision: number;
    };
    Reward: {
      user_id: string;
      rank: number | null;
      /** Null for a player who lost a tier in a revision. */
      tier: string | null;
      /** That of the tier, where it has one. */
      prize?: unknown;
    };
    /** The lists of a correction, other tiers, or both. */
    PreviewRequest: {
      /** Scores to put in place. */
      scores?: components["schemas"]["Score"][] | null;
      /** Players whose score is deleted. */
      remove?: (string | number)[] | null;
      /** Players who lose their place but keep their score. */
      hide?: (string | number)[] | null;
      /** Players who get their place back: hidden ones, and those whose ban has been lifted. */
      restore?: (string | number)[] | null;
      /** Tiers to judge by, in place of the round's own. */
      rewards?: components["schemas"]["RewardTier"][] | null;
    };
    Preview: {
      /** Each named player, and then up to 1,000 others whose tier would change. */
      players: {
        user_id: string;
        /** Null for no place. */
        before: components["schemas"]["PreviewPlace"] | null;
        /** Null for no place. */
        after: components["schemas"]["PreviewPlace"] | null;
      }[];
      /** How many players' tiers would change, listed or not. */
      tiers_changed: number;
      /** The named ids that have no score in the round. */
      unknown: string[];
    };
    PreviewPlace: {
      rank: number;
      score: number;
      tier: string | null;
    };
    HistoryItem: {
      board_id: string;
      round_id: string;
      /** Format: date-time */
      ends_at: string;
      score: number;
      rank: number;
      total: number;
    };
    FoundUser: {
      user_id: string;
      profile: components["schemas"]["Profile"];
    };
    User: {
      user_id: string;
      profile: components["schemas"]["Profile"] | null;
      /** Those in force. */
      bans: components["schemas"]["UserBan"][];
      /** The rounds in which a correction hides the player, latest first. */
      hidden: {
        board_id: string;
        round_id: string;
      }[];
    };
    UserBan: {
      /** `*` for a ban on all boards. */
      board_id: string;
      reason: string | null;
      /** Format: date-time */
      banned_at: string;
      since: string | null;
      expires_at: string | null;
    };
    /** A whole cohort, to which `rank` and `total` refer. Each item has its `outcome`. */
    CohortPage: {
      board_id: string;
      round_id: string;
      status: "scheduled" | "open" | "closing" | "settled";
      revision: number;
      /** How many players hold a rank. */
      total: number;
      /** Format: date-time */
      as_of: string;
      /** True for the last good snapshot, served during a repair. */
      stale: boolean;
      items: components["schemas"]["Entry"][];
      /** Null on the last page. */
      next_cursor: string | null;
      /** Before the player is placed: where they would go, or null if not known yet. */
      division: string | null;
      /** Unique in the round. Null until they are placed. */
      cohort_id: string | null;
    };
    DivisionList: {
      board_id: string;
      round_id: string;
      /** False until the round has the divisions of the round before. */
      placing: boolean;
      /** Lowest first. */
      items: {
        division: string;
        /** How many have been placed, ranked or not. */
        players: number;
        cohorts: number;
      }[];
    };
    DivisionsRequest: {
      players: {
        /** 1 to 128 bytes of UTF-8, or an integer, which is read as its decimal string. */
        user_id: string | number;
        division: string;
      }[];
    };
    DivisionsAccepted: {
      accepted: number;
    };
    /** It names at least one player, and none twice. */
    CorrectionRequest: {
      /** A repeat with the same id does nothing. Made if missing. */
      id?: (string | number) | null;
      board_id: string;
      round_id: string;
      /** Why, for the audit trail. */
      reason: string;
      /** Scores to put in place. */
      scores?: components["schemas"]["Score"][] | null;
      /** Players whose score is deleted. */
      remove?: (string | number)[] | null;
      /** Players who lose their place but keep their score. */
      hide?: (string | number)[] | null;
      /** Players who get their place back: hidden ones, and those whose ban has been lifted. */
      restore?: (string | number)[] | null;
    };
    CorrectionAccepted: {
      id: string;
      /** Pass it as `after` to read this write. */
      receipt: string;
    };
    Ban: {
      user_id: string;
      reason: string | null;
      /** Format: date-time */
      banned_at: string;
      since: string | null;
      expires_at: string | null;
      /** Who made it. Left out if the audit log does not say. */
      actor?: components["schemas"]["Actor"];
    };
    BanRequest: {
      reason?: string | null;
      /** Also revises the settled rounds that ended after this, and are not archived. */
      since?: string | null;
      /** The ban ends then, which revises nothing. */
      expires_at?: string | null;
    };
    BanAccepted: {
      /** A board, or `*` for all boards. */
      board_id: string | "*";
      user_id: string;
      banned: boolean;
    };
    ErasureRequest: {
      /** 1 to 128 bytes of UTF-8, or an integer, which is read as its decimal string. */
      user_id: string | number;
    };
    ErasureAccepted: {
      erasure_id: string;
    };
    Erasure: {
      erasure_id: string;
      status: "pending" | "done";
      /** Format: date-time */
      requested_at: string;
      done_at: string | null;
      /** How many rounds the player has been erased from. */
      rounds: number;
    };
    VoidRequest: {
      /** A repeat with the same id does nothing. Made if missing. */
      id?: (string | number) | null;
      board_id: string;
      /** Why, for the audit trail. */
      reason: string;
      /**
       * Format: date-time
       * Takes the scores that finished at this time or later.
       */
      from: string;
      /**
       * Format: date-time
       * And before this time, which may not lie ahead.
       */
      to: string;
      /** Only scores with all of these attributes, compared as text. */
      where?: components["schemas"]["Attributes"] | null;
      /** Only the scores of these players. */
      user_ids?: (string | number)[] | null;
      /** Only counts, and leaves the id free. */
      dry_run?: boolean | null;
    };
    VoidAccepted: {
      id: string;
      board_id: string;
      reason: string;
      /** Format: date-time */
      from: string;
      /** Format: date-time */
      to: string;
      where: components["schemas"]["Attributes"] | null;
      /** Without erased players. */
      user_ids: string[] | null;
      dry_run: boolean;
      /**
       * `failed` means that the board was deleted first.
       */
      status: "pending" | "done" | "failed";
      /** Format: date-time */
      requested_at: string;
      /** Who made it. Left out if the audit log does not say. */
      actor?: components["schemas"]["Actor"];
      done_at: string | null;
      /** How many rounds had such scores. The counts are 0 until done. */
      rounds: number;
      /** How many different players sent them. */
      players: number;
      /** How many there were. One that was sent twice counts once. */
      scores: number;
      /** Up to 5,000 rounds left as they were: archived, or no longer whole in the log. */
      skipped_rounds: string[];
      /** A void had this id already. It is shown, and nothing changed. */
      repeated: boolean;
    };
    Void: {
      id: string;
      board_id: string;
      reason: string;
      /** Format: date-time */
      from: string;
      /** Format: date-time */
      to: string;
      where: components["schemas"]["Attributes"] | null;
      /** Without erased players. */
      user_ids: string[] | null;
      dry_run: boolean;
      /**
       * `failed` means that the board was deleted first.
       */
      status: "pending" | "done" | "failed";
      /** Format: date-time */
      requested_at: string;
      /** Who made it. Left out if the audit log does not say. */
      actor?: components["schemas"]["Actor"];
      done_at: string | null;
      /** How many rounds had such scores. The counts are 0 until done. */
      rounds: number;
      /** How many different players sent them. */
      players: number;
      /** How many there were. One that was sent twice counts once. */
      scores: number;
      /** Up to 5,000 rounds left as they were: archived, or no longer whole in the log. */
      skipped_rounds: string[];
    };
    Webhook: {
      webhook_id: string;
      url: string;
      board_id: string | null;
      events: ("round.settled" | "round.in_review")[];
      /** Format: date-time */
      created_at: string;
    };
    WebhookRequest: {
      /** Format: uri */
      url: string;
      /** The signing secret: `whsec_` and base64. Never returned. */
      secret: string;
      /** Only this board's rounds. All by default. */
      board_id?: string | null;
      /** `round.settled` by default. */
      events?: ("round.settled" | "round.in_review")[] | null;
      readonly webhook_id?: never;
      readonly created_at?: never;
    };
    Delivery: {
      delivery_id: string;
      event: "round.settled" | "round.in_review";
      board_id: string;
      round_id: string;
      revision: number;
      status: "pending" | "delivered";
      attempts: number;
      /** The receiver's last HTTP status. */
      last_status: number | null;
      last_error: string | null;
      next_attempt_at: string | null;
      delivered_at: string | null;
    };
    ParticipationItem: {
      period: string;
      players: number;
      scores: number;
    };
    Distribution: {
      items: components["schemas"]["Bucket"][];
      /** Null on the last page. */
      next_cursor: string | null;
      percentiles: {
        [key: string]: number | null;
      };
    };
    Bucket: {
      from: number;
      to: number;
      scores: number;
    };
    Segment: {
      period?: string;
      value: string | number | boolean | null;
      players: number;
      scores: number;
      mean: number;
      median: number;
      best: number;
    };
    Cohort: {
      /** The first day that these players ever played on the board. */
      cohort: string;
      players: number;
      day_1: number | null;
      day_7: number | null;
      day_30: number | null;
    };
    Outlier: {
      round_id: string;
      user_id: string;
      score: number;
      rank: number;
      player_mean: number | null;
      field_mean: number | null;
      player_z: number | null;
      field_z: number | null;
      player_median: number | null;
      field_median: number;
    };
    AuditItem: {
      /** Format: date-time */
      accepted_at: string;
      kind: "score" | "replace" | "remove" | "hide" | "restore" | "ban" | "unban";
      score: number | null;
      finished_at: string | null;
      attributes: components["schemas"]["Attributes"] | null;
      correction_id: string | null;
      reason: string | null;
    };
    Key: {
      key_id: string;
      name: string;
      role: "admin" | "moderator" | "ingest" | "read";
      /** Null if it reaches every board. */
      boards: string[] | null;
      expires_at: string | null;
      /** Format: date-time */
      created_at: string;
      revoked_at: string | null;
    };
    KeyRequest: {
      /** Names it in the audit log. */
      name: string;
      role: "admin" | "moderator" | "ingest" | "read";
      /** Board ids, or a prefix and `*`. Without it the key reaches every board. */
      boards?: string[] | null;
      /** It must lie ahead. */
      expires_at?: string | null;
    };
    NewKey: {
      key_id: string;
      name: string;
      role: "admin" | "moderator" | "ingest" | "read";
      /** Null if it reaches every board. */
      boards: string[] | null;
      expires_at: string | null;
      /** Format: date-time */
      created_at: string;
      revoked_at: string | null;
      /** Shown this once. Laurel keeps only its hash. */
      secret: string;
    };
    OwnKey: {
      key_id: string;
      name: string;
      role: "admin" | "moderator" | "ingest" | "read";
      /** Null if it reaches every board. */
      boards: string[] | null;
      expires_at: string | null;
    };
    AuditEntry: {
      entry_id: string;
      /** Format: date-time */
      at: string;
      actor: components["schemas"]["Actor"];
      action: string;
      /** Null for a change that belongs to no one board. */
      board_id: string | null;
      /** What was changed. In `user_ids`, null stands for a player who has been erased. */
      detail: {
        [key: string]: unknown;
      };
    };
    Health: {
      /** Format: date-time */
      as_of: string;
      /** A running total, from which to work out rates. */
      scores_applied: number;
      lag_records: number;
      /** How long the oldest record that is not yet applied has waited. Null if unknown. */
      lag_seconds: number | null;
      partitions: {
        partition: number;
        lag_records: number;
      }[];
      rounds_waiting: {
        board_id: string;
        round_id: string;
        /** Format: date-time */
        closes_at: string;
        waited_seconds: number;
      }[];
      /** Rounds that need an operator. */
      rounds_stuck: {
        board_id: string;
        round_id: string;
        /** One of scores_lost, scores_differ, source_lost, round_before_lost. More may be added. */
        reason: string;
        /** The cause and the cure, for people. */
        detail: string;
      }[];
      refilling: {
        board_id: string;
        round_id: string;
      }[];
      dead_letters: number;
      webhook_backlog: number;
      /** How long the oldest of that backlog has waited. */
      webhook_wait_seconds: number;
      /** As `lag_seconds`, for the sync to ClickHouse. */
      sync_lag_seconds: number | null;
      /** Settled rounds that ClickHouse has yet to get. */
      sync_backlog: number;
      stores: {
        kafka: "up" | "down" | "off";
        mysql: "up" | "down" | "off";
        redis: "up" | "down" | "off";
        clickhouse: "up" | "down" | "off";
      };
    };
    Lag: {
      /** How long the oldest record that is not yet applied has waited. Null if unknown. */
      lag_seconds: number | null;
      /** False where the query API is set up without Kafka. */
      measured: boolean;
    };
    RoundSettledEvent: {
      /** @constant */
      type: "round.settled";
      /** Format: date-time */
      timestamp: string;
      data: components["schemas"]["Round"];
    };
    RoundInReviewEvent: {
      /** @constant */
      type: "round.in_review";
      /** Format: date-time */
      timestamp: string;
      data: components["schemas"]["Round"];
    };
    listBoardsQuery: {
      /** @default 100 */
      limit?: number;
      cursor?: string;
    };
    listRoundsQuery: {
      /** @default 100 */
      limit?: number;
      cursor?: string;
      status?: "scheduled" | "open" | "closing" | "settled";
    };
    listReviewsQuery: {
      /** @default 100 */
      limit?: number;
      cursor?: string;
      board_id?: string;
    };
    listRevisionsQuery: {
      /** @default 100 */
      limit?: number;
      cursor?: string;
    };
    getTopQuery: {
      fields?: string;
      after?: string;
      segment?: string;
      /** @default 100 */
      limit?: number;
    };
    listEntriesQuery: {
      fields?: string;
      after?: string;
      segment?: string;
      /** @default 100 */
      limit?: number;
      cursor?: string;
      offset?: number;
      from_score?: number;
    };
    getPlayerQuery: {
      fields?: string;
      after?: string;
      segment?: string;
    };
    getAroundQuery: {
      fields?: string;
      after?: string;
      segment?: string;
      /** @default 5 */
      radius?: number;
    };
    listMembersQuery: {
      /** @default 100 */
      limit?: number;
      cursor?: string;
      after?: string;
      segment?: string;
    };
    lookupPlayersQuery: {
      fields?: string;
      after?: string;
      segment?: string;
    };
    listSegmentsQuery: {
      /** @default 100 */
      limit?: number;
      cursor?: string;
      attribute: string;
      after?: string;
    };
    streamTopQuery: {
      fields?: string;
      after?: string;
      segment?: string;
      /** @default 100 */
      limit?: number;
    };
    exportEntriesQuery: {
      /**
       * @default csv
       */
      format?: "csv" | "ndjson";
      fields?: string;
      after?: string;
      segment?: string;
    };
    listRewardsQuery: {
      /** @default 100 */
      limit?: number;
      cursor?: string;
      after?: string;
      preview?: boolean;
      only?: "withdrawn";
    };
    previewCorrectionQuery: {
      after?: string;
    };
    listHistoryQuery: {
      board_id?: string;
      /** @default 20 */
      limit?: number;
      cursor?: string;
    };
    searchUsersQuery: {
      nickname: string;
      /** @default 50 */
      limit?: number;
      cursor?: string;
    };
    getCohortQuery: {
      fields?: string;
      after?: string;
    };
    listBansQuery: {
      /** @default 100 */
      limit?: number;
      cursor?: string;
      /** @default  */
      prefix?: string;
    };
    listErasuresQuery: {
      /** @default 100 */
      limit?: number;
      cursor?: string;
    };
    listVoidsQuery: {
      /** @default 100 */
      limit?: number;
      cursor?: string;
      board_id: string;
    };
    listWebhooksQuery: {
      /** @default 100 */
      limit?: number;
      cursor?: string;
    };
    listDeliveriesQuery: {
      /** @default 100 */
      limit?: number;
      cursor?: string;
      board_id?: string;
      round_id?: string;
      status?: "pending";
    };
    reportParticipationQuery: {
      /** @default 100 */
      limit?: number;
      cursor?: string;
      /**
       * @default json
       */
      format?: "json" | "csv";
      round_id?: string;
      /** Format: date-time */
      from?: string;
      /** Format: date-time */
      to?: string;
      /**
       * @default day
       */
      by?: "day" | "round";
      /**
       * @default oldest
       */
      first?: "oldest" | "newest";
    };
    reportDistributionQuery: {
      /** @default 100 */
      limit?: number;
      cursor?: string;
      /**
       * @default json
       */
      format?: "json" | "csv";
      round_id?: string;
      /** Format: date-time */
      from?: string;
      /** Format: date-time */
      to?: string;
      /** @default 20 */
      buckets?: number;
      /**
       * @default within
       */
      extremes?: "within" | "apart";
    };
    reportSegmentsQuery: {
      /** @default 100 */
      limit?: number;
      cursor?: string;
      /**
       * @default json
       */
      format?: "json" | "csv";
      round_id?: string;
      /** Format: date-time */
      from?: string;
      /** Format: date-time */
      to?: string;
      attribute: string;
      by?: "day";
    };
    reportRetentionQuery: {
      /** @default 100 */
      limit?: number;
      cursor?: string;
      /**
       * @default json
       */
      format?: "json" | "csv";
      round_id?: string;
      /** Format: date-time */
      from?: string;
      /** Format: date-time */
      to?: string;
    };
    reportOutliersQuery: {
      /** @default 100 */
      limit?: number;
      cursor?: string;
      /**
       * @default json
       */
      format?: "json" | "csv";
      round_id?: string;
      /** Format: date-time */
      from?: string;
      /** Format: date-time */
      to?: string;
    };
    reportAuditQuery: {
      /** @default 100 */
      limit?: number;
      cursor?: string;
      /**
       * @default json
       */
      format?: "json" | "csv";
      round_id: string;
      user_id: string;
    };
    listKeysQuery: {
      /** @default 100 */
      limit?: number;
      cursor?: string;
      /**
       * @default unrevoked
       */
      status?: "unrevoked" | "all";
    };
    listAuditLogQuery: {
      /** @default 100 */
      limit?: number;
      cursor?: string;
      board_id?: string;
      actor?: string;
    };
  };
  responses: never;
  parameters: never;
  requestBodies: never;
  headers: never;
  pathItems: never;
}
