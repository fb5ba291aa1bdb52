// The benchmark's players are worked out from their number, so the expected standings are too.
import { createHash } from "node:crypto";

const ID_BITS = 24;
const TIMES = 60_000;
const MAX_SCORE = 2 ** 22;
const START_MS = Date.now() - TIMES;
const timeTexts = Array.from({ length: TIMES }, (_, ms) => new Date(START_MS + ms).toISOString());

/** How many different scores and finish times a round's players have. */
export interface Shape {
  scores: number;
  times: number;
}

export const SPREAD: Shape = { scores: 1_000_000, times: TIMES };
export const TIE_HEAVY: Shape = { scores: 100, times: TIMES };
export const ALL_EQUAL: Shape = { scores: 1, times: 1 };

function scramble(value: number, salt: number): number {
  const mixed = Math.imul(value ^ salt, 0x85ebca6b);
  return Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35) >>> 8;
}

/** Scattered, as real ids are, so that no index is filled in order. No two players share one. */
function idNumberOf(player: number): number {
  return Math.imul(player, 0x9e3779b1) & (2 ** ID_BITS - 1);
}

const hex = (value: number): string => value.toString(16).padStart(6, "0");

/** A UUID that sorts as its number does. */
function idOfNumber(number: number): string {
  const [a, b, c, d] = [3, 5, 7, 11].map((salt) => hex(scramble(number, salt << 25)));
  return `${hex(number)}00-${a!.slice(2)}-4${b!.slice(3)}-8${b!.slice(0, 3)}-${c}${d}`;
}

export const userIdOf = (player: number): string => idOfNumber(idNumberOf(player));

export const shortIdOfNumber = (number: number): string => `p${String(number).padStart(8, "0")}`;

/** Of 9 bytes, for players whom SQL has to name too, or who are very many. */
export const shortIdOf = (player: number): string => shortIdOfNumber(idNumberOf(player));

const COUNTRIES = ["BR", "US", "IN", "DE", "JP", "NG", "KR"];
const PLATFORMS = ["ios", "android", "pc"];

function usualAttributes(player: number): string {
  const [country, platform] = [COUNTRIES[player % 7], PLATFORMS[player % 3]];
  return `,"attributes":{"country":"${country}","platform":"${platform}","level":${player % 60}}`;
}

/** A player who moves gains up to as much again. */
function scoreOf(shape: Shape, player: number, hasMoved: boolean): number {
  const first = scramble(player, 1) % shape.scores;
  return hasMoved ? first + 1 + (scramble(player, 2 ** 25) % shape.scores) : first;
}

const timeOf = (shape: Shape, player: number): number => scramble(player, 2 ** 26) % shape.times;

export interface Posting {
  shape: Shape;
  moves?: boolean;
  /** More JSON fields for each score, with a comma before them. By default, three attributes. */
  extra?: string | ((player: number) => string);
  idOf?: (player: number) => string;
}

export function scoresJson(
  { shape, moves = false, extra = usualAttributes, idOf = userIdOf }: Posting,
  first: number,
  count: number,
): string {
  const scores: string[] = [];
  for (let player = first; player < first + count; player++) {
    const [score, time] = [scoreOf(shape, player, moves), timeTexts[timeOf(shape, player)]];
    const more = typeof extra === "string" ? extra : extra(player);
    scores.push(`{"user_id":"${idOf(player)}","score":${score},"finished_at":"${time}"${more}}`);
  }
  return `[${scores.join(",")}]`;
}

export function profilesJson(first: number, count: number): string {
  const profiles = Array.from({ length: count }, (_, index) => {
    const user_id = userIdOf(first + index);
    return {
      user_id,
      nickname: `Player ${first + index}`,
      avatar: `https://cdn.example.com/avatars/${user_id}.png`,
      level: index % 60,
    };
  });
  return JSON.stringify({ profiles });
}

/** A plain sort of players 0 to `count`, of whom the first `moved` have moved. */
export class ExpectedStandings {
  private readonly keys: BigUint64Array;

  constructor(
    shape: Shape,
    count: number,
    moved = 0,
    private readonly nameOf: (number: number) => string = idOfNumber,
  ) {
    this.keys = new BigUint64Array(count);
    for (let player = 0; player < count; player++) {
      const result =
        (MAX_SCORE - scoreOf(shape, player, player < moved)) * 2 ** 16 + timeOf(shape, player);
      this.keys[player] = (BigInt(result) << BigInt(ID_BITS)) | BigInt(idNumberOf(player));
    }
    this.keys.sort();
  }

  at(rank: number): { userId: string; score: number } {
    const key = this.keys[rank - 1]!;
    const userId = this.nameOf(Number(BigInt.asUintN(ID_BITS, key)));
    return { userId, score: MAX_SCORE - Number(key >> BigInt(ID_BITS + 16)) };
  }

  digest(): string {
    const hash = createHash("sha256");
    for (let rank = 1; rank <= this.keys.length; rank++) {
      const { userId, score } = this.at(rank);
      hash.update(`${rank}\t${userId}\t${score}\n`);
    }
    return hash.digest("hex");
  }
}
