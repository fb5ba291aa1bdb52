import { hash } from "node:crypto";
import { createVerifier, TokenError } from "fast-jwt";
import {
  createRemoteJWKSet,
  decodeProtectedHeader,
  errors,
  jwtVerify,
  type JWTPayload,
  type JWTVerifyGetKey,
} from "jose";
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

/**
 * Checks player tokens. One that is signed with the secret is checked each time, which costs little
 * more than remembering it. One from a published key is remembered for a short while.
 */
export class PlayerTokens {
  private readonly verified = new LRUCache<string, Caller>({ max: MAX_CACHED_TOKENS });
  private readonly bySecret?: (token: string) => JWTPayload;
  private readonly byPublishedKey?: (token: string) => Promise<{ payload: JWTPayload }>;

  constructor(settings: HttpSettings) {
    const { LAUREL_JWT_ISSUER: issuer, LAUREL_JWT_AUDIENCE: audience } = settings;
    // fast-jwt passes over a claim that is missing, whatever values are allowed for it.
    const requiredClaims = ["sub", "exp", ...(issuer ? ["iss"] : []), ...(audience ? ["aud"] : [])];

    if (settings.LAUREL_JWT_SECRET) {
      this.bySecret = createVerifier({
        key: settings.LAUREL_JWT_SECRET,
        algorithms: ["HS256"],
        requiredClaims,
        allowedIss: issuer,
        allowedAud: audience,
      });
    }
    if (settings.LAUREL_JWKS_URL) {
      const keys = publishedKeys(settings.LAUREL_JWKS_URL);
      const options = { algorithms: PUBLIC_KEY_ALGORITHMS, requiredClaims, issuer, audience };
      this.byPublishedKey = (token) => jwtVerify(token, keys, options);
    }
  }

  mightAccept(credential: string): boolean {
    return (
      !!(this.bySecret ?? this.byPublishedKey) &&
      credential.indexOf(".") < credential.lastIndexOf(".")
    );
  }

  verify(token: string): Caller | Promise<Caller> {
    const { bySecret, byPublishedKey } = this;
    try {
      if (bySecret && (!byPublishedKey || decodeProtectedHeader(token).alg === "HS256")) {
        return playerOf(bySecret(token));
      }
    } catch (error) {
      return refuse(error);
    }

    const fingerprint = hash("sha256", token, "base64");
    return this.verified.get(fingerprint) ?? this.verifyAndRemember(token, fingerprint);
  }

  private async verifyAndRemember(token: string, fingerprint: string): Promise<Caller> {
    const { payload } = await this.byPublishedKey!(token).catch(refuse);
    const caller = playerOf(payload);

    const ttl = Math.floor(Math.min(payload.exp! * 1000 - Date.now(), MAX_CACHED_MS));
    if (ttl > 0) this.verified.set(fingerprint, caller, { ttl });
    return caller;
  }
}

function playerOf({ sub, laurel_boards: limit }: JWTPayload): Caller {
  const userId = userIdSchema.safeParse(sub);
  if (!userId.success) throw refused('its "sub" claim is not a user id');

  const boards = limit === undefined ? null : boardLimitSchema.safeParse(limit).data;
  if (boards === undefined) {
    throw refused('its "laurel_boards" claim is not a list of board ids, or prefixes and *');
  }
  return { kind: "player", userId: userId.data, boards };
}

function refuse(error: unknown): never {
  if (error instanceof Problem) throw error;

  const isExplained = error instanceof errors.JOSEError || error instanceof TokenError;
  throw refused(isExplained ? error.message.replace(/\.$/, "") : "it cannot be read");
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
