// What made a revision, in words.

/** As the API gives it. */
interface Cause {
  kind: "correction" | "void" | "ban" | "unban" | "source" | "late_scores" | "erasure";
  id: string | null;
  reason: string | null;
  user_id: string | null;
  board_id: string;
  round_id: string;
  revision: number | null;
}

const EFFECTS = ["replaced", "removed", "hidden", "restored"] as const;

export function describeEffects(correction: Record<(typeof EFFECTS)[number], number>): string {
  const effects = EFFECTS.filter((effect) => correction[effect] > 0);
  const counts = effects.map((effect) => `${correction[effect].toLocaleString("en-US")} ${effect}`);
  return counts.join(", ") || "changed nothing";
}

/** The causes that a revision's own list of corrections does not tell of. */
export function otherCauses({ causes = [] }: { causes?: Cause[] }): Cause[] {
  // A round's own corrections come first, and those of a season's source after that source.
  const first = causes.findIndex(({ kind }) => kind !== "correction");
  return first < 0 ? [] : causes.slice(first);
}

/** Without its reason. */
export function describeCause({ kind, id, user_id, board_id, round_id, revision }: Cause): string {
  const whose = user_id === null ? "" : ` of ${user_id}`;

  switch (kind) {
    case "correction":
    case "void":
      return `${kind} ${id}`;
    case "ban":
      return `ban${whose}`;
    case "unban":
      return `lifted ban${whose}`;
    case "source":
      return `${board_id}/${round_id} ${revision === null ? "no longer counts" : `revision ${revision}`}`;
    case "late_scores":
      return "late scores";
    case "erasure":
      return "an erasure";
  }
}
