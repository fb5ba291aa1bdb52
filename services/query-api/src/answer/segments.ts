import { routes, type SegmentList } from "@laurel/shared/contracts";
import { addRoute } from "@laurel/shared/http";
import { compareBytes, type GroupSize } from "@laurel/shared/ranking";
import type { FastifyInstance } from "fastify";
import { LRUCache } from "lru-cache";
import { z } from "zod";
import type { FollowedRounds } from "../rounds/followed-round.ts";
import { openRound, requireSegmentedBy, type OpenRound } from "../rounds/open-round.ts";
import { cursorIn, placeIn } from "./cursors.ts";
import { costlyReads, describe, weightOf } from "./entries.ts";

/** A list is read whole to be sorted, so one this long is kept for the pages that follow. */
const LONG_LIST_GROUPS = 2000;
const LONG_LIST_KEPT_MS = 10_000;
const MAX_KEPT_GROUPS = 1_000_000;

/** The last segment of the page before. */
const placeSchema = z.object({ name: z.string(), total: z.int() });

function largestFirst(a: GroupSize, b: GroupSize): number {
  return b.total - a.total || compareBytes(a.name, b.name);
}

export function addSegmentsRoute(app: FastifyInstance, rounds: FollowedRounds): void {
  const lists = new SegmentLists();

  addRoute(app, routes.listSegments, async (call): Promise<SegmentList> => {
    const { attribute, cursor, limit, after } = call.query;
    const round = await openRound(rounds, call);
    requireSegmentedBy(round.view, "attribute", attribute);

    const last = cursor === undefined ? undefined : placeIn(round.view, placeSchema, cursor);
    const all = await (after === undefined ? lists.get(round, attribute) : read(round, attribute));
    const rest = last ? all.filter((group) => largestFirst(last, group) < 0) : all;

    describe(call);
    return {
      items: rest.slice(0, limit).map(({ name, total }) => ({ value: name, total })),
      next_cursor: rest.length > limit ? cursorIn(round.view, rest[limit - 1]) : null,
    };
  });
}

function read({ followed, view }: OpenRound, attribute: string): Promise<GroupSize[]> {
  return costlyReads.run(async () => {
    const [, sizes] = await followed.read(view, (reader) => reader.groupSizes(attribute));
    return sizes.sort(largestFirst);
  }, weightOf(LONG_LIST_GROUPS));
}

/** Those who ask at the same time share one read. */
class SegmentLists {
  private readonly reading = new Map<string, Promise<GroupSize[]>>();
  private readonly long = new LRUCache<string, GroupSize[]>({
    ttl: LONG_LIST_KEPT_MS,
    ttlAutopurge: true,
    maxSize: MAX_KEPT_GROUPS,
    sizeCalculation: (list) => list.length,
  });

  async get(round: OpenRound, attribute: string): Promise<GroupSize[]> {
    const name = `${round.view.round.key} ${round.view.result?.revision} ${attribute}`;
    const known = this.long.get(name) ?? this.reading.get(name);
    if (known) return known;

    const reading = read(round, attribute).finally(() => this.reading.delete(name));
    this.reading.set(name, reading);

    const list = await reading;
    if (list.length >= LONG_LIST_GROUPS) this.long.set(name, list);
    return list;
  }
}
