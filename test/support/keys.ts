import { Api } from "./api.ts";
import { uniqueId } from "./rounds.ts";

/** Makes a managed key with a name of its own. Its `api` calls with it. */
export async function makeKey(admin: Api, role: string, fields: object = {}) {
  const key = await admin.post("/v1/keys", { name: uniqueId(role), role, ...fields });
  const actor = { key_id: key.key_id, name: key.name };
  return { ...key, actor, api: new Api(admin.url, key.secret, admin.copies) };
}
