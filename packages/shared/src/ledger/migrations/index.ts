import { initialTables } from "./0001-initial-tables.ts";
import { keysAndAuditLog } from "./0003-keys-and-audit-log.ts";
import { teamsAndLiveSeasons } from "./0004-teams-and-live-seasons.ts";
import { nicknameSearch } from "./0005-nickname-search.ts";
import { groupTables } from "./0006-groups.ts";
import { leagueTables } from "./0007-leagues.ts";
import { voidsAndCauses } from "./0008-voids-and-causes.ts";
import { playerIndex } from "./0009-player-index.ts";

/**
 * Ends the name of a migration that earlier releases can ignore, such as one that adds an index.
 * They refuse a database that has had any other, so only these allow a rolling upgrade.
 */
export const COMPATIBLE = ".compatible";

/**
 * In order. A released migration never changes. MySQL cannot roll back DDL, so every statement
 * must be safe to run again. One that adds a column or an index is: it is skipped if that exists.
 */
export const MIGRATIONS: { name: string; statements: string[] }[] = [
  { name: "0001-initial-tables", statements: initialTables },
  {
    name: `0002-stuck-rounds-and-erasure-steps${COMPATIBLE}`,
    statements: [
      `CREATE TABLE IF NOT EXISTS stuck_round (
        round_key BINARY(16) PRIMARY KEY,
        reason VARCHAR(32) NOT NULL
      )`,
      `CREATE TABLE IF NOT EXISTS erasure_step (
        erasure_id VARBINARY(64) NOT NULL,
        step VARBINARY(16) NOT NULL,
        PRIMARY KEY (erasure_id, step)
      )`,
    ],
  },
  { name: `0003-keys-and-audit-log${COMPATIBLE}`, statements: keysAndAuditLog },
  { name: `0004-teams-and-live-seasons${COMPATIBLE}`, statements: teamsAndLiveSeasons },
  { name: `0005-nickname-search${COMPATIBLE}`, statements: nicknameSearch },
  { name: `0006-groups${COMPATIBLE}`, statements: groupTables },
  { name: `0007-leagues${COMPATIBLE}`, statements: leagueTables },
  { name: `0008-voids-and-causes${COMPATIBLE}`, statements: voidsAndCauses },
  { name: `0009-player-index${COMPATIBLE}`, statements: playerIndex },
];
