import type { DurationWriter } from "./scores.ts";
import { formatTable } from "./table.ts";

const LONGEST_BAR = 40;

interface Bar {
  from: number;
  to: number;
  scores: number;
}

/** A bar for each bucket, and the percentiles below. Only an empty bucket has no bar. */
export function formatHistogram(
  bars: Bar[],
  percentiles: Record<string, number | null>,
  duration?: DurationWriter,
): string {
  if (bars.length === 0) return "Nothing to report.";

  const show = duration ?? ((score: number): number => score);
  const most = Math.max(...bars.map((bar) => bar.scores));
  const rows = bars.map(({ from, to, scores }) => {
    return [show(from), show(to), scores, "█".repeat(Math.ceil((LONGEST_BAR * scores) / most))];
  });
  const values = Object.values(percentiles).map((value) => show(Number(value?.toFixed(6))));

  return [
    formatTable(["from", "to", "scores", ""], rows),
    formatTable(Object.keys(percentiles), [values]),
  ].join("\n\n");
}
