// The tables that settlement copies from topics of one partition.
import { isDeepStrictEqual } from "node:util";
import {
  APPLIED_MODERATION,
  APPLIED_PROFILES,
  APPLIED_REVISIONS,
  findIncarnation,
  findRoundByKey,
  queueTasks,
  type Sql,
} from "@laurel/shared/ledger";
import {
  assignmentKey,
  definitionSchema,
  profileRecordSchema,
  revisionMessage,
  revisionRecordSchema,
  type AssignmentDefinition,
  type BanDefinition,
  type Definition,
  type ErasureDefinition,
  type ProfileRecord,
  type Revision,
  type RevisionRecord,
} from "@laurel/shared/log";
import { banStampOf } from "@laurel/shared/ranking";
import { uncacheProfiles } from "@laurel/shared/rank-store";
import { checkMirror, isInScope, keyedRows, type Check, type Scope } from "@laurel/shared/repair";
import type { Stores } from "../stores.ts";
import { allAssignments, writeAssignments } from "../tables/assignment-store.ts";
import { allBans, writeBan, type StampedBan } from "../tables/ban-store.ts";
import { allErasures, deleteErasure, writeErasure } from "../tables/erasure-store.ts";
import { allProfiles, writeProfiles } from "../tables/profile-store.ts";
import { allRevisions, replaceRevision } from "../tables/revision-store.ts";

export function checkProfiles(stores: Stores): Check {
  return checkMirror<ProfileRecord, ProfileRecord>(stores, {
    name: "profiles",
    subscription: APPLIED_PROFILES,
    schema: profileRecordSchema,
    isGlobal: true,
    rowsOf: (record) => [[record.userId, record.profile === null ? null : record]],
    storedRows: () => keyedRows(allProfiles(stores.ledger), ({ userId }) => userId),
    labelOf: async ({ userId }) => userId,
    async mend(logged, stored) {
      const record = logged ?? { ...stored!, profile: null };
      await writeProfiles(stores.ledger, [record]);
      await uncacheProfiles(stores.ranks, [record.userId]);
    },
  });
}

export function checkBans(stores: Stores): Check {
  const { ledger } = stores;
  const keyOf = ({ incarnation, userId }: BanDefinition): string => `${incarnation}:${userId}`;

  return checkMirror<Definition, StampedBan>(stores, {
    name: "bans",
    subscription: APPLIED_MODERATION,
    schema: definitionSchema,
    rowsOf(ban, offset) {
      if (ban.type !== "ban") return [];

      const stamp = banStampOf(offset, ban.state === "banned");
      return [[keyOf(ban), ban.state === "erased" ? null : { ...ban, stamp }]];
    },
    storedRows: () => keyedRows(allBans(ledger), keyOf),
    labelOf: (ban, scope) => labelOnBoard(ledger, ban, scope),
    mend: (logged, stored) =>
      logged
        ? writeBan(ledger, logged, Math.floor(logged.stamp / 2) - 1)
        : writeBan(ledger, { ...stored!, state: "erased" }, 0),
  });
}

export function checkAssignments(stores: Stores): Check {
  const { ledger } = stores;

  return checkMirror<Definition, AssignmentDefinition>(stores, {
    name: "assigned divisions",
    subscription: APPLIED_MODERATION,
    schema: definitionSchema,
    rowsOf(record) {
      if (record.type !== "assignment") return [];
      return [[assignmentKey(record), record.division === null ? null : record]];
    },
    storedRows: () => keyedRows(allAssignments(ledger), assignmentKey),
    labelOf: (assignment, scope) => labelOnBoard(ledger, assignment, scope),
    mend: (logged, stored) => writeAssignments(ledger, [logged ?? { ...stored!, division: null }]),
  });
}

async function labelOnBoard(
  sql: Sql,
  { incarnation, userId }: { incarnation: string; userId: string },
  scope: Scope,
): Promise<string | undefined> {
  const board = await findIncarnation(sql, incarnation);
  if (board?.deletedAt === null && isInScope(scope, board)) return `${board.boardId}/${userId}`;
}

export function checkErasures(stores: Stores): Check {
  const { ledger } = stores;

  return checkMirror<Definition, ErasureDefinition>(stores, {
    name: "erasures",
    subscription: APPLIED_MODERATION,
    schema: definitionSchema,
    isGlobal: true,
    rowsOf: (record) => (record.type === "erasure" ? [[record.erasureId, record]] : []),
    merge: (earlier, later) => (earlier.doneAt === null ? later : earlier),
    storedRows: () => keyedRows(allErasures(ledger), ({ erasureId }) => erasureId),
    isSame: (logged, stored) => logged.userId === stored.userId,
    labelOf: async ({ erasureId }) => erasureId,
    mend: (logged, stored) =>
      ledger.transaction(async (sql) => {
        await deleteErasure(sql, (logged ?? stored)!.erasureId);
        if (logged) await writeErasure(sql, logged);
      }),
  });
}

export function checkRevisions(stores: Stores): Check {
  const { ledger, log } = stores;
  const keyOf = ({ roundKey, revision }: Revision): string => `${roundKey}:${revision}`;

  return checkMirror<RevisionRecord, Revision>(stores, {
    name: "revisions",
    subscription: APPLIED_REVISIONS,
    schema: revisionRecordSchema,
    rowsOf: (record) => (record.type === "revision" ? [[keyOf(record), record]] : []),
    merge: (earlier) => earlier,
    storedRows: () => keyedRows(allRevisions(ledger), keyOf),
    // A new log moves the offsets in MySQL, and not those in a revisions topic that survived.
    isSame: (logged, stored) =>
      isDeepStrictEqual({ ...logged, offsets: stored.offsets ?? [] }, stored),
    async labelOf({ roundKey, revision }, scope) {
      const round = (await findRoundByKey(ledger, roundKey))?.round;
      if (round && isInScope(scope, round)) return `${round.boardId}/${round.roundId}/${revision}`;
    },
    async mend(logged, stored) {
      if (!logged) return log.append([revisionMessage(stored!)]);

      await replaceRevision(ledger, { ...logged, offsets: stored?.offsets ?? logged.offsets });
      await queueTasks(ledger, "settle", [logged.roundKey]);
    },
  });
}
