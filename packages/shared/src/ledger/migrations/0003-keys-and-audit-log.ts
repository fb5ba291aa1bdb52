// A `record` is the one in the log. It is kept as text, since a JSON column would reorder its fields.

export const keysAndAuditLog = [
  `CREATE TABLE IF NOT EXISTS api_key (
    key_id VARBINARY(64) PRIMARY KEY,
    revoked BOOLEAN NOT NULL,
    record BLOB NOT NULL
  )`,

  // Each index ends in the primary key, which sorts by time.
  `CREATE TABLE IF NOT EXISTS audit_entry (
    entry_id VARBINARY(32) PRIMARY KEY,
    board_id VARBINARY(64),
    key_id VARBINARY(64) NOT NULL,
    key_name VARBINARY(400) NOT NULL,
    action VARBINARY(32) NOT NULL,
    change_id VARBINARY(32),
    published BOOLEAN NOT NULL,
    record MEDIUMBLOB NOT NULL,
    KEY by_board (board_id),
    KEY by_key (key_id),
    KEY by_name (key_name),
    KEY by_change (change_id),
    KEY by_published (published)
  )`,

  `CREATE TABLE IF NOT EXISTS audit_player (
    user_id VARBINARY(128) NOT NULL,
    entry_id VARBINARY(32) NOT NULL,
    PRIMARY KEY (user_id, entry_id),
    KEY by_entry (entry_id)
  )`,
];
