import type { ServerResponse } from "node:http";
import { setImmediate as nextTurn } from "node:timers/promises";
import { hasLapsed, Problem, type Caller } from "@laurel/shared/http";
import type { Group } from "@laurel/shared/ranking";
import { chunksOf } from "@laurel/shared/runtime";
import { Counter } from "prom-client";
import { headerJson, type Fields } from "../answer/json.ts";
import type { FollowedRounds } from "../rounds/followed-round.ts";
import { withinSegment, type OpenRound } from "../rounds/open-round.ts";
import { RoundNotFound, type RoundView } from "../rounds/round-view.ts";
import type { Snapshot } from "./snapshot.ts";
import type { Snapshots } from "./snapshots.ts";

const HEARTBEAT = Buffer.from(": still here\n\n");
const HEARTBEAT_MS = 15_000;
/** A token is checked only when a stream opens, so it ends after a while and is opened again. */
const MAX_LISTEN_MS = 3_600_000;
const WRITES_PER_TURN = 250;
const MAX_UNSETTLED_ROUNDS = 16;

const dropped = new Counter({
  name: "laurel_stream_dropped_total",
  help: "Listeners dropped because they did not keep up",
});

export interface Listener {
  response: ServerResponse;
  caller: Caller;
  joinedAt: number;
  /** What it was last sent. */
  etag: string;
  /** It is sent nothing older than this. */
  asOf: number;
}

export interface ChannelName {
  boardId: string;
  /** A round id, or `current`. */
  name: string;
  limit: number;
  fields: Fields;
  segment: Group | undefined;
}

export function event(type: "top" | "settled", json: Buffer | string): Buffer {
  return Buffer.concat([
    Buffer.from(`event: ${type}\ndata: `),
    Buffer.from(json),
    Buffer.from("\n\n"),
  ]);
}

export function settledEvent(view: RoundView, total: number): Buffer {
  return event("settled", `{${headerJson(view, total)}}`);
}

/** Everyone who listens to the same page. However many they are, they share one snapshot read. */
export class Channel {
  readonly listeners = new Set<Listener>();
  /** The rounds shown so far whose `settled` is still to come. */
  private unsettled: string[];
  private heartbeatAt = performance.now();

  constructor(
    private readonly rounds: FollowedRounds,
    private readonly snapshots: Snapshots,
    private readonly page: ChannelName,
    private roundId: string,
  ) {
    this.unsettled = [roundId];
  }

  async update(): Promise<void> {
    this.dismiss(({ caller }) => hasLapsed(caller));

    try {
      const round = await this.follow();
      this.dismiss(
        ({ caller }) => caller.kind === "anonymous" && round.view.board.visibility !== "public",
      );

      const snapshot = await this.snapshots.get(round, this.page.fields);
      await this.sendTop(snapshot);
      await this.sendSettled(snapshot);
    } catch (error) {
      // The board is gone, or its new round lacks the segment. In an outage, listeners stay and wait.
      if (error instanceof Problem && [400, 404].includes(error.status)) this.dismiss(() => true);
    }
    await this.sendHeartbeat();
  }

  dismiss(isToGo: (listener: Listener) => boolean): void {
    for (const listener of this.listeners) {
      if (!isToGo(listener)) continue;
      this.listeners.delete(listener);
      listener.response.end();
    }
  }

  /** Between two rounds, `current` stays with the one that it last named. */
  private async follow(): Promise<OpenRound> {
    const round = await this.open(this.page.name).catch((error: unknown) => {
      if (!(error instanceof RoundNotFound)) throw error;
      return this.open(this.roundId);
    });

    const { roundId } = round.view.round;
    if (roundId !== this.roundId && !this.unsettled.includes(roundId)) {
      this.unsettled = [...this.unsettled, roundId].slice(-MAX_UNSETTLED_ROUNDS);
    }
    this.roundId = roundId;
    return round;
  }

  private async open(name: string): Promise<OpenRound> {
    const followed = this.rounds.get(this.page.boardId, name);
    return { followed, view: withinSegment(await followed.view(), this.page.segment) };
  }

  private async sendTop(snapshot: Snapshot): Promise<void> {
    const { etag, body } = snapshot.render(this.page.limit, this.page.fields);
    const behind = [...this.listeners].filter(
      (listener) => listener.etag !== etag && listener.asOf <= snapshot.top.asOf,
    );
    if (behind.length === 0) return;

    for (const listener of behind) listener.etag = etag;
    await this.send(
      behind.filter((listener) => this.keepsUp(listener)),
      event("top", body),
    );
  }

  private async sendSettled({ view: shown }: Snapshot): Promise<void> {
    for (const roundId of this.unsettled) {
      // The round on show is announced only once its final page has gone out.
      const view = roundId === shown.round.roundId ? shown : (await this.open(roundId)).view;
      if (!view.result) continue;

      const { total } = view.group ? await view.reader.find([]) : view.result;
      this.unsettled = this.unsettled.filter((other) => other !== roundId);
      await this.send([...this.listeners], settledEvent(view, total));
    }
    if (this.page.name !== "current" && shown.result) this.dismiss(() => true);
  }

  private async sendHeartbeat(): Promise<void> {
    const now = performance.now();
    if (now - this.heartbeatAt < HEARTBEAT_MS) return;

    this.heartbeatAt = now;
    this.dismiss(({ joinedAt }) => now - joinedAt > MAX_LISTEN_MS);
    await this.send([...this.listeners], HEARTBEAT);
  }

  /** One whose socket has not taken the last page yet is dropped, so nothing queues up for it. */
  private keepsUp(listener: Listener): boolean {
    if (listener.response.writableLength === 0) return true;

    dropped.inc();
    this.listeners.delete(listener);
    listener.response.destroy();
    return false;
  }

  private async send(listeners: Listener[], bytes: Buffer): Promise<void> {
    for (const some of chunksOf(listeners, WRITES_PER_TURN)) {
      for (const listener of some) if (this.listeners.has(listener)) listener.response.write(bytes);
      await nextTurn();
    }
  }
}
