import type { OutgoingHttpHeaders, ServerResponse } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { routes } from "@laurel/shared/contracts";
import { addRoute, afterAnswer, LoadGuard } from "@laurel/shared/http";
import type { FastifyInstance, FastifyReply } from "fastify";
import { Gauge } from "prom-client";
import { askedOfList } from "../answer/details.ts";
import { costlyReads, weightOf } from "../answer/entries.ts";
import type { FollowedRounds } from "../rounds/followed-round.ts";
import { openRound } from "../rounds/open-round.ts";
import { Channel, event, settledEvent, type ChannelName, type Listener } from "./channel.ts";
import type { Snapshots } from "./snapshots.ts";

const UPDATE_MS = 250;
const streams = new LoadGuard("streams", 20_000);
const listening = new Gauge({ name: "laurel_stream_listeners", help: "Open event streams" });

export function addStreamRoute(
  app: FastifyInstance,
  rounds: FollowedRounds,
  snapshots: Snapshots,
): void {
  const channels = new Channels(rounds, snapshots);
  app.addHook("preClose", async () => channels.dismissAll());

  addRoute(app, routes.streamTop, async (call) => {
    const { params, query, caller, reply } = call;
    const { limit, segment } = query;
    const round = await openRound(rounds, call);
    const { fields } = askedOfList(round.view, query.fields, false);
    const first = await (query.after === undefined
      ? snapshots.get(round, fields)
      : costlyReads.run(() => snapshots.build(round, fields, limit), weightOf(limit)));
    if (reply.raw.closed) return;

    const response = beginStream(reply);
    const { body, etag } = first.render(limit, fields);
    response.write(event("top", body));
    if (first.view.result) return void response.end(settledEvent(first.view, first.top.total));

    const { boardId, roundId } = first.view.round;
    const name = params.round_id === "current" ? "current" : roundId;
    const listener = {
      response,
      etag,
      asOf: first.top.asOf,
      caller,
      joinedAt: performance.now(),
    };
    const channel = channels.join({ boardId, name, limit, fields, segment }, roundId, listener);
    afterAnswer(reply, () => channel.listeners.delete(listener));
  });
}

function beginStream(reply: FastifyReply): ServerResponse {
  streams.enter();
  listening.inc();
  afterAnswer(reply, () => {
    streams.leave();
    listening.dec();
  });

  reply.hijack();
  return reply.raw.writeHead(200, {
    ...(reply.getHeaders() as OutgoingHttpHeaders),
    "content-type": "text/event-stream; charset=utf-8",
    // Tells nginx, and proxies that follow it, to pass each event on at once.
    "x-accel-buffering": "no",
  });
}

/** A channel runs for as long as it has listeners. */
class Channels {
  private readonly channels = new Map<string, Channel>();

  constructor(
    private readonly rounds: FollowedRounds,
    private readonly snapshots: Snapshots,
  ) {}

  join(page: ChannelName, roundId: string, listener: Listener): Channel {
    const key = JSON.stringify(page);
    const running = this.channels.get(key);
    const channel = running ?? new Channel(this.rounds, this.snapshots, page, roundId);

    channel.listeners.add(listener);
    if (!running) void this.run(key, channel);
    return channel;
  }

  dismissAll(): void {
    for (const channel of this.channels.values()) channel.dismiss(() => true);
  }

  private async run(key: string, channel: Channel): Promise<void> {
    this.channels.set(key, channel);
    while (channel.listeners.size > 0) {
      await sleep(UPDATE_MS);
      await channel.update();
    }
    this.channels.delete(key);
  }
}
