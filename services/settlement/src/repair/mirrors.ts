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
  banAfter,
  definitionSchema,
  EVERY_BOARD,
  isVoidRecord,
  profileRecordSchema,
  revisionMessage,
  revisionRecordSchema,
  voidAfter,
  type AssignmentDefinition,
  type BanDefinition,
  type BanStep,
  type Definition,
  type ErasureDefinition,
  type ProfileRecord,
  type Revision,
  type RevisionRecord,
  type StampedBan,
  type VoidRecord,
} from "@laurel/shared/log";
import { uncacheProfiles } from "@laurel/shared/rank-store";
import { checkMirror, isInScope, keyedRows, type Check, type Scope } from "@laurel/shared/repair";
import type { Stores } from "../stores.ts";
import { allAssignments, writeAssignments } from "../tables/assignment-store.ts";
import { allBans, deleteBan, writeBan } from "../tables/ban-store.ts";
import { allErasures, deleteErasure, writeErasure } from "../tables/erasure-store.ts";
import { allProfiles, writeProfiles } from "../tables/profile-store.ts";
import { allRevisions, replaceRevision } from "../tables/revision-store.ts";
import { allVoids, deleteVoid, writeVoid } from "../tables/void-store.ts";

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

/** A step stands alone only where its ban has been erased. */
type BanOrStep = StampedBan | (BanStep & { offset: number });

export function checkBans(stores: Stores): Check {
  const { ledger } = stores;
  const keyOf = (ban: BanDefinition | BanStep): string => `${ban.incarnation}:${ban.userId}`;

  return checkMirror<Definition, BanOrStep>(stores, {
    name: "bans",
    subscription: APPLIED_MODERATION,
    schema: definitionSchema,
    rowsOf(record, offset) {
      if (record.type === "ban-step") return [[keyOf(record), { ...record, offset }]];
      if (record.type !== "ban") return [];

      return [[keyOf(record), banAfter(undefined, record, offset) ?? null]];
    },
    merge: (earlier, later) =>
      earlier.type === "ban" && later.type === "ban-step"
        ? banAfter(earlier, later, later.offset)!
        : later,
    storedRows: () => keyedRows(allBans(ledger), keyOf),
    async labelOf(ban, scope, isStored) {
      if (ban.type === "ban-step" && !isStored) return undefined;
      if (ban.incarnation === EVERY_BOARD) return scope.boardId ? undefined : `*/${ban.userId}`;
      return labelOnBoard(ledger, ban, scope);
    },
    mend: (logged, stored) =>
      ledger.transaction(async (sql) => {
        await deleteBan(sql, (logged ?? stored)!);
        if (logged?.type === "ban") await writeBan(sql, logged);
      }),
  });
}

export function checkVoids(stores: Stores): Check {
  const { ledger } = stores;

  return checkMirror<Definition, VoidRecord>(stores, {
    name: "voids",
    subscription: APPLIED_MODERATION,
    schema: definitionSchema,
    rowsOf: (record) => (isVoidRecord(record) ? [[record.voidId, record]] : []),
    merge: (earlier, later) => (earlier.type === "void" ? voidAfter(earlier, later)! : later),
    storedRows: () => keyedRows(allVoids(ledger), ({ voidId }) => voidId),
    labelOf: async (record, scope) =>
      record.type === "void" && isInScope(scope, record) ? record.voidId : undefined,
    mend: (logged, stored) =>
      logged?.type === "void" ? writeVoid(ledger, logged) : deleteVoid(ledger, stored!.voidId),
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
