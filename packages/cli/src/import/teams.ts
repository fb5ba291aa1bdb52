import { isLaurelError, type Board, type Laurel, type Score } from "@laurel/client";
import { quoted } from "../terminal/text.ts";
import type { BoardPlan } from "./plan.ts";

/** A column named `guild` would otherwise leave a board of clans empty, with no word of why. */
export class TeamCheck {
  /** The boards of teams whose attribute no row has had yet. */
  private constructor(private unfed: Board[]) {}

  /** A key that may not list boards finds none. */
  static async of(laurel: Laurel, board: BoardPlan): Promise<TeamCheck> {
    const teams: Board[] = [];
    try {
      for await (const other of board.newRules ? [] : laurel.boards.list({ limit: 1000 })) {
        if (other.source?.board_id === board.id && other.source.team) teams.push(other);
      }
    } catch (error) {
      if (!isLaurelError(error, "forbidden")) throw error;
    }
    return new TeamCheck(teams);
  }

  add({ attributes }: Score): void {
    if (!attributes || this.unfed.length === 0) return;
    this.unfed = this.unfed.filter(({ source }) => !Object.hasOwn(attributes, source!.team!));
  }

  notes(): string[] {
    return this.unfed.map(
      ({ board_id, source }) =>
        `No row has the attribute ${quoted(source!.team!)}, which board ${board_id} ranks teams by.`,
    );
  }
}
