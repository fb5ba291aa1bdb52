import type { BoardSettings } from "@laurel/shared/contracts";
import { durationStyleOf, isDuration, markInDuration } from "./durations.ts";
import type { DurationFormat, DurationStyle } from "./durations.ts";
import { markShownBy, type DecimalMark, type NumberStyle } from "./numbers.ts";
import type { Row, Source } from "./row.ts";
import { orderShownBy, type DateOrder, type TimeStyle } from "./times.ts";

export interface SpellingOptions {
  decimalMark?: DecimalMark;
  durationFormat?: DurationFormat;
  dateOrder?: DateOrder;
  timezone?: string;
}

/** How one file writes its values. */
export interface Spelling {
  numbers: NumberStyle;
  durations: DurationStyle;
  times: TimeStyle;
  isTable: boolean;
  /** Whether some scores are written as durations. */
  isTimed: boolean;
}

/** What the options leave open is taken from the first rows that prove it. */
export function spellingOf(
  head: Row[],
  source: Source,
  board: BoardSettings,
  options: SpellingOptions,
): Spelling {
  const sound = head.filter((row) => !row.fault);
  const textsOf = (field: keyof Row["fields"]): string[] =>
    sound.map(({ fields }) => fields[field]).filter((value) => typeof value === "string");

  const scores = textsOf("score");
  const marks = [...scores, ...textsOf("subscore")].map(
    (text) => markShownBy(text) ?? markInDuration(text),
  );
  const isTimed = scores.some(isDuration);

  return {
    isTable: source.isTable,
    isTimed,
    numbers: {
      mark: options.decimalMark ?? marks.find(Boolean),
      favoursPoint: source.favoursPoint && (isTimed || board.decimals >= 3),
    },
    durations: durationStyleOf(scores, options.durationFormat),
    times: {
      order: options.dateOrder ?? textsOf("finished_at").map(orderShownBy).find(Boolean),
      zone: options.timezone ?? board.timezone,
    },
  };
}
