// Judges what readers are shown while the faults go on.
import { createHash } from "node:crypto";
import { modelDigest, type Standing } from "../../support/model.ts";
import { BOARDS, LARGE_BOARDS } from "../clients/boards.ts";
import { hasRole, isPseudonym, type History, type RoundHistory } from "../clients/history.ts";
import type { Answer } from "../clients/http.ts";
import { seconds, type Period } from "../time.ts";

/** How far a fresh answer may be behind another. */
const SNAPSHOT_AGE_MS = 2000;

export interface RoundResult {
  board_id: string;
  round_id: string;
  revision: number;
  total: number;
  digest: string;
}

/** A fresh answer that lacked what an earlier one had. A few faults allow that for a time. */
export interface Setback extends Period {
  kind: "players" | "revision";
  text: string;
}

/** When each thing was first shown. */
class FirstSeen<Thing> extends Map<Thing, number> {
  note(thing: Thing, at: number): void {
    if (!this.has(thing)) this.set(thing, at);
  }

  /** What an answer to a request sent at that time must know of. */
  dueAt(at: number): Thing[] {
    return [...this].filter(([, seenAt]) => seenAt < at - SNAPSHOT_AGE_MS).map(([thing]) => thing);
  }
}

class Seen {
  readonly players = new FirstSeen<string>();
  readonly totals = new FirstSeen<number>();
  readonly revisions = new FirstSeen<number>();
}

export class Sightings {
  readonly problems: string[] = [];
  readonly setbacks: Setback[] = [];
  readonly pages = { fresh: 0, stale: 0 };
  /** By round name, the highest revision that anyone was shown. */
  readonly revisions = new Map<string, number>();

  private readonly facts = new Map<string, { value: unknown; witness: string }>();
  private readonly seen = new Map<RoundHistory, Seen>();

  constructor(private readonly history: History) {}

  addRound({ board_id, round_id, revision, total, digest }: RoundResult, witness: string): void {
    const round = this.history.round(board_id, round_id);
    if (revision > 0) this.addResult(round, revision, { total, digest }, witness);
  }

  addPage(round: RoundHistory, answer: Answer, limit: number): void {
    const { items, total, revision, stale } = answer.body;
    const players = new Set<string>(items.map((item: Standing) => item.user_id));
    this.pages[stale ? "stale" : "fresh"]++;

    if (players.size !== items.length || items.length !== Math.min(total, limit)) {
      const counts = `${items.length} entries for ${players.size} of ${total} players`;
      this.problems.push(`${describe(round, answer)} ${counts}`);
    }

    if (revision > 0) {
      const whole = items.length === total ? factsOf(round, items) : {};
      this.addResult(round, revision, { total, ...whole }, answer.copy);
    }

    if (!stale) this.compareWithEarlier(round, answer, players);
  }

  /** A round and a revision never name two results, whoever tells of them. */
  private addResult(round: RoundHistory, revision: number, facts: object, witness: string): void {
    this.history.noteSettled(round);
    this.revisions.set(round.name, Math.max(revision, this.revisions.get(round.name) ?? 0));

    for (const [field, value] of Object.entries(facts)) {
      const name = `the ${field} of ${round.name} at revision ${revision}`;
      const first = this.facts.get(name);

      if (!first) this.facts.set(name, { value, witness });
      else if (first.value !== value) {
        this.problems.push(
          `${first.witness} gave ${first.value} and ${witness} ${value} as ${name}`,
        );
      }
    }
  }

  private compareWithEarlier(round: RoundHistory, answer: Answer, players: Set<string>): void {
    const { from, to, body } = answer;
    const seen = this.seen.get(round) ?? new Seen();
    this.seen.set(round, seen);

    const setBack = (kind: Setback["kind"], text: string) =>
      this.setbacks.push({ kind, from, to, text: `${describe(round, answer)} ${text}` });

    const revision = Math.max(...seen.revisions.dueAt(from));
    if (body.revision < revision)
      setBack("revision", `revision ${body.revision} after ${revision}`);

    const due = seen.players.dueAt(from);
    const missing = players.size === body.total ? due.filter((id) => !players.has(id)) : [];
    const leastTotal = Math.max(due.length, ...seen.totals.dueAt(from));

    if (missing.length > 0 || body.total < leastTotal) {
      const lack = missing.length > 0 ? `without ${missing[0]}` : `of at least ${leastTotal}`;
      setBack("players", `a partial board as fresh: ${body.total} players, ${lack}`);
    }

    seen.revisions.note(body.revision, to);
    if (LARGE_BOARDS.includes(round.boardId)) seen.totals.note(body.total, to);

    // A season loses a steady player when it gives a source round up to the next season.
    if (round.boardId.startsWith("season-")) return;
    // A score that was logged behind the seal shows at once, but is only in the second revision.
    if (body.status === "closing") return;

    for (const userId of players) if (hasRole(userId, "steady")) seen.players.note(userId, to);
  }
}

function describe(round: RoundHistory, { copy, from }: Answer): string {
  return `at ${seconds(from)} ${copy} gave for ${round.name}`;
}

/** An erasure changes a name in a revision, and nothing else. */
function factsOf(
  { boardId }: RoundHistory,
  items: Standing[],
): { standings: string; digest?: string } {
  const lines = items.map(({ rank, user_id, score }) => {
    const mayBeErased = isPseudonym(user_id) || hasRole(user_id, "leaver");
    return [rank, mayBeErased ? "" : user_id, score];
  });

  const standings = createHash("sha256").update(lines.join("\n")).digest("hex");
  const hasPseudonyms = items.some(({ user_id }) => isPseudonym(user_id));
  return hasPseudonyms
    ? { standings }
    : { standings, digest: modelDigest(items, BOARDS[boardId]!.decimals) };
}
