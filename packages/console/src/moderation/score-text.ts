import type { Board } from "@laurel/client";

/** Reads a typed score. Anything that would have to be rounded or guessed at gives undefined. */
export function parseScore(text: string, decimals: number): number | undefined {
  const match = /^-?(\d+)(?:\.(\d+))?$/.exec(text.trim());
  if (!match) return undefined;

  const [typed, whole, fraction = ""] = match;
  if (fraction.length > decimals) return undefined;

  const scaled = Number(whole + fraction.padEnd(decimals, "0"));
  const limit = decimals === 0 ? Number.MAX_SAFE_INTEGER : 10 ** 15 - 1;
  return scaled <= limit ? Number(typed) : undefined;
}

/** Also reads a duration as the console shows it, such as "1:23.45". */
export function parseBoardScore(
  text: string,
  { decimals, score_format }: Board,
): number | undefined {
  const clock = /^(-?)(\d+(?::[0-5]\d){1,2})(\.\d+)?$/.exec(text.trim());
  if (!clock || score_format !== "duration") return parseScore(text, decimals);

  const [, sign, parts, fraction = ""] = clock;
  const seconds = parts!.split(":").reduce((total, part) => total * 60 + Number(part), 0);
  return parseScore(`${sign}${seconds}${fraction}`, decimals);
}
