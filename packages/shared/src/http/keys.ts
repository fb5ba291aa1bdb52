import { hash } from "node:crypto";
import type { Role } from "../contracts/index.ts";
import type { KeyHolder } from "./access.ts";
import type { HttpSettings } from "./settings.ts";

const FINGERPRINT_DIGITS = 12;

/**
 * The holders of the keys in settings. A Map finds text by a hash whose seed is random in each
 * process, so a guess that is nearly right takes no longer than any other.
 */
export function keyTable(settings: HttpSettings): Map<string, KeyHolder> {
  // Widest first, so that a key listed twice gets the narrower role.
  const lists: [Role, string[]][] = [
    ["admin", settings.LAUREL_ADMIN_KEYS],
    ["ingest", settings.LAUREL_INGEST_KEYS],
    ["read", settings.LAUREL_READ_KEYS],
  ];
  const table = new Map<string, KeyHolder>();

  for (const [role, keys] of lists) {
    for (const key of keys) table.set(key, holderOf(key, role));
  }
  return table;
}

function holderOf(key: string, role: Role): KeyHolder {
  const name = `settings-${hash("sha256", key).slice(0, FINGERPRINT_DIGITS)}`;
  const actor = { key_id: name, name };
  return { kind: "key", role, actor, boards: null, expiresAt: null, isRevoked: false };
}
