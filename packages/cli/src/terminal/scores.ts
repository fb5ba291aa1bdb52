import { isLaurelError, type Laurel } from "@laurel/client";
import { formatDuration } from "@laurel/shared/display";

/** Shows a score as a time. A board of plain numbers has none. */
export type DurationWriter = ((seconds: number) => string) | undefined;

/** A caller who may read a board's ranks but not its settings, as on a public board, sees seconds. */
export async function durationWriterOf(laurel: Laurel, boardId: string): Promise<DurationWriter> {
  try {
    const { score_format, decimals } = await laurel.boards.get(boardId);
    return score_format === "duration" ? (seconds) => formatDuration(seconds, decimals) : undefined;
  } catch (error) {
    if (isLaurelError(error)) return undefined;
    throw error;
  }
}
