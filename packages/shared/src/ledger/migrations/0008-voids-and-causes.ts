export const voidsAndCauses = [
  `ALTER TABLE round_shard
    ADD COLUMN void_step INT NOT NULL DEFAULT 0,
    ADD COLUMN extent VARBINARY(1024)`,

  `ALTER TABLE ban
    ADD COLUMN since BIGINT,
    ADD COLUMN expires_at BIGINT,
    ADD COLUMN revise_from BIGINT,
    ADD KEY by_expiry (banned, expires_at)`,

  `CREATE TABLE IF NOT EXISTS board_void (
    void_id VARBINARY(128) PRIMARY KEY,
    -- The key of the task that carries out its board's voids.
    task_key BINARY(16) NOT NULL,
    pending BOOLEAN NOT NULL,
    requested_at BIGINT NOT NULL,
    definition JSON NOT NULL,
    KEY by_pending (task_key, pending, requested_at)
  )`,

  `CREATE TABLE IF NOT EXISTS round_void (
    round_key BINARY(16) NOT NULL,
    shard TINYINT UNSIGNED NOT NULL,
    void_id VARBINARY(128) NOT NULL,
    definition JSON NOT NULL,
    is_open BOOLEAN NOT NULL,
    PRIMARY KEY (round_key, shard, void_id),
    KEY by_void (void_id)
  )`,

  `CREATE TABLE IF NOT EXISTS round_cause (
    round_key BINARY(16) NOT NULL,
    shard TINYINT UNSIGNED NOT NULL,
    kafka_offset BIGINT NOT NULL,
    kind VARCHAR(16) NOT NULL,
    cause_id VARBINARY(128),
    version BIGINT,
    user_id VARBINARY(128),
    reason TEXT,
    PRIMARY KEY (round_key, shard, kafka_offset),
    KEY by_user (user_id)
  )`,
];
