import { initialTables } from "./0001-initial-tables.ts";

/**
 * Ends the name of a migration that earlier releases can ignore, such as one that adds an index.
 * They refuse a database that has had any other, so only these allow a rolling upgrade.
 */
export const COMPATIBLE = ".compatible";

/**
 * In order. A released migration never changes. MySQL cannot roll back DDL, so every statement
 * must be safe to run again.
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
      // Settling reports the rounds that were frozen before there was anywhere to say so.
      `INSERT IGNORE INTO round_task (kind, round_key, token, due_at)
       SELECT 'settle', s.round_key, 0, NOW(3)
       FROM round_shard s LEFT JOIN round_result r ON r.round_key = s.round_key
       WHERE s.frozen AND r.archived IS NOT TRUE`,
    ],
  },
];
