import type { Client, Context } from "./client.ts";

export interface IssuedKey {
  keyId: string;
  secret: string;
  isRevoked: boolean;
}

/** Makes keys, and revokes about half of them. */
export class KeyKeeper implements Client {
  readonly restMs = 5000;
  readonly issued: IssuedKey[] = [];

  constructor(private readonly context: Context) {}

  async step(): Promise<void> {
    const { http, random } = this.context;
    const { answer } = await http.insist("POST", "/v1/keys", { name: "reader", role: "read" });
    this.issued.push({ keyId: answer.body.key_id, secret: answer.body.secret, isRevoked: false });
    if (random.percent(50)) return;

    const key = random.pick(this.issued.filter(({ isRevoked }) => !isRevoked));
    await http.insist("DELETE", `/v1/keys/${key.keyId}`);
    key.isRevoked = true;
  }
}
