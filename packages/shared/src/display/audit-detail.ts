type Detail = Record<string, unknown>;

/** An audit entry's detail for people, a line for each field that says something. */
export function describeDetail({ changes, user_ids: userIds, ...fields }: Detail): string[] {
  const changed = Object.entries((changes ?? {}) as Record<string, Detail>);
  const players = (userIds as (string | null)[] | undefined)?.map((id) => id ?? "(erased)");

  return [
    ...(players ? [`players: ${players.join(", ")}`] : []),
    ...Object.entries(fields)
      .filter(([, value]) => value !== null)
      .map(([name, value]) => `${name}: ${textOf(value)}`),
    ...changed.map(([name, { from, to }]) => `${name}: ${textOf(from)} → ${textOf(to)}`),
  ];
}

function textOf(value: unknown): string {
  if (value === null || value === undefined) return "none";
  return typeof value === "string" && value !== "" ? value : JSON.stringify(value);
}
