// The topic `gateway-view`: a gateway's view as of one record of `definitions`. That topic has every
// round there has ever been, so a gateway starts from here and reads only the rest. Without a saved view
// that fits the log, it reads everything.
import { promisify } from "node:util";
import { gunzipSync, gzip } from "node:zlib";
import {
  decodeRecord,
  encodeRecord,
  type Log,
  type OutgoingMessage,
  type Place,
} from "@laurel/shared/log";
import { upTo } from "@laurel/shared/runtime";
import { z } from "zod";
import { DefinitionView, type Fact } from "./view.ts";

const TOPIC = "gateway-view";
/** Always this many, each under its own key, so compaction leaves nothing of an earlier view. */
const PARTS = 64;

const partSchema = z.object({
  /** Raise it when a view learns more, or a definition gains a field with a default. */
  format: z.literal(1),
  /** Tells apart the parts of gateways that save at the same time. */
  saveId: z.string(),
  last: z.object({ offset: z.int(), at: z.int() }),
  /** A list of facts: JSON, gzipped, in base64. */
  facts: z.string(),
});
type Part = z.output<typeof partSchema>;

export async function saveView(log: Log, facts: Fact[], last: Place): Promise<void> {
  const [saveId, size] = [crypto.randomUUID(), Math.ceil(facts.length / PARTS)];
  const messages: OutgoingMessage[] = [];

  for (const index of upTo(PARTS)) {
    const packed = await promisify(gzip)(
      JSON.stringify(facts.slice(index * size, (index + 1) * size)),
    );
    const part: Part = { format: 1, saveId, last, facts: packed.toString("base64") };
    messages.push({ topic: TOPIC, partition: 0, key: String(index), value: encodeRecord(part, 2) });
  }
  await log.append(messages);
}

/** The parts of the last view, if it is whole and of this log. */
async function readParts(log: Log): Promise<Part[] | undefined> {
  const from = (await log.ends(TOPIC)).get(0)! - PARTS;
  if (from < (await log.starts(TOPIC)).get(0)!) return undefined;

  const parts: Part[] = [];
  for await (const messages of log.scan(TOPIC, new Map([[0, from]]))) {
    for (const { value } of messages) {
      const decoded = value && decodeRecord(partSchema, value);
      if (decoded?.status === "ok") parts.push(decoded.record);
    }
  }

  const own = parts.filter(({ saveId }) => saveId === parts[0]!.saveId);
  return own.length === PARTS && (await isInLog(log, own[0]!.last)) ? own : undefined;
}

async function isInLog(log: Log, { offset, at }: Place): Promise<boolean> {
  const end = (await log.ends("definitions")).get(0)!;
  return offset < end && (await log.sentAt("definitions", 0, offset)) === at;
}

/** How far the saved view goes, or -1. */
export async function savedOffset(log: Log): Promise<number> {
  return (await readParts(log))?.[0]!.last.offset ?? -1;
}

export async function hasSavedViews(log: Log): Promise<boolean> {
  return (await log.ends(TOPIC)).get(0)! > 0;
}

export async function loadView(
  log: Log,
): Promise<{ view: DefinitionView; last: Place } | undefined> {
  const parts = await readParts(log);
  if (!parts) return undefined;

  const view = new DefinitionView();
  for (const { facts } of parts) {
    const json = gunzipSync(Buffer.from(facts, "base64")).toString();
    for (const fact of JSON.parse(json) as Fact[]) view.learn(fact);
  }
  return { view, last: parts[0]!.last };
}
