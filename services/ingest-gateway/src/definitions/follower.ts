import { definitionSchema, TopicFollower, type Definition, type Log } from "@laurel/shared/log";
import type { Logger } from "@laurel/shared/runtime";
import { hasSavedViews, loadView, savedOffset, saveView } from "./saved-view.ts";
import { DefinitionView } from "./view.ts";

/** The round service waits this long after closing a round before it seals it. */
const MAX_AGE_MS = 2000;
/** A view is as old as two polls when the second ends. */
const POLL_MS = 700;
/** A starting gateway reads this many records in about half a second. */
const SAVE_AFTER_RECORDS = 20_000;

export class DefinitionFollower extends TopicFollower<Definition, DefinitionView> {
  constructor(
    private readonly log: Log,
    logger: Logger,
  ) {
    super({
      log,
      logger,
      consumer: "ingest-gateway",
      topic: "definitions",
      schema: definitionSchema,
      waitMs: POLL_MS,
      newView: () => new DefinitionView(),
      resume: () =>
        loadView(log).catch(
          (err: unknown) => void logger.warn({ err }, "could not read the saved view"),
        ),
      whenBehind: "The gateway is behind on the boards and rounds in Kafka. Try again shortly.",
    });
  }

  get isFresh(): boolean {
    return this.ageMs <= MAX_AGE_MS;
  }

  /** Also after an erasure, since a saved view names the players who were banned. */
  async saveIfDue(): Promise<void> {
    const saved = await savedOffset(this.log);
    const mayBeOutdated =
      (saved === -1 || this.view.erasedAt > saved) && (await hasSavedViews(this.log));

    const { view, last } = this;
    if (last && (mayBeOutdated || last.offset - saved >= SAVE_AFTER_RECORDS)) {
      await saveView(this.log, view.facts(), last);
    }
  }
}
