import { createRemoteJWKSet, errors, jwtVerify, type JWTPayload, type JWTVerifyGetKey } from "jose";
import { LRUCache } from "lru-cache";
import { boardLimitSchema, Problem, userIdSchema } from "../contracts/index.ts";
import type { Caller } from "./access.ts";
import type { HttpSettings } from "./settings.ts";

const MAX_CACHED_TOKENS = 100_000;
const MAX_CACHED_MS = 60_000;
const JWKS_TIMEOUT_MS = 2000;
const JWKS_COOLDOWN_MS = 5000;

const PUBLIC_KEY_ALGORITHMS = [
  ...["RS", "PS", "ES"].flatMap((family) => [`${family}256`, `${family}384`, `${family}512`]),
  "EdDSA",
  "Ed25519",
];

/** Checks player tokens, and remembers the good ones for a short while. */
export class PlayerTokens {
  private readonly verified = new LRUCache<string, Caller>({ max: MAX_CACHED_TOKENS });
  private readonly algorithms: string[] = [];
  private readonly keyFor: JWTVerifyGetKey;

  constructor(private readonly settings: HttpSettings) {
    const secret = new TextEncoder().encode(settings.LAUREL_JWT_SECRET);
    const published = settings.LAUREL_JWKS_URL ? publishedKeys(settings.LAUREL_JWKS_URL) : null;

    if (secret.length > 0) this.algorithms.push("HS256");
    if (published) this.algorithms.push(...PUBLIC_KEY_ALGORITHMS);

    // jose refuses any algorithm that is not listed before it asks for a key.
    this.keyFor = (header, token) =>
      published && header.alg !== "HS256" ? published(header, token) : secret;
  }

  mightAccept(credential: string): boolean {
    return this.algorithms.length > 0 && credential.split(".").length === 3;
  }

  recall(fingerprint: string): Caller | undefined {
    return this.verified.get(fingerprint);
  }

  async verify(token: string, fingerprint: string): Promise<Caller> {
    const { sub, exp = 0, laurel_boards: limit } = await this.claimsOf(token);
    const userId = userIdSchema.safeParse(sub);
    if (!userId.success) throw refused('its "sub" claim is not a user id');

    const boards = limit === undefined ? null : boardLimitSchema.safeParse(limit).data;
    if (boards === undefined) {
      throw refused('its "laurel_boards" claim is not a list of board ids, or prefixes and *');
    }

    const caller: Caller = { kind: "player", userId: userId.data, boards };
    const ttl = Math.floor(Math.min(exp * 1000 - Date.now(), MAX_CACHED_MS));
    if (ttl > 0) this.verified.set(fingerprint, caller, { ttl });

    return caller;
  }

  private async claimsOf(token: string): Promise<JWTPayload> {
    try {
      const { payload } = await jwtVerify(token, this.keyFor, {
        algorithms: this.algorithms,
        requiredClaims: ["sub", "exp"],
        issuer: this.settings.LAUREL_JWT_ISSUER,
        audience: this.settings.LAUREL_JWT_AUDIENCE,
      });
      return payload;
    } catch (error) {
      if (error instanceof Problem) throw error;
      throw refused(error instanceof errors.JOSEError ? error.message : "it cannot be read");
    }
  }
}

function refused(cause: string): Problem {
  return new Problem("unauthorized", `The player token was refused: ${cause}. Get a new one.`);
}

/** A key set that cannot be fetched is an outage, and must not look like a bad token. */
function publishedKeys(url: string): JWTVerifyGetKey {
  const keySet = createRemoteJWKSet(new URL(url), {
    timeoutDuration: JWKS_TIMEOUT_MS,
    cooldownDuration: JWKS_COOLDOWN_MS,
  });

  return async (header, token) => {
    try {
      return await keySet(header, token);
    } catch (error) {
      if (error instanceof errors.JWKSNoMatchingKey) throw error;
      if (error instanceof errors.JWKSMultipleMatchingKeys) throw error;
      throw new Problem("unavailable", "The keys at LAUREL_JWKS_URL cannot be read. Try again.");
    }
  };
}
