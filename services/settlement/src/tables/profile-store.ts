// The table profile.
import type { Ledger, Sql } from "@laurel/shared/ledger";
import type { ProfileRecord } from "@laurel/shared/log";
import { PAGE_ROWS } from "./bulk.ts";

export async function writeProfiles(sql: Sql, records: ProfileRecord[]): Promise<void> {
  const kept = records
    .filter(({ profile }) => profile !== null)
    .map(({ userId, profile }) => [userId, profile]);
  const erased = records.filter(({ profile }) => profile === null).map(({ userId }) => userId);

  if (kept.length > 0) {
    await sql.run(
      "INSERT INTO profile (user_id, profile) VALUES ? ON DUPLICATE KEY UPDATE profile = VALUES(profile)",
      [kept],
    );
  }
  if (erased.length > 0) await sql.run("DELETE FROM profile WHERE user_id IN (?)", [erased]);
}

export function allProfiles(ledger: Ledger): AsyncIterable<ProfileRecord[]> {
  return ledger.pages("SELECT user_id AS userId, profile FROM profile", [], PAGE_ROWS);
}
