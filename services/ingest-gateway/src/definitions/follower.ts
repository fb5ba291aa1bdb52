import { definitionSchema, TopicFollower, type Definition, type Log } from "@laurel/shared/log";
import type { Logger } from "@laurel/shared/runtime";
import { DefinitionView } from "./view.ts";

/** The round service waits this long after closing a round before it seals it. */
const MAX_AGE_MS = 2000;
const POLL_MS = 400;

export class DefinitionFollower extends TopicFollower<Definition, DefinitionView> {
  constructor(log: Log, logger: Logger) {
    super({
      log,
      logger,
      consumer: "ingest-gateway",
      topic: "definitions",
      schema: definitionSchema,
      waitMs: POLL_MS,
      newView: () => new DefinitionView(),
      whenBehind: "The gateway is behind on the boards and rounds in Kafka. Try again shortly.",
    });
  }

  get isFresh(): boolean {
    return this.ageMs <= MAX_AGE_MS;
  }
}
