import { readSeats, type Seat } from "@laurel/shared/ledger";
import type { RoundDefinition } from "@laurel/shared/log";
import {
  COHORT,
  divisionAfter,
  isPseudonym,
  isSameNext,
  StandingPlaces,
  takesCarry,
  type CohortPlace,
  type NextDivision,
} from "@laurel/shared/ranking";
import { upTo } from "@laurel/shared/runtime";
import { readState, type RoundState } from "../round/state.ts";
import { standingsOf, type Stores } from "../stores.ts";
import {
  readAssignmentPage,
  readAssignments,
  type AssignmentScope,
} from "../tables/assignment-store.ts";
import { readSeatPage } from "../tables/score-store.ts";

const PAGE_PLAYERS = 2500;

/** By user id. Undefined stands for the lowest division. */
export type Divisions = Map<string, NextDivision | undefined>;

/** What was read of the round before is no longer its published revision. */
export class RoundBeforeMoved extends Error {}

/** Where players should be placed in a round, by the round before and an operator's choices since. */
export class LeftDivisions {
  private readonly assignments: AssignmentScope;
  private places: StandingPlaces | undefined;

  constructor(
    private readonly stores: Stores,
    private readonly round: RoundDefinition,
    private readonly before: RoundState | undefined,
  ) {
    this.assignments = { incarnation: round.incarnation, follows: before?.round.key ?? "" };
  }

  async of(userIds: string[]): Promise<Divisions> {
    const { before, stores } = this;
    const seats = before ? await readSeats(stores.ledger, before.round, userIds) : new Map();
    return this.after(userIds.map((userId) => seats.get(userId) ?? { userId }));
  }

  /** Those for whom the round holds something else, and could still use it. */
  async *lacking(): AsyncGenerator<Divisions> {
    const { ledger } = this.stores;
    const { before } = this;

    for (const shard of upTo(before?.round.rules.shards ?? 0)) {
      const name = { roundKey: before!.round.key, shard };
      for await (const seats of pagesAfter((id) => readSeatPage(ledger, name, id, PAGE_PLAYERS))) {
        yield this.withoutHeld(await this.after(seats));
      }
    }

    const readAssigned = (id: string): Promise<{ userId: string }[]> =>
      readAssignmentPage(ledger, this.assignments, id, PAGE_PLAYERS);
    for await (const page of pagesAfter(readAssigned)) {
      yield this.withoutHeld(await this.of(page.map(({ userId }) => userId)));
    }
    await this.assertUnmoved();
  }

  private async after(all: Seat[]): Promise<Divisions> {
    // An erased player's place ends with the round.
    const seats = all.filter(({ userId }) => !isPseudonym(userId));
    if (seats.length === 0) return new Map();

    const userIds = seats.map(({ userId }) => userId);
    const [places, assigned] = await Promise.all([
      this.placesOf(seats.filter(({ cohort }) => cohort !== undefined)),
      readAssignments(this.stores.ledger, this.assignments, userIds),
    ]);
    await this.assertUnmoved();

    const league = this.before?.round.rules.league;
    const divisions: Divisions = new Map(
      seats.map((seat) => [
        seat.userId,
        league && divisionAfter(league, seat, places.get(seat.userId)),
      ]),
    );
    for (const { userId, division } of assigned) {
      divisions.set(userId, { division: division!, missed: 0, assigned: "earlier" });
    }
    return divisions;
  }

  private async placesOf(seats: Seat[]): Promise<Map<string, CohortPlace>> {
    if (seats.length === 0) return new Map();
    const { round, result } = this.before!;
    const table = standingsOf(this.stores, round, result!);
    this.places ??= new StandingPlaces(table, round.rules, result!.total);

    const standings = await table.find(seats.map(({ userId }) => userId));
    const places = await this.places.of(standings, [COHORT]);
    return new Map(standings.map(({ userId }, index) => [userId, places[index]!.get(COHORT)!]));
  }

  private async withoutHeld(divisions: Divisions): Promise<Divisions> {
    const held = await readSeats(this.stores.ledger, this.round, [...divisions.keys()]);

    for (const [userId, next] of divisions) {
      const seat = held.get(userId) ?? { userId };
      if (!takesCarry(seat) || isSameNext(seat.next, next)) divisions.delete(userId);
    }
    return divisions;
  }

  /** A new revision deletes the old standings, and a restore of MySQL may hide rows. */
  private async assertUnmoved(): Promise<void> {
    if (!this.before) return;

    const { round, result, shards } = this.before;
    const now = await readState(this.stores.ledger, round.key);
    const isSame =
      now?.result?.storedDraft === result!.storedDraft &&
      now.result.archived === result!.archived &&
      shards.every((was) => (now.shards[was.shard]?.appliedOffset ?? -1) >= was.appliedOffset);
    if (!isSame) throw new RoundBeforeMoved();
  }
}

async function* pagesAfter<Row extends { userId: string }>(
  read: (afterUserId: string) => Promise<Row[]>,
): AsyncGenerator<Row[]> {
  for (let page = await read(""); page.length > 0; page = await read(page.at(-1)!.userId)) {
    yield page;
  }
}
