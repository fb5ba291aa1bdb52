/** A server's `http_max_field_value_size`. It counts a parameter as the URL spells it. */
export const MAX_FIELD_BYTES = 128 * 1024;

/** `%5C%27` for a quote is the most that one byte can grow to. */
const ESCAPED_BYTES = 6;

type Item = string | number | readonly number[];

/** Array parameters of one length, whose items belong together by index. */
export type Lists = Record<string, readonly Item[]>;

/** An upper bound on what an item and its comma add to a URL. */
function bytesInUrl(item: Item): number {
  const text = `${JSON.stringify(item)},`;
  const plain = text.replace(/[^\w-]/g, "").length;
  return plain + ESCAPED_BYTES * (Buffer.byteLength(text) - plain);
}

/** Splits lists at the same indexes, so that each piece fits in a request. Empty lists give none. */
export function* piecesOf(lists: Lists): Generator<Lists> {
  const columns = Object.values(lists);
  const length = columns[0]?.length ?? 0;
  const slice = (start: number, end: number): Lists =>
    Object.fromEntries(Object.entries(lists).map(([name, list]) => [name, list.slice(start, end)]));

  // The widest item of each index bounds every list at once. The start allows for the brackets.
  let [start, bytes] = [0, ESCAPED_BYTES];
  for (let index = 0; index < length; index++) {
    const widest = Math.max(...columns.map((column) => bytesInUrl(column[index]!)));
    if (index > start && bytes + widest > MAX_FIELD_BYTES) {
      yield slice(start, index);
      [start, bytes] = [index, ESCAPED_BYTES];
    }
    bytes += widest;
  }
  if (length > 0) yield slice(start, length);
}
