import { setMaxListeners } from "node:events";
import { pause, upTo } from "@laurel/shared/runtime";
import type { Sightings } from "../check/sightings.ts";
import { eventually } from "../time.ts";
import { BOARDS, PLAYED_BOARDS, SEASON_BOARDS } from "./boards.ts";
import type { Client, Context } from "./client.ts";
import { postCrowd } from "./crowds.ts";
import { GameServer, playersOf } from "./game-server.ts";
import { KeyKeeper } from "./key-keeper.ts";
import { Matches } from "./matches.ts";
import { assignDivisions, cohortReader } from "./league.ts";
import { banner, erasureWatcher, Leavers } from "./moderator.ts";
import { calendarWatcher, Operator } from "./operator.ts";
import { Organiser } from "./organiser.ts";
import { reader, receiptReader } from "./reader.ts";
import { Reviewer } from "./reviewer.ts";
import { farBanner, voider } from "./undoer.ts";

const GAME_SERVERS = upTo(4);

/** All the clients. They can be stopped, and started again where they left off. */
export class Workload {
  readonly operators = new Map<string, Operator>();
  readonly keyKeeper: KeyKeeper;
  readonly matches: Matches;
  readonly organiser: Organiser;
  readonly reviewer: Reviewer;

  private readonly clients: Client[];
  private readonly running: Promise<void>[] = [];
  private stopping = new AbortController();

  constructor(
    private readonly context: Context,
    private readonly sightings: Sightings,
  ) {
    for (const boardId of Object.keys({ ...SEASON_BOARDS, ...PLAYED_BOARDS })) {
      this.operators.set(boardId, new Operator(this.own(boardId), boardId));
    }

    this.matches = new Matches(this.own("matches"));
    this.organiser = new Organiser(this.own("event"));
    this.reviewer = new Reviewer(this.own("reviews"));

    const [suspects, corrected] = (["suspect", "corrected"] as const).map((role) =>
      GAME_SERVERS.flatMap((number) => playersOf(number, role)),
    );

    this.keyKeeper = new KeyKeeper(this.own("keys"));
    this.clients = [
      ...this.operators.values(),
      ...GAME_SERVERS.map((number) => new GameServer(this.own(`server ${number}`), number)),
      ...upTo(3).map((number) => reader(this.own(`reader ${number}`), sightings)),
      banner(this.own("bans"), suspects.slice(6)),
      farBanner(this.own("far bans"), suspects.slice(0, 6)),
      voider(this.own("voids"), [...corrected, ...suspects]),
      new Leavers(this.own("leavers")),
      this.keyKeeper,
      ...[this.matches, this.organiser, this.reviewer],
      receiptReader(context),
      cohortReader(this.own("cohorts")),
      calendarWatcher(context),
      erasureWatcher(context),
    ];
  }

  async setUp(webhook: object): Promise<void> {
    const { http, history } = this.context;

    await http.insist("PUT", "/v1/webhooks/game", {
      ...webhook,
      events: ["round.settled", "round.in_review"],
    });
    for (const [boardId, settings] of Object.entries(BOARDS)) {
      await http.insist("PUT", `/v1/boards/${boardId}`, settings);
    }
    await assignDivisions(this.context);

    for (const operator of this.operators.values()) await operator.nextRound();
    for (const boardId of ["marathon", "event", "crowd", "season-throng", "throng"]) {
      await new Operator(this.context, boardId).nextRound();
    }

    await postCrowd(this.context, "throng", 0, 3000);
    await new Operator(this.context, "throng").close();
    for (const first of [0, 5000]) await postCrowd(this.context, "crowd", first, 5000);

    const current = await eventually(60_000, () => http.get("/v1/boards/scheduled/rounds/current"));
    history.round("scheduled", current.round_id);

    await eventually(60_000, () => this.seeWholeCrowd());
  }

  /** From then on, a fresh page with fewer players is known to be partial. */
  private async seeWholeCrowd(): Promise<void> {
    const round = this.context.history.round("crowd", "r1");
    const answer = await this.context.http.once("GET", `${round.leaderboardPath}/entries?limit=1`);
    if (answer.body?.total !== 10_000) throw new Error("the crowd is not ranked yet");

    this.sightings.addPage(round, answer, 1);
  }

  start(): void {
    this.stopping = new AbortController();
    setMaxListeners(this.clients.length, this.stopping.signal);

    for (const [index, client] of this.clients.entries()) this.track(this.loop(client, index));
  }

  /** Makes `stop` wait for this work too. */
  track(work: Promise<unknown>): void {
    const { faults } = this.context.http;
    this.running.push(work.then(undefined, (error) => faults.push(String(error))).then(() => {}));
  }

  /** Resolves once every request has had its answer. */
  async stop(): Promise<void> {
    this.stopping.abort();
    await Promise.all(this.running.splice(0));
  }

  private async loop(client: Client, index: number): Promise<void> {
    const { signal } = this.stopping;
    const { random } = this.own(`rests ${index}`);

    for (;;) {
      await pause(random.between(client.restMs / 2, client.restMs * 1.5), signal);
      if (signal.aborted) return;

      await client.step();
    }
  }

  private own(name: string): Context {
    return { ...this.context, random: this.context.random.fork(name) };
  }
}
