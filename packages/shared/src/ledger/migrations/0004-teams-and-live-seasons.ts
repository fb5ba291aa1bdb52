export const teamsAndLiveSeasons = [
  `CREATE TABLE IF NOT EXISTS round_team_member (
    round_key BINARY(16) NOT NULL,
    user_id VARBINARY(128) NOT NULL,
    team VARBINARY(128) NOT NULL,
    -- The member's total, written so that byte order is board order.
    result_key VARBINARY(24) NOT NULL,
    attributes VARBINARY(4096),
    PRIMARY KEY (round_key, user_id, team),
    KEY by_team (round_key, team, result_key, user_id)
  )`,

  `CREATE TABLE IF NOT EXISTS round_live_change (
    round_key BINARY(16) NOT NULL,
    shard TINYINT UNSIGNED NOT NULL,
    -- The shard's last change before this batch, and after it.
    from_offset BIGINT NOT NULL,
    to_offset BIGINT NOT NULL,
    players INT NOT NULL,
    entries LONGBLOB NOT NULL,
    PRIMARY KEY (round_key, shard, to_offset)
  )`,

  `CREATE TABLE IF NOT EXISTS round_live_fold (
    round_key BINARY(16) NOT NULL,
    source_key BINARY(16) NOT NULL,
    shard TINYINT UNSIGNED NOT NULL,
    begun_pass BIGINT NOT NULL,
    ended_pass BIGINT NOT NULL,
    -- How far that pass took each shard of the source. NULL if it took the source out.
    offsets JSON,
    PRIMARY KEY (round_key, source_key, shard),
    KEY by_source (source_key)
  )`,
];
