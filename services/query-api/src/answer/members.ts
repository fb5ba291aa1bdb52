import { invalidField, routes, type Member } from "@laurel/shared/contracts";
import { addRoute, cacheControl } from "@laurel/shared/http";
import { memberOf, readMemberRows, type MemberRow, type Sql } from "@laurel/shared/ledger";
import type { RoundDefinition } from "@laurel/shared/log";
import { unscaleScore } from "@laurel/shared/ranking";
import type { FastifyInstance } from "fastify";
import { z } from "zod";
import { openRound } from "../rounds/open-round.ts";
import { cursorIn, placeIn } from "./cursors.ts";
import { costlyReads, weightOf, type Sources } from "./entries.ts";

/** How many members came before, and the last of them. */
const placeSchema = z.tuple([z.int().min(0), z.string(), z.string()]);

export function addMembersRoute(
  app: FastifyInstance,
  { rounds, profiles }: Sources,
  ledger: Sql,
): void {
  addRoute(app, routes.listMembers, async (call) => {
    const { followed, view } = await openRound(rounds, call);
    const { round } = view;
    if (!round.rules.team) {
      throw invalidField("board_id", "must be a board of teams, one whose source has a team");
    }

    const team = call.params.user_id;
    const { cursor, limit } = call.query;
    const [before, resultKey, userId] =
      cursor === undefined ? [0, "", ""] : placeIn(view, placeSchema, cursor);

    return costlyReads.run(async () => {
      // A team that is hidden, banned or outside the segment shows no members either.
      const [, { entries }] = await followed.read(view, (reader) => reader.find([team]));
      const rows =
        entries.length > 0
          ? await readMemberRows(ledger, round.key, team, { resultKey, userId }, limit + 1)
          : [];

      const page = rows.slice(0, limit);
      const found = await profiles.of(page);
      const last = rows.length > limit ? page.at(-1) : undefined;

      call.reply.header("cache-control", cacheControl(call.caller, 1));
      return {
        items: page.map((row, index) => memberJson(round, row, before + index, found[index]!)),
        next_cursor: last ? cursorIn(view, [before + limit, last.resultKey, last.userId]) : null,
      };
    }, weightOf(limit));
  });
}

function memberJson(
  round: RoundDefinition,
  row: MemberRow,
  ahead: number,
  profile: string,
): Member {
  const { decimals, subscoreOrder, team } = round.rules;
  const { userId, score, subscore } = memberOf(round, row);

  return {
    user_id: userId,
    score: unscaleScore(score, decimals),
    ...(subscoreOrder && { subscore }),
    counts: ahead < (team!.bestMembers ?? Infinity),
    profile: JSON.parse(profile),
  };
}
