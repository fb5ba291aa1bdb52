// The generated columns take no space, and follow the writes of a release that does not know them.
export const playerIndex = [
  `ALTER TABLE round_shard ADD COLUMN indexed_offset BIGINT`,
  `ALTER TABLE round_shard
    ADD COLUMN is_indexed BOOLEAN AS (indexed_offset <=> applied_offset) VIRTUAL INVISIBLE`,
  `ALTER TABLE round_shard ADD KEY by_indexed (is_indexed)`,

  `CREATE TABLE IF NOT EXISTS round_unranked_player (
    round_key BINARY(16) NOT NULL,
    shard TINYINT UNSIGNED NOT NULL,
    user_id VARBINARY(128) NOT NULL,
    PRIMARY KEY (round_key, shard, user_id),
    KEY by_user (user_id)
  )`,

  // Settlement indexes the rounds that settled before, once the copies that would not erase a
  // player from that table have been replaced.
  `INSERT IGNORE INTO round_task (kind, round_key, token, due_at)
    SELECT 'index', round_key, 0, NOW(3) + INTERVAL 1 HOUR FROM round_result`,

  // An erasure's pseudonym depends on the numbers of shards that a board has had.
  `ALTER TABLE game_round
    ADD COLUMN shards TINYINT UNSIGNED AS (IF(phase = 'cancelled', NULL,
      JSON_VALUE(definition, '$.rules.shards' RETURNING UNSIGNED))) VIRTUAL INVISIBLE,
    ADD COLUMN created_at BIGINT AS (JSON_VALUE(definition, '$.createdAt' RETURNING SIGNED)) VIRTUAL INVISIBLE`,
  `ALTER TABLE game_round ADD KEY by_shards (incarnation, shards, created_at)`,
];
