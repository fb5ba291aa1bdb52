import {
  dueTasks,
  finishTask,
  postponeTask,
  selectRoundKeys,
  type Task,
  type TaskKind,
  type Team,
} from "@laurel/shared/ledger";
import { chunksOf, noteActivity } from "@laurel/shared/runtime";
import type { Stores, TaskHandler } from "../stores.ts";
import { isSmallRound } from "../tables/contender-store.ts";
import { Burst } from "./burst.ts";
import { FairQueue } from "./fair-queue.ts";

/** Of each kind. Boards take turns among these, and any more wait for a later poll. */
const MAX_QUEUED = 10_000;
const SMALL_ROUNDS_AT_ONCE = 200;
const RETRY_AFTER_FAILURE_MS = 1000;

export interface TaskRule {
  run: TaskHandler;
  atOnce: number;
  /** Small rounds go beside those, many at once, so that they share their statements. */
  joinsSmallRounds?: true;
  /** Once its round has settled nobody waits for it, so it is left for after a burst. */
  isUpkeep?: true;
}

interface Kind extends TaskRule {
  queue: FairQueue;
  smallQueue: FairQueue;
}

const nameOf = ({ kind, roundKey }: Task): string => `${kind}:${roundKey}`;

/** Runs due tasks beside consuming. Each kind has its own slots, and boards take turns at them. */
export class TaskRunner {
  private readonly kinds = new Map<TaskKind, Kind>();
  private readonly active = new Map<string, Promise<void>>();
  private readonly burst = new Burst();

  constructor(
    private readonly stores: Stores,
    private readonly team: Team,
    rules: Partial<Record<TaskKind, TaskRule>>,
  ) {
    for (const [kind, rule] of Object.entries(rules)) {
      const [queue, smallQueue] = [new FairQueue(rule.atOnce), new FairQueue(SMALL_ROUNDS_AT_ONCE)];
      this.kinds.set(kind as TaskKind, { ...rule, queue, smallQueue });
    }
  }

  /** Gives how many tasks are due. */
  async poll(): Promise<number> {
    const { ledger } = this.stores;
    const { share } = this.team;
    if (!share) return 0;

    // One that ends during the statement would otherwise look new.
    const known = new Set(this.active.keys());
    const due = await dueTasks(ledger, [...this.kinds.keys()], MAX_QUEUED, share);
    const fresh = due.filter((task) => !known.has(nameOf(task)));
    this.burst.note(due.filter(({ kind }) => kind === "settle" || kind === "fold").length);

    for (const tasks of chunksOf(fresh, 1000)) {
      const rounds = await selectRoundKeys(ledger, { keys: tasks.map((task) => task.roundKey) });
      const byKey = new Map(rounds.map((round) => [round.roundKey, round]));

      for (const task of tasks) {
        const { incarnation = "", revision } = byKey.get(task.roundKey) ?? {};
        const canWait = !!revision && !!this.kinds.get(task.kind)!.isUpkeep;
        if (canWait && this.burst.isOn) continue;

        // When a copy comes or goes, the tasks are dealt again.
        const mayRun = (): boolean =>
          this.team.share?.count === share.count && !(canWait && this.burst.isOn);
        const done = this.queue(task, incarnation, mayRun);
        this.active.set(
          nameOf(task),
          done.finally(() => this.active.delete(nameOf(task))),
        );
      }
    }
    return due.length;
  }

  async drain(): Promise<void> {
    await Promise.all(this.active.values());
  }

  /** A task that may not run when its turn comes is left for a later poll. */
  private async queue(task: Task, board: string, mayRun: () => boolean): Promise<void> {
    const { joinsSmallRounds, queue, smallQueue } = this.kinds.get(task.kind)!;
    const { ledger, signal } = this.stores;
    const runIfAllowed = async (): Promise<void> => {
      if (mayRun()) await this.run(task);
    };
    const runIfSmall = async (): Promise<boolean> => {
      // If MySQL fails here, the task meets that failure too, and reports it.
      const isSmall =
        signal.aborted || (await isSmallRound(ledger, task.roundKey).catch(() => false));
      if (isSmall) await runIfAllowed();
      return isSmall;
    };

    if (!joinsSmallRounds || !(await smallQueue.run(board, runIfSmall)))
      await queue.run(board, runIfAllowed);
  }

  private async run(task: Task): Promise<void> {
    const { ledger, logger, signal } = this.stores;
    if (signal.aborted) return;

    try {
      const notYet = await this.kinds.get(task.kind)!.run(this.stores, task.roundKey);
      if (!notYet) noteActivity();
      await (notYet ? postponeTask(ledger, task, notYet.retryInMs) : finishTask(ledger, task));
    } catch (err) {
      if (signal.aborted) return;

      logger.warn(
        { task: task.kind, round: task.roundKey, err },
        "task failed and will be tried again",
      );
      await postponeTask(ledger, task, RETRY_AFTER_FAILURE_MS).catch(() => {});
    }
  }
}
