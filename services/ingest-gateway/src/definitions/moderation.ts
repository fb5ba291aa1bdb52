// What the definitions topic says of bans and voids.
import {
  banAfter,
  voidAfter,
  type BanDefinition,
  type BanStep,
  type StampedBan,
  type VoidDefinition,
  type VoidRecord,
} from "@laurel/shared/log";
import {
  combineBanStamps,
  voidTest,
  type PostedScore,
  type VoidTest,
} from "@laurel/shared/ranking";

/** The bans of one board, or those on all boards. Lifted ones stay, for their stamps. */
export class Bans {
  private readonly byUserId = new Map<string, StampedBan>();

  constructor(private readonly onAllBoards?: Bans) {}

  find(userId: string): StampedBan | undefined {
    return this.byUserId.get(userId);
  }

  all(): StampedBan[] {
    return [...this.byUserId.values()];
  }

  set(ban: StampedBan): void {
    this.byUserId.set(ban.userId, ban);
  }

  /** It counts a ban on all boards too. 0 for a player who has never been banned. */
  stampOf(userId: string): number {
    const own = this.find(userId)?.stamp ?? 0;
    const shared = this.onAllBoards?.find(userId)?.stamp;
    return shared === undefined ? own : combineBanStamps([own, shared]);
  }

  apply(record: BanDefinition | BanStep, offset: number): void {
    const ban = banAfter(this.find(record.userId), record, offset);

    if (ban) this.set(ban);
    else this.byUserId.delete(record.userId);
  }
}

/** The voids of one board, with its dry runs. */
export class BoardVoids {
  readonly byId = new Map<string, VoidDefinition>();
  private isVoided: VoidTest | undefined;

  withoutVoided(scores: PostedScore[]): PostedScore[] {
    if (this.byId.size === 0) return scores;

    const standing = (): VoidDefinition[] => [...this.byId.values()].filter((v) => !v.isDryRun);
    const isVoided = (this.isVoided ??= voidTest(standing().map(({ filter }) => filter)));
    return scores.filter((score) => !isVoided(score));
  }

  set(voidId: string, definition: VoidDefinition | undefined): void {
    if (definition) this.byId.set(voidId, definition);
    else this.byId.delete(voidId);
    this.isVoided = undefined;
  }
}

/** Every void. An id is used once, among all boards that there have been. */
export class Voids {
  private readonly byId = new Map<string, VoidDefinition>();
  private readonly byIncarnation = new Map<string, BoardVoids>();

  find(voidId: string): VoidDefinition | undefined {
    return this.byId.get(voidId);
  }

  all(): VoidDefinition[] {
    return [...this.byId.values()];
  }

  of(incarnation: string): BoardVoids {
    const voids = this.byIncarnation.get(incarnation) ?? new BoardVoids();
    this.byIncarnation.set(incarnation, voids);
    return voids;
  }

  apply(record: VoidRecord): void {
    const known = this.find(record.voidId);
    const next = voidAfter(known, record);
    if (!next || next === known) return;

    // A dry run may have been for another board.
    if (known) this.of(known.incarnation).set(known.voidId, undefined);
    this.of(next.incarnation).set(next.voidId, next);
    this.byId.set(next.voidId, next);
  }
}
