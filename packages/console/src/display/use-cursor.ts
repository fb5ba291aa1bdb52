import { useState } from "react";
import { useSearchParameter } from "../shell/use-search-parameter.ts";

interface Cursor {
  /** Undefined on the first page. */
  cursor: string | undefined;
  goTo: (cursor: string) => void;
  goBack: () => void;
  /** A link holds one page, so from there the way back leads to the first. */
  knowsWayBack: boolean;
}

function checksumOf(text: string): string {
  return [...text]
    .reduce((sum, letter) => (31 * sum + letter.codePointAt(0)!) >>> 0, 0)
    .toString(36);
}

/** A table's page, kept in the address. It is marked with its list, and another list ignores it. */
export function useCursor(label: string, list: unknown): Cursor {
  const [value, setValue] = useSearchParameter(`${label.toLowerCase().replaceAll(" ", "-")}-page`);
  const [earlier, setEarlier] = useState<(string | undefined)[]>([]);

  const mark = `${checksumOf(JSON.stringify(list))}.`;
  const cursor = value?.startsWith(mark) ? value.slice(mark.length) : undefined;

  function show(page: string | undefined, before: typeof earlier): void {
    if (page === cursor) return;
    setEarlier(before);
    setValue(page ? mark + page : "");
  }

  return {
    cursor,
    goTo: (next) => show(next, [...earlier, cursor]),
    goBack: () => show(earlier.at(-1), earlier.slice(0, -1)),
    knowsWayBack: earlier.length > 0,
  };
}
