import type { Revision } from "@laurel/shared/log";
import { isPseudonym, StandingsDigest, type Standing } from "@laurel/shared/ranking";
import { formerId, type Renamings } from "./renamings.ts";

/** Checks standings against a revision. Players erased since then are given their ids back. */
export class PublishedDigest {
  private readonly digest = new StandingsDigest();
  private total = 0;
  private hasUnknownNames = false;

  constructor(
    private readonly revision: Revision,
    private readonly renamings: Renamings = new Map(),
  ) {}

  add(standings: Standing[]): void {
    this.total += standings.length;
    this.digest.add(standings.map((standing) => this.asPublished(standing)));
  }

  /** With a pseudonym that the log does not explain, only the total can be compared. */
  matches(): boolean {
    const { total, digest } = this.revision;
    return this.total === total && (this.hasUnknownNames || this.digest.finish() === digest);
  }

  private asPublished(standing: Standing): Standing {
    if (!isPseudonym(standing.userId)) return standing;

    this.hasUnknownNames ||= !this.renamings.has(standing.userId);
    const userId = formerId(
      this.renamings,
      standing.userId,
      ({ shard, offset }) => offset > this.revision.offsets[shard]!,
    );
    return { ...standing, userId };
  }
}
