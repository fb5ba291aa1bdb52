import { hasLostLog, replaceLostLog } from "@laurel/recovery";
import { UserError, type Environment } from "@laurel/shared/config";
import { StatusLine } from "../terminal/status-line.ts";
import { counted } from "../terminal/text.ts";
import { connectTo } from "./session.ts";

/** Empty topics in the place of lost ones would be read from offsets that mean nothing. */
export async function refuseLostLog(env: Environment): Promise<void> {
  if (!(await hasLostLog(env))) return;

  throw new UserError(
    "Kafka lacks records that MySQL has read. Check LAUREL_KAFKA_BROKERS and LAUREL_PREFIX. If the " +
      "log is lost, go on from MySQL with `laurel migrate --new-log`, or `laurel up --new-log`.",
  );
}

export function startNewLog(env: Environment): Promise<void> {
  const status = new StatusLine();

  return connectTo(env, async (stores) => {
    const isReplaced = await replaceLostLog(stores, env, {
      found: (topics) => console.log(`Replacing what is lost of: ${topics.join(", ")}.`),
      roundsPrepared: (count) => status.count("Rounds", count),
      prepared(outlived) {
        status.clear();
        console.log(`Only MySQL now holds the earlier scores of ${counted(outlived, "round")}.`);
      },
      definitionsLogged: () =>
        console.log("Logged the boards, rounds, webhooks, bans and erasures."),
    });

    console.log(
      isReplaced
        ? "The new log is in use. Back MySQL up now: earlier backups do not fit it."
        : "Kafka has lost nothing, so the log stays as it is.",
    );
  });
}
