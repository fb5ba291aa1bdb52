// Encrypts webhooks' signing secrets before they reach MySQL and the log.
import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from "node:crypto";
import { commaSeparated, readVariables, type Environment } from "@laurel/shared/config";
import type { WebhookDefinition } from "@laurel/shared/log";
import { z } from "zod";

/**
 * An encrypted secret is `encrypted:1:<key id>:<nonce, tag and ciphertext in base64>`, in the plain
 * one's field. No plain secret has a colon, so 0.1.0 keeps it unharmed, and refuses to sign with it.
 */
const PREFIX = "encrypted:1:";
const ALGORITHM = "aes-256-gcm";
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

type Stored = Pick<WebhookDefinition, "webhookId" | "secret">;

interface Key {
  id: string;
  bytes: Buffer;
}

function deriveKey(setting: string): Key {
  const derive = (purpose: string, length: number): Buffer =>
    Buffer.from(hkdfSync("sha256", setting, "laurel webhook secrets", purpose, length));

  return { id: derive("id", 8).toString("hex"), bytes: derive("key", 32) };
}

export class SecretCipher {
  /** The first encrypts, and any decrypts. With none, secrets are stored as they are. */
  private readonly keys: Key[];

  constructor(env: Environment) {
    const { LAUREL_ENCRYPTION_KEYS: settings = [] } = readVariables(env, {
      LAUREL_ENCRYPTION_KEYS: commaSeparated
        .pipe(z.array(z.string().min(32, "each must have 32 characters or more")).min(1))
        .optional(),
    });
    this.keys = settings.map(deriveKey);
  }

  get hasKey(): boolean {
    return this.keys.length > 0;
  }

  /** Whether a stored secret is in the form that `encrypt` gives. */
  isCurrent(secret: string): boolean {
    const [key] = this.keys;
    return key ? secret.startsWith(`${PREFIX}${key.id}:`) : !secret.startsWith(PREFIX);
  }

  /** The result opens for this webhook alone, so it cannot be copied to one with another URL. */
  encrypt({ webhookId, secret }: Stored): string {
    const [key] = this.keys;
    if (!key) return secret;

    const nonce = randomBytes(NONCE_BYTES);
    const cipher = createCipheriv(ALGORITHM, key.bytes, nonce).setAAD(Buffer.from(webhookId));
    const ciphertext = Buffer.concat([cipher.update(secret), cipher.final()]);
    const packed = Buffer.concat([nonce, cipher.getAuthTag(), ciphertext]);
    return `${PREFIX}${key.id}:${packed.toString("base64")}`;
  }

  /** Undefined if no key opens it. */
  decrypt({ webhookId, secret }: Stored): string | undefined {
    if (!secret.startsWith(PREFIX)) return secret;

    const [keyId, base64 = ""] = secret.slice(PREFIX.length).split(":");
    const key = this.keys.find(({ id }) => id === keyId);
    if (!key) return undefined;

    try {
      const packed = Buffer.from(base64, "base64");
      const nonce = packed.subarray(0, NONCE_BYTES);
      const decipher = createDecipheriv(ALGORITHM, key.bytes, nonce, { authTagLength: TAG_BYTES })
        .setAAD(Buffer.from(webhookId))
        .setAuthTag(packed.subarray(NONCE_BYTES, NONCE_BYTES + TAG_BYTES));
      const ciphertext = packed.subarray(NONCE_BYTES + TAG_BYTES);
      return Buffer.concat([decipher.update(ciphertext), decipher.final()]).toString();
    } catch {
      return undefined;
    }
  }
}
