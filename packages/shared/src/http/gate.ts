import type { IncomingMessage } from "node:http";
import proxyAddress from "@fastify/proxy-addr";
import { UserError } from "../config/index.ts";
import { formatTime, Problem } from "../contracts/index.ts";
import { hashOfSecret, SECRET_PREFIX } from "../log/keys.ts";
import { ANONYMOUS, hasLapsed, type Caller, type KeyHolder } from "./access.ts";
import { keyTable } from "./keys.ts";
import type { ManagedKeys } from "./managed-keys.ts";
import { networkOf, RateLimit } from "./rate-limit.ts";
import type { HttpSettings } from "./settings.ts";
import { PlayerTokens } from "./tokens.ts";

const BEARER = /^Bearer +(\S+)$/i;

const UNKNOWN_KEY = 'The key is not known. Send a valid one as "Authorization: Bearer <key>".';
const NO_MANAGED_KEYS =
  "This service knows only the keys in its settings. Set its LAUREL_KAFKA_BROKERS.";

/** Tells who is calling, and holds them to their rate. */
export class Gate {
  /** Whether any route asks it. */
  isUsed = false;
  /** Without them, only the keys in settings are known. */
  managedKeys?: Pick<ManagedKeys, "recall" | "find">;

  /** The keys in settings, and each managed key that has been used, so that both cost one lookup. */
  private readonly keys: Map<string, KeyHolder>;
  private readonly tokens: PlayerTokens;
  private readonly isTrustedProxy: ReturnType<typeof proxyAddress.compile>;
  private readonly perKey?: RateLimit;
  private readonly perAddress?: RateLimit;

  constructor(settings: HttpSettings) {
    const { LAUREL_RATE_LIMIT_PER_KEY: perKey, LAUREL_RATE_LIMIT_PER_ADDRESS: perAddress } =
      settings;

    this.keys = keyTable(settings);
    this.tokens = new PlayerTokens(settings);
    this.isTrustedProxy = proxyAddress.compile(settings.LAUREL_TRUSTED_PROXIES);
    if (perKey) this.perKey = new RateLimit(perKey, "key");
    if (perAddress) this.perAddress = new RateLimit(perAddress, "address");
  }

  requireKeys(): void {
    this.isUsed = true;
    if (this.keys.size > 0) return;

    throw new UserError(
      "No API keys are set. Set LAUREL_ADMIN_KEYS, LAUREL_INGEST_KEYS or LAUREL_READ_KEYS " +
        "to long random strings, such as the output of `openssl rand -hex 24`.",
    );
  }

  /** Counts a request against its key or else its address, or throws the 429. It checks no token. */
  holdToRate(request: IncomingMessage): void {
    if (!this.perKey && !this.perAddress) return;

    const credential = credentialOf(request);
    if (this.workingKey(credential)) this.perKey?.take(credential);
    else this.perAddress?.take(networkOf(proxyAddress(request, this.isTrustedProxy) ?? ""));
  }

  /** Only a new token from a published key, or a key that is not known yet, costs a promise. */
  identify(request: IncomingMessage): Caller | Promise<Caller> {
    if (!request.headers.authorization) return ANONYMOUS;

    const credential = credentialOf(request);
    const keyHolder = this.workingKey(credential);
    if (keyHolder) return keyHolder;
    if (credential.startsWith(SECRET_PREFIX)) return this.findManagedKey(credential);

    if (this.tokens.mightAccept(credential)) return this.tokens.verify(credential);
    throw new Problem("unauthorized", UNKNOWN_KEY);
  }

  private workingKey(credential: string): KeyHolder | undefined {
    const used = this.keys.get(credential);
    if (used && !hasLapsed(used)) return used;
    if (!credential.startsWith(SECRET_PREFIX)) return undefined;

    this.keys.delete(credential);
    const holder = this.managedKeys?.recall(hashOfSecret(credential));
    if (!holder || hasLapsed(holder)) return undefined;

    this.keys.set(credential, holder);
    return holder;
  }

  private async findManagedKey(secret: string): Promise<KeyHolder> {
    const secretHash = hashOfSecret(secret);
    const holder =
      this.managedKeys?.recall(secretHash) ?? (await this.managedKeys?.find(secretHash));
    if (holder && !hasLapsed(holder)) return holder;

    throw new Problem("unauthorized", this.managedKeys ? whyRefused(holder) : NO_MANAGED_KEYS);
  }
}

function credentialOf({ headers }: IncomingMessage): string {
  return BEARER.exec(headers.authorization ?? "")?.[1] ?? "";
}

function whyRefused(holder: KeyHolder | undefined): string {
  if (!holder) return UNKNOWN_KEY;

  const cause = holder.isRevoked
    ? "has been revoked"
    : `expired at ${formatTime(holder.expiresAt!)}`;
  return `The key ${cause}. Ask an admin for another.`;
}
