// Control characters move the cursor or start escape sequences; bidi marks reorder a whole line.
const UNSAFE = /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}\p{Cs}]/gu;

/** Makes anybody's text harmless in a terminal, by spelling out what would not print as text. */
export function printable(text: string): string {
  return text.replace(UNSAFE, (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** Somebody's text inside a message: quoted, harmless and short. */
export function quoted(text: string): string {
  return `"${printable(text.length > 60 ? `${text.slice(0, 60)}…` : text)}"`;
}

/** "1 round", "16,756 scores". */
export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en-US")} ${noun}${count === 1 ? "" : "s"}`;
}

/** How many digits a score has after its point. */
export function decimalsIn(score: number): number {
  return String(score).split(".")[1]?.length ?? 0;
}

const MAX_LISTED = 20;

/** The first of some names, quoted, and how many more there are. */
export function quotedList(names: string[]): string {
  const more = names.length > MAX_LISTED ? ` and ${names.length - MAX_LISTED} more` : "";
  return names.slice(0, MAX_LISTED).map(quoted).join(", ") + more;
}
