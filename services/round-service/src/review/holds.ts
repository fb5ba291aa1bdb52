// Carries out `review` tasks: each waits out its round's hold, and then approves it.
import { Problem } from "@laurel/shared/contracts";
import {
  approvalDueAt,
  findRoundByKey,
  finishTask,
  isHeld,
  postponeTask,
  type Ledger,
  type Task,
} from "@laurel/shared/ledger";
import type { Log } from "@laurel/shared/log";
import type { DefinitionWriter, Write } from "../definitions/writer.ts";
import { lockRounds } from "../rounds/round-store.ts";
import { approve, waitForSettlement } from "./approve.ts";

/** A task rests no longer than this, so a hold with no end needs no case of its own. */
const MAX_REST_MS = 86_400_000;
const BEING_REVISED_MS = 2000;

export interface ReviewParts {
  ledger: Ledger;
  log: Log;
  writer: DefinitionWriter;
}

interface EndedHold {
  task: Task;
  revision: number;
  dueAt: number;
}

export async function endHolds({ ledger, log, writer }: ReviewParts, tasks: Task[]): Promise<void> {
  const over: EndedHold[] = [];

  for (const task of tasks) {
    const stored = await findRoundByKey(ledger, task.roundKey);
    if (!stored || !isHeld(stored)) {
      await finishTask(ledger, task);
      continue;
    }

    const dueAt = approvalDueAt(stored) ?? Infinity;
    const leftMs = dueAt - Date.now();
    if (leftMs > 0) await postponeTask(ledger, task, Math.min(leftMs, MAX_REST_MS));
    else over.push({ task, revision: stored.result!.revision, dueAt });
  }
  if (over.length === 0) return;

  await waitForSettlement(ledger, log);
  await writer.write(async (write) => {
    await lockRounds(
      write.sql,
      over.map(({ task }) => task.roundKey),
    );
    for (const hold of over) await approveOrPostpone(write, hold);
  });
}

async function approveOrPostpone(
  write: Write,
  { task, revision, dueAt }: EndedHold,
): Promise<void> {
  try {
    // The clock may have stepped back since the hold was seen to be over.
    await approve({ ...write, now: Math.max(write.now, dueAt) }, task.roundKey, revision);
  } catch (error) {
    if (!(error instanceof Problem && error.code === "conflict")) throw error;
    await postponeTask(write.sql, task, BEING_REVISED_MS);
  }
}
