import { invalidFields, routes } from "@laurel/shared/contracts";
import { addRoute, Problem } from "@laurel/shared/http";
import {
  auditMessage,
  definitionMessage,
  shardMessage,
  type BoardDefinition,
  type Change,
  type Log,
  type OutgoingMessage,
  type RoundDefinition,
} from "@laurel/shared/log";
import { shardOf } from "@laurel/shared/ranking";
import { groupBy } from "@laurel/shared/runtime";
import type { FastifyInstance } from "fastify";
import { checkLoggedInTime } from "../definitions/deadline.ts";
import type { Directory } from "../definitions/directory.ts";

type Players = { user_id: string; division: string }[];
type Choice = [userId: string, division: number];

export function addDivisionRoutes(app: FastifyInstance, directory: Directory, log: Log): void {
  addRoute(app, routes.putDivisions, async ({ params, body, audit }) => {
    const checkedAtMs = performance.now();
    const { definition, leagueRound } = await directory.findBoard(params.board_id);
    const choices = checkChoices(definition, body.players);
    const entry = auditMessage(audit(changeOf(definition, body.players)));

    if (leagueRound && leagueRound.phase !== "closed") {
      await log.append([entry, ...roundMessages(leagueRound, choices)]);
    } else {
      await log.append([entry, ...messagesForNextRound(definition, leagueRound, choices)]);

      // A round that started meanwhile may have been given its divisions without these.
      const latest = (await directory.findBoard(params.board_id)).leagueRound;
      if (latest && latest.key !== leagueRound?.key)
        await log.append(roundMessages(latest, choices));
    }
    checkLoggedInTime(checkedAtMs);

    return { accepted: choices.length };
  });
}

function checkChoices({ boardId, rules }: BoardDefinition, players: Players): Choice[] {
  if (!rules.league) {
    throw new Problem("conflict", `Board "${boardId}" is not a league. Give it a league first.`);
  }

  const { divisions } = rules.league;
  const message = `is not a division of this league, which has ${divisions.join(", ")}`;
  const choices = players.map(({ user_id, division }): Choice => [
    user_id,
    divisions.indexOf(division),
  ]);
  const faults = choices.flatMap(([, division], index) =>
    division < 0 ? { path: `players.${index}.division`, message } : [],
  );
  if (faults.length > 0) throw invalidFields(faults);

  return choices;
}

function changeOf({ boardId }: BoardDefinition, players: Players): Change {
  const byDivision = groupBy(players, ({ division }) => division);
  const divisions = Array.from(byDivision, ([division, own]) => ({
    division,
    players: own.length,
  }));
  const userIds = players.map(({ user_id }) => user_id);
  return { action: "divisions.set", boardId, detail: { divisions }, userIds };
}

/** These stand in the log's order with the players' scores, so the next score finds them. */
function roundMessages(round: RoundDefinition, choices: Choice[]): OutgoingMessage[] {
  const byShard = groupBy(choices, ([userId]) => shardOf(userId, round.rules.shards));
  return Array.from(byShard, ([shard, players]) =>
    shardMessage(round, shard, { type: "assign", players }),
  );
}

function messagesForNextRound(
  { incarnation }: BoardDefinition,
  last: RoundDefinition | undefined,
  choices: Choice[],
): OutgoingMessage[] {
  const follows = last?.key ?? "";
  return choices.map(([userId, division]) =>
    definitionMessage({ type: "assignment", incarnation, userId, division, follows }),
  );
}
