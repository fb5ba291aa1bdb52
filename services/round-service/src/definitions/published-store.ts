// The `published` column, which the board, game_round and webhook tables all have.
import { queueTasks, selectDefinitions, type Sql } from "@laurel/shared/ledger";
import type { BoardDefinition, RoundDefinition, WebhookDefinition } from "@laurel/shared/log";
import { groupBy } from "@laurel/shared/runtime";

export type OwnDefinition = BoardDefinition | RoundDefinition | WebhookDefinition;

/** Gateways learn of a closed round within this time, or stop taking scores. */
export const GATEWAY_LAG_MS = 2000;

/** That, and the time that a gateway may take to log a correction. */
const ARCHIVE_DELAY_MS = 8000;

const MAX_BOARDS = 50;
const MAX_OTHERS = 1000;

export const TABLES = {
  board: { table: "board", keyColumn: "incarnation" },
  round: { table: "game_round", keyColumn: "round_key" },
  webhook: { table: "webhook", keyColumn: "webhook_id" },
};

export function keyOf(definition: OwnDefinition): string {
  if (definition.type === "round") return definition.key;
  return definition.type === "board" ? definition.incarnation : definition.webhookId;
}

/**
 * The next definitions to log, in an order that readers can follow: a board's deletion before its
 * successor, and a board before its rounds. One statement, so that they are of one moment.
 */
export async function readUnpublished(
  sql: Sql,
): Promise<{ definitions: OwnDefinition[]; hasMore: boolean }> {
  const all = await selectDefinitions(
    sql,
    ["board", "round", "webhook"],
    `(SELECT definition FROM board JOIN
        (SELECT incarnation FROM board WHERE published = FALSE ORDER BY created_at LIMIT ?) oldest
        USING (incarnation))
     UNION ALL (SELECT definition FROM game_round WHERE published = FALSE LIMIT ?)
     UNION ALL (SELECT definition FROM webhook WHERE published = FALSE LIMIT ?)`,
    [MAX_BOARDS, MAX_OTHERS, MAX_OTHERS],
  );

  const boards = all.filter(({ type }) => type === "board");
  const others = all.filter(({ type }) => type !== "board");
  boards.sort((a, b) => a.createdAt - b.createdAt);

  if (boards.length === MAX_BOARDS) return { definitions: boards, hasMore: true };
  return { definitions: [...boards, ...others], hasMore: others.length >= MAX_OTHERS };
}

/**
 * Leaves a row that has changed meanwhile. The waits before a round is sealed or archived start
 * here, because until now no gateway could know of its change.
 */
export async function markPublished(sql: Sql, definitions: OwnDefinition[]): Promise<void> {
  const archived = definitions.filter((each) => each.type === "round" && each.archivedAt !== null);
  await queueTasks(sql, "archive", archived.map(keyOf), ARCHIVE_DELAY_MS);

  for (const [type, group] of groupBy(definitions, (definition) => definition.type)) {
    const { table, keyColumn } = TABLES[type];
    const startWait = `, seal_at =
      IF(phase = 'closed', NOW(3) + INTERVAL ${GATEWAY_LAG_MS * 1000} MICROSECOND, NULL)`;

    await sql.run(
      `UPDATE ${table} FORCE INDEX (PRIMARY) SET published = TRUE ${type === "round" ? startWait : ""}
       WHERE ${keyColumn} IN (?) AND (${keyColumn}, version) IN (?) AND NOT published`,
      [group.map(keyOf), group.map((definition) => [keyOf(definition), definition.version])],
    );
  }
}

/** The highest version of each key, where that is higher than the stored one. In log order. */
export async function keepNewer<T extends OwnDefinition>(sql: Sql, ofOneType: T[]): Promise<T[]> {
  if (!ofOneType[0]) return [];

  const { table, keyColumn } = TABLES[ofOneType[0].type];
  const stored = await sql.rows<{ id: string; version: number }>(
    `SELECT ${keyColumn} AS id, version FROM ${table} WHERE ${keyColumn} IN (?)`,
    [ofOneType.map(keyOf)],
  );
  const versions = new Map(stored.map(({ id, version }) => [id, version]));

  const newer = new Map<string, T>();
  for (const definition of ofOneType) {
    const key = keyOf(definition);
    if (definition.version <= (versions.get(key) ?? 0)) continue;

    versions.set(key, definition.version);
    newer.set(key, definition);
  }
  return [...newer.values()];
}
