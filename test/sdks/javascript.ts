// The JavaScript SDK's driver. It runs in the tests' own process.
import { isLaurelError, Laurel, verifyWebhook } from "@laurel/client";
import type { Command, Driver, DriverOptions } from "./drivers.ts";

export async function startJavaScript({ keys, ...options }: DriverOptions): Promise<Driver> {
  const laurel = new Laurel({ ...options, key: keys[0] });
  const stopping = new AbortController();

  return {
    async run(command) {
      const limits = command.cancel_after_ms ? [AbortSignal.timeout(command.cancel_after_ms)] : [];
      const signal = AbortSignal.any([stopping.signal, ...limits]);

      try {
        return { value: await run(laurel, command, signal) };
      } catch (error) {
        if (error === signal.reason) return { error: { code: "cancelled" } };
        if (!isLaurelError(error)) throw error;

        const { code, status, errors, mayHaveCounted } = error;
        return { error: { code, status, errors, may_have_counted: mayHaveCounted } };
      }
    },
    stop: async () => stopping.abort(),
  };
}

async function run(laurel: Laurel, command: Command, signal: AbortSignal) {
  const { board_id, round_id, user_id, scores, webhook } = command;
  const board = laurel.leaderboard(board_id, round_id);
  const options = { after: command.after, segment: command.segment?.join(":"), signal };

  const operations = {
    post: async () => {
      const { accepted, receipts } = await laurel.scores.post(board_id, round_id, scores, options);
      return { accepted, receipt: receipts[0] };
    },
    match: () => laurel.scores.postResults(scores, { signal }),
    queue: () => queue(laurel, command),
    round: () => laurel.rounds.get(board_id, round_id),
    top: () => board.top(options),
    entries: () => all(board.entries({ ...options, limit: 1000 })),
    player: () => board.user(user_id, options),
    around: () => board.around(user_id, { ...options, radius: 1 }),
    lookup: () => board.lookup(command.user_ids, options),
    segments: () => board.segments(command.attribute),
    members: () => board.members(user_id),
    cohort: () => board.cohort(user_id, options),
    history: () => laurel.players.history(user_id, { board_id }),
    // An aborted subscription just ends.
    follow: () => all(board.subscribe({ signal })).finally(() => signal.throwIfAborted()),
    verify: () => verifyWebhook(webhook.secret, webhook.body, webhook.headers),
  };
  return operations[command.op]();
}

/** Gives the code of each player whose score was not delivered. */
async function queue(laurel: Laurel, { board_id, round_id, scores }: Command) {
  const queue = laurel.scores.queue();
  const codes = {};

  await Promise.all(
    scores.map((score) =>
      queue.push(board_id, round_id, score).catch(({ code }) => (codes[score.user_id] = code)),
    ),
  );
  return codes;
}

async function all<Item>(items: AsyncIterable<Item>): Promise<Item[]> {
  const list = [];
  for await (const item of items) list.push(item);
  return list;
}
