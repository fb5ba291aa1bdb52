// Groups within a round. position-lists.ts says how `chunk` and `positions` hold a list.
export const groupTables = [
  "ALTER TABLE round_standing ADD COLUMN group_places VARBINARY(512)",

  `CREATE TABLE IF NOT EXISTS round_group (
    round_key BINARY(16) NOT NULL,
    draft INT UNSIGNED NOT NULL,
    grouping_index TINYINT UNSIGNED NOT NULL,
    name VARBINARY(64) NOT NULL,
    chunk INT UNSIGNED NOT NULL,
    -- How many members the group has. Only in its first chunk.
    total INT UNSIGNED,
    positions VARBINARY(5500) NOT NULL,
    PRIMARY KEY (round_key, draft, grouping_index, name, chunk)
  )`,

  // Who holds a tier, where tiers are judged within groups.
  `CREATE TABLE IF NOT EXISTS round_reward_position (
    round_key BINARY(16) NOT NULL,
    draft INT UNSIGNED NOT NULL,
    chunk INT UNSIGNED NOT NULL,
    positions VARBINARY(5500) NOT NULL,
    PRIMARY KEY (round_key, draft, chunk)
  )`,
];
