// `group_places` has four fields for each grouping, of which the first is the group's name.
export const groupColumns = [
  "ALTER TABLE standing_rows ADD COLUMN IF NOT EXISTS group_places String CODEC(ZSTD(1))",

  `ALTER TABLE standing_rows ADD COLUMN IF NOT EXISTS group_names Array(String) MATERIALIZED
    arrayFilter((field, number) -> number % 4 = 1 AND group_places != '',
      splitByChar(char(31), group_places), arrayEnumerate(splitByChar(char(31), group_places)))
    CODEC(ZSTD(1))`,
];
