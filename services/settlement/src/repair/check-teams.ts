// A team round's members against their events, and then its teams against their members.
import { readShards, type Sql } from "@laurel/shared/ledger";
import type { RoundDefinition } from "@laurel/shared/log";
import {
  compareBytes,
  memberTotals,
  mergeChanges,
  newPlayer,
  teamTotal,
} from "@laurel/shared/ranking";
import { REPLAY, roundsIn, Tally, type Check, type Finding } from "@laurel/shared/repair";
import { isFrozen } from "../round/next-step.ts";
import { isSameEntry } from "../shard/change-player.ts";
import type { Stores } from "../stores.ts";
import { readAllEvents } from "../tables/event-store.ts";
import {
  readCountingMembers,
  readMemberIds,
  readMemberships,
  writeMemberChanges,
} from "../tables/member-store.ts";
import {
  readPlayerIds,
  readPlayers,
  writePlayers,
  type PlayerInShard,
} from "../tables/score-store.ts";
import { lockShard } from "../tables/shard-store.ts";
import { memberChanges, totalsOf } from "../teams/totals.ts";

const PAGE_IDS = 500;

interface Comparison {
  wrongIds: string[];
  mend(): Promise<void>;
}

type Compare = (sql: Sql, round: RoundDefinition, ids: string[]) => Promise<Comparison>;

const STAGES = [
  { column: "user_id", compare: compareMembers, fault: "members' totals differ from their terms" },
  { column: "team", compare: compareTeams, fault: "teams' totals differ from their members" },
] as const;

export function checkTeams({ ledger }: Stores): Check {
  /** Writes make the tables differ for a moment, so a difference is read again under the lock. */
  const underLock = (
    round: RoundDefinition,
    compare: Compare,
    ids: string[],
    mend: boolean,
  ): Promise<string[]> =>
    ledger.transaction(async (sql) => {
      const shard = await lockShard(sql, round.key, 0);
      if (!shard || shard.frozen) return [];

      const comparison = await compare(sql, round, ids);
      if (mend) await comparison.mend();
      return comparison.wrongIds;
    });

  return {
    name: "teams with their members",
    isTrusted: true,
    async *run(scope, advance): AsyncGenerator<Finding> {
      for await (const { round } of roundsIn(ledger, scope, { derived: true, archived: false })) {
        if (!round.rules.team || isFrozen({ shards: await readShards(ledger, round.key) }))
          continue;

        for (const { column, compare, fault } of STAGES) {
          for await (const ids of idsIn(ledger, round, column)) {
            advance(ids.length);
            const { wrongIds: suspect } = await compare(ledger, round, ids);
            const wrong = suspect.length > 0 ? await underLock(round, compare, suspect, false) : [];
            if (wrong.length === 0) continue;

            const what = `${fault} for ${new Tally(wrong)}`;
            const mend = (): Promise<unknown> => underLock(round, compare, wrong, true);
            yield { state: "differs", store: "MySQL", round, what, cure: REPLAY, mend };
          }
        }
      }
    },
  };
}

/** For an archived round that is worked out again: no record holds a total, but its members stay. */
export async function restoreTeamTotals(sql: Sql, round: RoundDefinition): Promise<void> {
  for await (const ids of idsIn(sql, round, "team")) {
    await (await compareTeams(sql, round, ids)).mend();
  }
}

/** Every id that has a row in the round, or is named in this column of its members. */
async function* idsIn(
  sql: Sql,
  round: RoundDefinition,
  column: "user_id" | "team",
): AsyncGenerator<string[]> {
  const prefix = column === "team" ? `${round.rules.team!.attribute}:` : "";

  for (let after = prefix; ;) {
    const withRows = await readPlayerIds(sql, { roundKey: round.key, shard: 0 }, after, PAGE_IDS);
    const named = await readMemberIds(sql, round.key, column, after, PAGE_IDS);

    const ids = [...new Set([...withRows.filter((id) => id.startsWith(prefix)), ...named])];
    const page = ids.sort(compareBytes).slice(0, PAGE_IDS);
    if (page.length === 0) return;

    yield page;
    after = page.at(-1)!;
  }
}

function inShard({ key: roundKey }: RoundDefinition, ids: string[]): PlayerInShard[] {
  const shard = { roundKey, shard: 0 };
  return ids.map((userId) => ({ shard, userId }));
}

async function compareMembers(
  sql: Sql,
  round: RoundDefinition,
  ids: string[],
): Promise<Comparison> {
  const players = await readPlayers(sql, inShard(round, ids));
  const events = await readAllEvents(sql, inShard(round, ids));
  const stored = await readMemberships(sql, round, ids);

  const changes = ids.flatMap((userId) => {
    const player = players.get(round.key + userId) ?? newPlayer(userId);
    const totals = memberTotals(round.rules, player, events.get(round.key + userId) ?? []);
    return memberChanges(userId, totalsOf(stored.get(userId)), totals);
  });
  return {
    wrongIds: [...new Set(changes.map(({ userId }) => userId))],
    mend: () => writeMemberChanges(sql, round, changes),
  };
}

async function compareTeams(sql: Sql, round: RoundDefinition, ids: string[]): Promise<Comparison> {
  const { rules, key } = round;
  const teams = await readPlayers(sql, inShard(round, ids));
  const members = await readCountingMembers(sql, round, ids);

  const mended = inShard(round, ids).flatMap(({ shard, userId }) => {
    const team = teams.get(key + userId) ?? newPlayer(userId);
    const total = teamTotal(rules, members.get(userId) ?? []);
    if (isSameEntry(team.counted, total)) return [];

    return { shard, player: mergeChanges(rules, team, [{ kind: "total", userId, total }]).player };
  });
  return {
    wrongIds: mended.map(({ player }) => player.userId),
    mend: () => writePlayers(sql, mended),
  };
}
