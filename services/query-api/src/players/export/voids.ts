// The voids that name the player, or cover any of their scores.
import { formatTime } from "@laurel/shared/contracts";
import { selectDefinitions } from "@laurel/shared/ledger";
import type { VoidDefinition } from "@laurel/shared/log";
import { voidTest, type VoidTest } from "@laurel/shared/ranking";
import type { Line, Subject } from "./subject.ts";

interface AcceptedScore {
  incarnation: string;
  roundId: string;
  finishedAt: number | null;
  attributes: string | null;
}

export class PlayerVoids {
  private readonly tests: [VoidDefinition, VoidTest][];
  private readonly used = new Set<VoidDefinition>();

  private constructor(
    private readonly userId: string,
    private readonly voids: VoidDefinition[],
  ) {
    this.tests = voids
      .filter(({ isDryRun }) => !isDryRun)
      .map((each) => [each, voidTest([each.filter])]);
  }

  static async read({ stores, userId }: Subject): Promise<PlayerVoids> {
    const voids = await selectDefinitions(
      stores.ledger,
      ["void"],
      `SELECT definition FROM board_void
       WHERE JSON_TYPE(definition -> '$.filter.userIds') = 'NULL'
         OR JSON_CONTAINS(definition, ?, '$.filter.userIds')
       ORDER BY requested_at`,
      [JSON.stringify(userId)],
    );
    return new PlayerVoids(userId, voids);
  }

  /** The id of the first void that takes this score back, if any does. */
  covering({ incarnation, roundId, finishedAt, attributes }: AcceptedScore): string | null {
    const score = { userId: this.userId, finishedAt: finishedAt!, attributes: attributes || null };
    const [found] =
      this.tests.find(
        ([each, takes]) =>
          each.incarnation === incarnation &&
          !each.outcome?.skippedRoundIds.includes(roundId) &&
          takes(score),
      ) ?? [];

    if (found) this.used.add(found);
    return found?.voidId ?? null;
  }

  /** Call it after `covering` has seen every score. The other players whom a void names are left out. */
  lines(): Line[] {
    const own = this.voids.filter((each) => each.filter.userIds !== null || this.used.has(each));

    return own.map(({ voidId, boardId, reason, filter, isDryRun, outcome }) => ({
      type: "void",
      void_id: voidId,
      board_id: boardId,
      reason,
      from: formatTime(filter.from),
      to: formatTime(filter.to),
      where: Object.fromEntries(filter.where),
      dry_run: isDryRun,
      status: outcome?.status ?? "pending",
    }));
  }
}
