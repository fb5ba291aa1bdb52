import { listAt, type ListOptions, type Paged } from "./paging.ts";
import { Resource } from "./resource.ts";
import { route, type Abortable } from "./transport.ts";
import type { Key, KeyPlan, NewKey, OwnKey } from "./types/access.ts";
import type { List } from "./types/leaderboards.ts";
import type { Filters } from "./types/schemas.ts";

export class Keys extends Resource {
  /** The answer alone holds the `secret`. It is never retried, since that could make a second key. */
  create(plan: KeyPlan): Promise<NewKey> {
    return this.transport.jsonOnce({ method: "POST", path: "/v1/keys", body: plan });
  }

  list(options: ListOptions & Filters<"listKeysQuery"> = {}): Paged<List<Key>> {
    return listAt(this.transport, "/v1/keys", options);
  }

  get(keyId: string, { signal }: Abortable = {}): Promise<Key> {
    return this.transport.json({ path: route`/v1/keys/${keyId}`, signal });
  }

  revoke(keyId: string): Promise<void> {
    return this.transport.json({ method: "DELETE", path: route`/v1/keys/${keyId}` });
  }

  /** The key that this client uses, whatever its role. */
  own({ signal }: Abortable = {}): Promise<OwnKey> {
    return this.transport.json({ path: "/v1/me", signal });
  }
}
