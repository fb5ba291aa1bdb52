import { randomUUID } from "node:crypto";
import { checkCorrectable, checkCorrectedScores } from "@laurel/shared/checks";
import { routes, type CorrectionFields } from "@laurel/shared/contracts";
import { addRoute, Problem } from "@laurel/shared/http";
import {
  auditMessage,
  changeIdOf,
  encodeReceipt,
  RecordTooLarge,
  shardMessage,
  type Change,
  type Log,
  type OutgoingMessage,
} from "@laurel/shared/log";
import { combineBanStamps, liftedBansOf, shardOf, type Correction } from "@laurel/shared/ranking";
import { groupBy, upTo } from "@laurel/shared/runtime";
import type { FastifyInstance } from "fastify";
import { checkLoggedInTime } from "../definitions/deadline.ts";
import type { Directory, Target } from "../definitions/directory.ts";

export function addCorrectionRoutes(app: FastifyInstance, directory: Directory, log: Log): void {
  addRoute(app, routes.postCorrection, async ({ body, audit }) => {
    const checkedAtMs = performance.now();
    const target = await directory.findStartedRound(body.board_id, body.round_id);
    checkCorrectable(target.round, body);

    const id = body.id ?? randomUUID();
    const lifted = await findLiftedBans(directory, target, body.restore);
    const entry = auditMessage(audit(correctionChange(target, id, body)));
    const [, ...offsets] = await log
      .append([entry, ...correctionMessages(target, id, body, lifted)])
      .catch(refuseIfTooLarge);
    checkLoggedInTime(checkedAtMs);

    const receipt = encodeReceipt({ roundKey: target.round.key, offsets: [...offsets.entries()] });
    return { id, receipt };
  });
}

function correctionChange({ round }: Target, id: string, body: CorrectionFields): Change {
  const { round_id, reason, scores, remove, hide, restore } = body;
  const lists = {
    replaced: scores.map(({ user_id }) => user_id),
    removed: remove,
    hidden: hide,
    restored: restore,
  };
  const used = Object.entries(lists).filter(([, userIds]) => userIds.length > 0);
  const counts = Object.fromEntries(used.map(([name, userIds]) => [name, userIds.length]));

  return {
    action: "correction.create",
    boardId: round.boardId,
    detail: { round_id, id, reason, ...counts },
    userIds: Object.values(lists).flat(),
    changeId: changeIdOf("correction", round.key, id),
  };
}

function refuseIfTooLarge(error: unknown): never {
  if (!(error instanceof RecordTooLarge)) throw error;

  const detail =
    `This correction takes ${error.bytes} bytes on one shard, and Kafka has room for ` +
    `${error.maxBytes}. Nothing was changed. Send it in parts, each with an id of its own.`;
  throw new Problem("too_large", detail);
}

type LiftedBans = NonNullable<Correction["liftedBans"]>;

async function findLiftedBans(
  directory: Directory,
  { board }: Target,
  userIds: string[],
): Promise<LiftedBans> {
  const { source } = board.definition;
  const boards = source ? [board, await directory.findBoard(source.boardId)] : [board];

  return liftedBansOf(userIds, (id) =>
    combineBanStamps(boards.map(({ bans }) => bans.stampOf(id))),
  );
}

/** Every shard gets a record, even an empty one, so that each can ignore a repeat of the id. */
function correctionMessages(
  target: Target,
  id: string,
  body: CorrectionFields,
  lifted: LiftedBans,
): OutgoingMessage[] {
  const { board, round } = target;
  const shardFor = (userId: string): number => shardOf(userId, round.rules.shards);

  const corrected = checkCorrectedScores(board.definition, round, body.scores, (id) =>
    board.bans.stampOf(id),
  );
  const scores = groupBy(corrected, (score) => shardFor(score.userId));
  const remove = groupBy(body.remove, shardFor);
  const hide = groupBy(body.hide, shardFor);
  const restore = groupBy(body.restore, shardFor);
  const liftedBans = groupBy(lifted, ({ userId }) => shardFor(userId));

  return upTo(round.rules.shards).map((shard) =>
    shardMessage(round, shard, {
      type: "correction",
      id,
      reason: body.reason,
      scores: scores.get(shard) ?? [],
      remove: remove.get(shard) ?? [],
      hide: hide.get(shard) ?? [],
      restore: restore.get(shard) ?? [],
      liftedBans: liftedBans.get(shard),
    }),
  );
}
