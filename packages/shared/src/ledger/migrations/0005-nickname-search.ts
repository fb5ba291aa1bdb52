// MySQL works the key out from the profile, so it is right whichever release wrote the row. It is
// the nickname with its case folded: through upper case first, so that ς and σ, or ı and i, are one.
const TEXT = "CONVERT(profile USING utf8mb4)";
const NICKNAME = `JSON_VALUE(${TEXT}, '$.nickname' RETURNING CHAR(128)) COLLATE utf8mb4_0900_bin`;

export const nicknameSearch = [
  // A profile that is not JSON must not fail its batch, and with it every later profile.
  `ALTER TABLE profile ADD COLUMN nickname_key VARBINARY(512)
    AS (IF(JSON_VALID(${TEXT}), LOWER(UPPER(${NICKNAME})), NULL)) VIRTUAL INVISIBLE`,
  "CREATE INDEX by_nickname ON profile (nickname_key)",
  // Leads to the few rounds in which anybody is hidden.
  "CREATE INDEX by_hidden ON round_correction (hidden)",
];
