import { auditEntriesNaming, type Sql } from "@laurel/shared/ledger";
import { auditMessage, withoutPlayer, type OutgoingMessage } from "@laurel/shared/log";

/**
 * The audit entries that name any of these players, without them. They are taken together, since
 * one entry may name several, and its last record is the one that stays.
 */
export async function auditErasure(sql: Sql, userIds: string[]): Promise<OutgoingMessage[]> {
  const entries = await auditEntriesNaming(sql, userIds);

  return entries.map((entry) => {
    const named = userIds.filter((userId) => entry.userIds.includes(userId));
    return auditMessage(named.reduce(withoutPlayer, entry));
  });
}
