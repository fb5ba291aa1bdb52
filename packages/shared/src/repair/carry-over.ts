// How a service logs its tables again in `migrate --new-log`.
import type { OutgoingMessage, Topic } from "../log/index.ts";
import { chunksOf } from "../runtime/index.ts";
import type { LogStores } from "./log-fit.ts";

/** Ends each record that was made from MySQL's rows. Readers ignore the field. */
const CARRIED = ',"carried":true}';
const MESSAGES_PER_APPEND = 500;

/** For each topic, the partitions that are being replaced, and where their new records begin. */
export type LostPartitions = Map<Topic, Map<number, number>>;

/**
 * Logs MySQL's rows on a topic of one partition, if that is being replaced. The gateway may be
 * writing there already, so a key that it has used is left out: its record is the newer.
 */
export async function carryOver<Row>(
  { log }: LogStores,
  lostPartitions: LostPartitions,
  topic: Topic,
  pages: AsyncIterable<Row[]>,
  messageOf: (row: Row) => OutgoingMessage,
): Promise<void> {
  let position = lostPartitions.get(topic)?.get(0);
  if (position === undefined) return;
  const newer = new Set<string>();

  for await (const page of pages) {
    for await (const messages of log.scan(topic, new Map([[0, position]]))) {
      for (const { key, value, offset } of messages) {
        if (!String(value).endsWith(CARRIED)) newer.add(String(key));
        position = offset + 1;
      }
    }

    const messages = page
      .map(messageOf)
      .filter(({ key }) => !newer.has(key))
      .map((message) => ({ ...message, value: String(message.value).slice(0, -1) + CARRIED }));
    for (const chunk of chunksOf(messages, MESSAGES_PER_APPEND)) await log.append(chunk);
  }
}
