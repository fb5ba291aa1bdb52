import { compareBytes } from "@laurel/shared/ranking";
import type { Window } from "@laurel/shared/rank-store";

/** Up to `limit` keys of all the shards, going away from where the probe's key would stand. */
export function mergeWindows(
  windows: Window[],
  direction: "forwards" | "backwards",
  limit: number,
): string[] {
  const step = direction === "forwards" ? 1 : -1;
  const heads = windows.map(({ keys, before }) => ({
    keys,
    index: step > 0 ? before : before - 1,
  }));
  const merged: string[] = [];

  while (merged.length < limit) {
    let nearest: (typeof heads)[number] | undefined;
    for (const head of heads) {
      if (head.index < 0 || head.index >= head.keys.length) continue;

      const isNearer =
        !nearest || step * compareBytes(head.keys[head.index]!, nearest.keys[nearest.index]!) < 0;
      if (isNearer) nearest = head;
    }
    if (!nearest) break;

    merged.push(nearest.keys[nearest.index]!);
    nearest.index += step;
  }
  return merged;
}
