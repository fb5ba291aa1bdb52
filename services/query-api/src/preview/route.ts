import { checkCorrectable, checkCorrectedScores, storedTiers } from "@laurel/shared/checks";
import {
  routes,
  type CorrectionLists,
  type Preview,
  type PreviewFields,
} from "@laurel/shared/contracts";
import { addRoute, LoadGuard } from "@laurel/shared/http";
import { readBanStamps, type Sql } from "@laurel/shared/ledger";
import {
  correctionChanges,
  hasResults,
  liftedBansOf,
  mergeChanges,
  newPlayer,
  rankedScore,
  type Player,
} from "@laurel/shared/ranking";
import { groupBy } from "@laurel/shared/runtime";
import type { FastifyInstance } from "fastify";
import { tiersOf } from "../answer/places.ts";
import type { FollowedRounds } from "../rounds/followed-round.ts";
import { openRound } from "../rounds/open-round.ts";
import type { RoundView } from "../rounds/round-view.ts";
import { readNamedPlayers } from "./named-players.ts";
import { preview } from "./preview.ts";
import type { NewEntry } from "./revised-round.ts";
import { teamsAfter } from "./teams.ts";

/** One may read a whole round, so they have a budget apart from players' reads. */
const previews = new LoadGuard("previews", 8);

export function addPreviewRoute(app: FastifyInstance, rounds: FollowedRounds, ledger: Sql): void {
  addRoute(app, routes.previewCorrection, async (call): Promise<Preview> => {
    const { followed } = await openRound(rounds, call);
    const view = await followed.current();
    const { rules } = view.round;
    const { rewards } = call.body;

    const tiers = {
      before: tiersOf(view),
      after: rewards ? storedTiers(rewards, rules) : tiersOf(view),
    };
    const { named, unknown } = await correctPlayers(ledger, view, call.body);

    const [, answer] = await previews.run(() =>
      followed.read(view, (reader) => preview(rules, reader, named, tiers)),
    );
    return { ...answer, unknown };
  });
}

function namedIn({ scores, remove, hide, restore }: CorrectionLists): string[] {
  return [...scores.map(({ user_id }) => user_id), ...remove, ...hide, ...restore];
}

/** Applies the correction to copies of its players, by the rules that settlement goes by. */
async function correctPlayers(
  sql: Sql,
  { board, round, shards }: RoundView,
  lists: PreviewFields,
): Promise<{ named: Map<string, NewEntry | null>; unknown: string[] }> {
  const { rules } = round;
  const userIds = namedIn(lists);
  if (userIds.length === 0) return { named: new Map(), unknown: [] };
  checkCorrectable(round, lists);

  const stamps = await readBanStamps(sql, board, userIds);
  const stampOf = (userId: string): number => stamps.get(userId) ?? 0;
  const correction = {
    ...lists,
    at: Date.now(),
    scores: checkCorrectedScores(board, round, lists.scores, stampOf),
    liftedBans: liftedBansOf(lists.restore, stampOf),
  };
  const isSealed = shards.some(({ sealed }) => sealed);
  const changes = groupBy(correctionChanges(correction, isSealed), ({ userId }) => userId);

  const stored = await readNamedPlayers(sql, round, userIds);
  const corrected = userIds.map((userId) => {
    const player = stored.get(userId) ?? newPlayer(userId);
    return mergeChanges(rules, player, changes.get(userId)!).player;
  });
  const teams = rules.team ? await teamsAfter(sql, round, corrected) : [];

  return {
    named: new Map([...corrected, ...teams].map((player) => [player.userId, entryOf(player)])),
    unknown: userIds.filter((userId) => !hasResults(rules, stored.get(userId))),
  };
}

function entryOf(player: Player): NewEntry | null {
  const score = rankedScore(player);
  return score && { ...player, ...score };
}
