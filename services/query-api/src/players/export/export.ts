// All that Laurel holds of one player, as JSON Lines. A table that names players needs a section.
import { formatTime } from "@laurel/shared/contracts";
import { Problem } from "@laurel/shared/http";
import {
  APPLIED_MODERATION,
  APPLIED_PROFILES,
  APPLIED_SCORES,
  auditEntriesNaming,
  hasReached,
  readPositions,
  RESTORED_AUDIT,
  SYNCED_SCORES,
  type Subscription,
} from "@laurel/shared/ledger";
import type { Log, Positions } from "@laurel/shared/log";
import { isPseudonym } from "@laurel/shared/ranking";
import { pollUntil } from "@laurel/shared/runtime";
import type { Stores } from "../../stores.ts";
import { readBans, readProfile } from "../summary.ts";
import { acceptedLines } from "./accepted.ts";
import { entryLines } from "./entries.ts";
import { assignmentLines } from "./leagues.ts";
import { lostRewardLines, resultLines } from "./results.ts";
import { Subject, type Line, type Section } from "./subject.ts";
import { teamLines } from "./teams.ts";

/** Less than the SDK waits for an answer. */
const CATCH_UP_MS = 25_000;

const SECTIONS: Section[] = [
  profileLines,
  banLines,
  acceptedLines,
  entryLines,
  resultLines,
  lostRewardLines,
  assignmentLines,
  teamLines,
  auditLines,
];

/** Waits until the stores hold all that was accepted before now, so that the export leaves out none. */
export async function waitForAccepted(stores: Stores, log: Log | undefined): Promise<void> {
  const { ledger, warehouse } = stores;
  await warehouse?.checkReady();

  const followers = [APPLIED_PROFILES, APPLIED_MODERATION, APPLIED_SCORES, RESTORED_AUDIT];
  if (warehouse) followers.push(SYNCED_SCORES);

  // A copy that is not given Kafka can only know what settlement has read.
  const goalOf = ({ topic }: Subscription): Promise<Positions> =>
    log?.ends(topic) ?? readPositions(ledger, { ...APPLIED_SCORES, topic });
  const goals = await Promise.all(followers.map(goalOf));

  let behind: Subscription[] = [];
  const haveAllReached = async (): Promise<boolean> => {
    const reached = await Promise.all(
      followers.map((follower, index) => hasReached(ledger, follower, goals[index]!)),
    );
    behind = followers.filter((_, index) => !reached[index]);
    return behind.length === 0;
  };
  if (await pollUntil(haveAllReached, { withinMs: CATCH_UP_MS, maxRestMs: 250 })) return;

  const { consumer, topic } = behind[0]!;
  throw new Problem(
    "not_yet_visible",
    `The export would be incomplete, since ${consumer} is behind on ${topic}. Try again later.`,
  );
}

export async function* exportText(stores: Stores, userId: string): AsyncGenerator<string> {
  const heading = {
    type: "export",
    user_id: userId,
    exported_at: formatTime(Date.now()),
    analytics: stores.warehouse !== undefined,
  };
  yield textOf([heading]);

  // An export must not join up the places of a player who has been erased.
  if (isPseudonym(userId)) return;

  const subject = new Subject(stores, userId);
  for (const section of SECTIONS) {
    for await (const lines of section(subject)) if (lines.length > 0) yield textOf(lines);
  }
}

function textOf(lines: Line[]): string {
  return lines.map((line) => `${JSON.stringify(line)}\n`).join("");
}

async function* profileLines({ stores, userId }: Subject): AsyncGenerator<Line[]> {
  const profile = await readProfile(stores.ledger, userId);
  if (profile) yield [{ type: "profile", ...profile }];
}

async function* banLines({ stores, userId }: Subject): AsyncGenerator<Line[]> {
  const bans = await readBans(stores.ledger, userId);
  yield bans.map(({ banned, ban: { banned_at, ...ban } }) => ({
    type: "ban",
    ...ban,
    banned,
    changed_at: banned_at,
  }));
}

/** Without the other players that an entry names, or the member of staff who made it. */
async function* auditLines({ stores, userId }: Subject): AsyncGenerator<Line[]> {
  const entries = await auditEntriesNaming(stores.ledger, [userId]);
  yield entries.map(({ entryId, at, action, boardId, detail }) => ({
    type: "audit",
    entry_id: entryId,
    at: formatTime(at),
    action,
    board_id: boardId,
    detail,
  }));
}
