export const leagueTables = [
  // A player's cohort, and the three parts of where they are placed next.
  `ALTER TABLE round_score ADD COLUMN cohort INT UNSIGNED, ADD COLUMN next_division TINYINT UNSIGNED,
    ADD COLUMN missed SMALLINT UNSIGNED, ADD COLUMN assigned ENUM('earlier', 'this round')`,

  "ALTER TABLE round_shard ADD COLUMN league JSON",

  `CREATE TABLE IF NOT EXISTS league_assignment (
    incarnation VARBINARY(32) NOT NULL,
    -- The key of the round after which it was made. Empty before the league's first.
    follows VARBINARY(16) NOT NULL,
    user_id VARBINARY(128) NOT NULL,
    division TINYINT UNSIGNED NOT NULL,
    PRIMARY KEY (incarnation, follows, user_id),
    KEY by_user (user_id)
  )`,
];
