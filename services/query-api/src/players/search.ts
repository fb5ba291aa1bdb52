// Finds players by nickname, through the index on profile.nickname_key.
import { decodeCursor, pageOf, type FoundUser, type List } from "@laurel/shared/contracts";
import type { Sql } from "@laurel/shared/ledger";
import { z } from "zod";

/** The text as its column has it. MySQL folds both, so their ideas of case cannot differ. */
const KEY = "CAST(LOWER(UPPER(CONVERT(? USING utf8mb4) COLLATE utf8mb4_0900_bin)) AS BINARY)";

const placeSchema = z.tuple([z.string(), z.string()]);

interface FoundRow {
  nicknameKey: string;
  userId: string;
  profile: string;
}

/** In the order of the nicknames, so an exact match comes first. */
export async function searchByNickname(
  sql: Sql,
  { nickname, limit, cursor }: { nickname: string; limit: number; cursor?: string },
): Promise<List<FoundUser>> {
  const [afterKey, afterId] = cursor === undefined ? ["", ""] : decodeCursor(placeSchema, cursor);

  // No byte of UTF-8 is FF. A range needs no escaping of % and _, as LIKE would.
  const rows = await sql.rows<FoundRow>(
    `SELECT nickname_key AS nicknameKey, user_id AS userId, profile FROM profile
     WHERE nickname_key >= ${KEY} AND nickname_key < CONCAT(${KEY}, x'FF')
       AND (nickname_key > ? OR (nickname_key = ? AND user_id > ?))
     ORDER BY nickname_key, user_id LIMIT ?`,
    [nickname, nickname, afterKey, afterKey, afterId, limit + 1],
  );

  return pageOf(
    rows,
    limit,
    ({ userId, profile }) => ({ user_id: userId, profile: JSON.parse(profile) }),
    ({ nicknameKey, userId }) => [nicknameKey, userId],
  );
}
