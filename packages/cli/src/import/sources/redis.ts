import { isUtf8 } from "node:buffer";
import { createHash } from "node:crypto";
import { UserError } from "@laurel/shared/config";
import { Redis } from "ioredis";
import type { Progress } from "../../terminal/progress.ts";
import { quoted } from "../../terminal/text.ts";
import type { Row, Source } from "../row.ts";

const PAGE_MEMBERS = 1000;
const TIMEOUT_MS = 10_000;

export function isRedisUrl(text: string): boolean {
  return /^rediss?:\/\//i.test(text);
}

/** Reads a sorted set, and never writes to it. Members are user ids. */
export function redisSource(url: string, key: string, progress: Progress): Source {
  if (!URL.canParse(url)) throw new UserError("Write the Redis URL like redis://localhost:6379/0.");

  const keyHash = createHash("sha256").update(key).digest("hex").slice(0, 16);
  const rows = rowsOf(url, key, progress);
  return { rows, isTable: false, favoursPoint: true, totalsEventId: `redis-${keyHash}` };
}

async function* rowsOf(url: string, key: string, progress: Progress): AsyncGenerator<Row> {
  const redis = new Redis(url, {
    lazyConnect: true,
    retryStrategy: () => null,
    connectTimeout: TIMEOUT_MS,
    commandTimeout: TIMEOUT_MS,
  });
  // Commands only say that the connection is closed; this says why.
  let connectionError: Error | undefined;
  redis.on("error", (error: Error) => (connectionError ??= error));

  try {
    await redis.connect();
    if (connectionError) throw connectionError;
    await assertSortedSet(redis, key);
    yield* scan(redis, key, progress);
  } catch (error) {
    if (error instanceof UserError) throw error;

    // Only the host: the URL may hold a password.
    const { message } = connectionError ?? (error as Error);
    throw new UserError(`Cannot read Redis at ${new URL(url).host}: ${message}`);
  } finally {
    redis.disconnect();
  }
}

async function assertSortedSet(redis: Redis, key: string): Promise<void> {
  const type = await redis.type(key);
  if (type === "none") throw new UserError(`Redis has no key ${quoted(key)} in that database.`);
  if (type !== "zset") throw new UserError(`${quoted(key)} is a ${type}, not a sorted set.`);
}

/** Unlike pages by rank, ZSCAN misses nobody while the game goes on writing. */
async function* scan(redis: Redis, key: string, progress: Progress): AsyncGenerator<Row> {
  let cursor = "0";
  let members = 0;

  do {
    const [next, page] = await redis.zscanBuffer(key, cursor, "COUNT", PAGE_MEMBERS);
    for (let index = 0; index < page.length; index += 2)
      yield memberRow(page[index]!, page[index + 1]!);

    members += page.length / 2;
    progress.update(members);
    cursor = next.toString();
  } while (cursor !== "0");
}

function memberRow(member: Buffer, score: Buffer): Row {
  const userId = member.toString();
  const value = Number(score.toString());

  return {
    location: `member ${quoted(userId)}`,
    fields: { user_id: userId, score: Number.isFinite(value) ? value : score.toString() },
    extras: [],
    fault: isUtf8(member) ? undefined : "is not UTF-8 text, so it cannot be a user id",
  };
}
