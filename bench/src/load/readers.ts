// Players who read, each with a token of their own.
import { randomUUID } from "node:crypto";
import { createSigner } from "fast-jwt";
import { userIdOf } from "./players.ts";

/** Signing while measuring would take from the servers' cores, so only every fifth player reads. */
const STRIDE = 5;
const TOKEN_LIFE_MS = 86_400_000;

export const TOKEN_SETTINGS = { LAUREL_JWT_SECRET: randomUUID() };

export type Sign = (userId: string) => string;

export function signerOf(options: { key: string; algorithm: "HS256" | "ES256" | "RS256" }): Sign {
  const sign = createSigner({ ...options, kid: options.algorithm, expiresIn: TOKEN_LIFE_MS });
  return (userId) => sign({ sub: userId });
}

export const tokenOf = signerOf({ key: TOKEN_SETTINGS.LAUREL_JWT_SECRET, algorithm: "HS256" });

interface Reader {
  userId: string;
  token: string;
}

export class Readers {
  private readonly signed: Reader[] = [];

  constructor(private readonly sign: Sign) {}

  signFor(players: number): void {
    while (this.signed.length * STRIDE < players) {
      const userId = userIdOf(this.signed.length * STRIDE);
      this.signed.push({ userId, token: this.sign(userId) });
    }
  }

  anyOf(players: number): Reader {
    this.signFor(players);
    return this.signed[Math.floor((Math.random() * players) / STRIDE)]!;
  }
}

export const PLAYERS = new Readers(tokenOf);
