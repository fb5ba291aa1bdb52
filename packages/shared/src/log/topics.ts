/** Only `scores` has more than one partition. Compacted topics keep the last record of each key. */
export const TOPICS = {
  scores: { compacted: false },
  definitions: { compacted: true },
  profiles: { compacted: true },
  // Not compacted, because the first record for a revision number is the one that counts.
  revisions: { compacted: false },
  deliveries: { compacted: true },
  keys: { compacted: true },
  audit: { compacted: true },
  "gateway-view": { compacted: true },
  "dead-letters": { compacted: true },
} as const;

export type Topic = keyof typeof TOPICS;

export const ALL_TOPICS = Object.keys(TOPICS) as Topic[];

export interface OutgoingMessage {
  topic: Topic;
  partition: number;
  key: string;
  /** Null deletes the key from a compacted topic. */
  value: string | Buffer | null;
}

export interface LoggedMessage {
  partition: number;
  offset: number;
  /** When it was sent, by its sender's clock. */
  at: number;
  key: Buffer | null;
  value: Buffer | null;
}

/** The next offset to read, by partition. */
export type Positions = Map<number, number>;

export function topicName(prefix: string, topic: Topic): string {
  return `${prefix}.${topic}`;
}
