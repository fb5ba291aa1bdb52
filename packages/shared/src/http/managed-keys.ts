import { kafkaSettings, type Environment } from "../config/index.ts";
import {
  keyRecordSchema,
  Log,
  QUIET_TOPIC_WAIT_MS,
  TopicFollower,
  type KeyRecord,
} from "../log/index.ts";
import { Jobs, type Logger, type Service } from "../runtime/index.ts";
import type { KeyHolder } from "./access.ts";

/** What the `keys` topic says, as far as it has been read. It does no I/O. */
export class KeyRing {
  private readonly holders = new Map<string, KeyHolder>();

  find(secretHash: string): KeyHolder | undefined {
    return this.holders.get(secretHash);
  }

  apply({ keyId, secretHash, name, role, boards, expiresAt, revokedAt }: KeyRecord): void {
    const actor = { key_id: keyId, name };
    const holder = this.holders.get(secretHash) ?? {
      kind: "key",
      role,
      actor,
      boards,
      expiresAt,
      isRevoked: false,
    };

    holder.isRevoked ||= revokedAt !== null;
    this.holders.set(secretHash, holder);
  }

  /** Nothing will tell these holders of a revocation any more, so their callers must ask again. */
  discard(): void {
    for (const holder of this.holders.values()) holder.isRevoked = true;
  }
}

/** The keys that were made through the API. While Kafka is away, those last read go on working. */
export class ManagedKeys implements Service {
  private readonly log: Log;
  private readonly jobs: Jobs;
  private readonly follower: TopicFollower<KeyRecord, KeyRing>;

  constructor(env: Environment, logger: Logger) {
    this.log = new Log(kafkaSettings(env));
    this.follower = new TopicFollower({
      log: this.log,
      logger,
      consumer: "api",
      topic: "keys",
      schema: keyRecordSchema,
      waitMs: QUIET_TOPIC_WAIT_MS,
      newView(old) {
        old?.discard();
        return new KeyRing();
      },
      whenBehind: "The key cannot be checked until Kafka has been read. Try again shortly.",
    });

    this.jobs = new Jobs(logger);
    this.jobs.repeat("follow keys", 0, () => this.follower.follow());
  }

  /** Gives nothing until the topic has been read through, since a revocation may lie ahead. */
  recall(secretHash: string): KeyHolder | undefined {
    return this.follower.ageMs === Infinity ? undefined : this.follower.view.find(secretHash);
  }

  /** Catches up first, so that a key works as soon as it is made. Fails with a 503 if it cannot. */
  async find(secretHash: string): Promise<KeyHolder | undefined> {
    await this.follower.catchUp();
    return this.recall(secretHash);
  }

  /** Reads go on without Kafka, and so do the keys in settings. */
  async checkReady(): Promise<void> {}

  /** Does not wait for the long poll, which has nothing to finish. */
  async stop(): Promise<void> {
    void this.jobs.stop().then(() => this.log.close());
  }
}
