import type { Run } from "../run.ts";
import { eventually } from "../time.ts";

/** On each service, a route that gives a read key 403, and a revoked one 401. */
const FOR_ADMINS = [
  ["round-service", "/v1/keys"],
  ["ingest-gateway", "/v1/moderation/erasures/none"],
  ["query-api", "/v1/health"],
] as const;

/** Every copy knows each key that was made, and refuses each that was revoked. */
export async function* checkKeys({ cluster, workload }: Run): AsyncGenerator<string> {
  for (const [service, path] of FOR_ADMINS) {
    for (const copy of cluster.copiesOf(service)) {
      for (const { keyId, secret, isRevoked } of workload.keyKeeper.issued) {
        const status = await statusWith(secret, copy.url + path);
        if (status === (isRevoked ? 401 : 403)) continue;

        yield `${copy.process.name} gave ${status} to the ${isRevoked ? "revoked " : ""}key ${keyId}`;
      }
    }
  }
}

function statusWith(secret: string, url: string): Promise<number> {
  return eventually(30_000, async () => {
    const response = await fetch(url, { headers: { authorization: `Bearer ${secret}` } });
    const text = await response.text();
    if (response.status === 503) throw new Error(text);
    return response.status;
  });
}

/** The audit log has each acknowledged ban and change of a key, and no erased player. */
export async function* checkAuditLog({ http, history, workload }: Run): AsyncGenerator<string> {
  const entries = await http.list("/v1/audit-log", 1000);
  const listed = new Set(
    entries.map(({ action, board_id, detail }) =>
      [action, board_id, detail.key_id ?? detail.user_ids].join(),
    ),
  );

  const expected = [
    ...history.bans
      .filter(({ isUnconfirmed }) => !isUnconfirmed)
      .map((ban) => [ban.banned ? "ban.create" : "ban.lift", ban.boardId, ban.userId]),
    ...workload.keyKeeper.issued.flatMap(({ keyId, isRevoked }) =>
      ["key.create", ...(isRevoked ? ["key.revoke"] : [])].map((action) => [action, null, keyId]),
    ),
  ];
  for (const change of expected.map((parts) => parts.join())) {
    if (!listed.has(change)) yield `the audit log lacks ${change}`;
  }

  const text = JSON.stringify(entries);
  for (const { userId } of history.erasures) {
    if (text.includes(JSON.stringify(userId))) yield `the audit log names ${userId}`;
  }
}
