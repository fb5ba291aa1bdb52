import { Laurel, type Health } from "@laurel/client";
import {
  answersReady,
  findLocalSystem,
  resolveDataDir,
  type LocalProcess,
} from "@laurel/local-stack";
import { UserError } from "@laurel/shared/config";
import { Command } from "commander";
import { formatTable } from "../terminal/table.ts";
import { printable } from "../terminal/text.ts";

interface StatusOptions {
  dataDir?: string;
  json?: boolean;
}

interface Target {
  url: string;
  apiKey?: string;
  dataDir?: string;
  launcherPid?: number;
  processes: LocalProcess[];
}

interface Status {
  url: string;
  ready: boolean;
  data_dir: string | null;
  launcher_pid: number | null;
  processes: LocalProcess[];
  health: Health | null;
  health_error: string | null;
}

export function statusCommand(): Command {
  return new Command("status")
    .description("show processes, health and lag; exits 1 when no system is found")
    .option("--data-dir <dir>", "the data directory of a local system")
    .option("--json", "print JSON, in which the stores' URLs include their passwords")
    .addHelpText("after", "\nExample:\n  laurel status --json")
    .action(async (options: StatusOptions) => {
      const status = await readStatus(findTarget(options.dataDir));
      console.log(options.json ? JSON.stringify(status, null, 2) : describe(status));
    });
}

function findTarget(dataDir?: string): Target {
  const { LAUREL_URL: url, LAUREL_API_KEY: apiKey } = process.env;
  const local = findLocalSystem(dataDir);

  if (url && !dataDir) {
    if (!URL.canParse(url)) throw new UserError("LAUREL_URL must look like http://host:8080");
    const remote = url.replace(/\/+$/, "");
    if (remote !== local?.url) return { url: remote, apiKey, processes: [] };
  }
  if (local) return local;

  throw new UserError(
    `No system is running on ${resolveDataDir(dataDir)}. Start one with \`laurel up\`, or set LAUREL_URL.`,
  );
}

async function readStatus({ url, apiKey, ...target }: Target): Promise<Status> {
  const laurel = new Laurel({ url, key: apiKey, retries: 0 });
  const [ready, health] = await Promise.all([
    answersReady(url),
    laurel.health().catch((error: Error) => error),
  ]);

  return {
    url,
    ready,
    data_dir: target.dataDir ?? null,
    launcher_pid: target.launcherPid ?? null,
    processes: target.processes,
    health: health instanceof Error ? null : health,
    health_error: health instanceof Error ? health.message : null,
  };
}

function describe({ url, ready, processes, health, health_error }: Status): string {
  const rows = processes.map(({ name, pid, restarts, url }) => [
    name,
    String(pid ?? "down"),
    String(restarts),
    url.replace(/\/\/[^/]*@/, "//"),
  ]);

  const sections = [`Laurel at ${url} is ${ready ? "ready" : "not ready"}.`];
  if (rows.length > 0) sections.push(formatTable(["Process", "Pid", "Restarts", "Address"], rows));
  sections.push(
    health ? describeHealth(health) : `No health report: ${printable(`${health_error}`)}`,
  );
  return sections.join("\n\n");
}

function describeHealth(health: Health): string {
  // A server of 0.1.0 does not report them.
  const stuck = health.rounds_stuck ?? [];
  const stores = Object.entries(health.stores).map(([name, state]) => `${name} ${state}`);

  return [
    `Stores                    ${stores.join(", ")}`,
    `Lag in records            ${health.lag_records}`,
    `Lag in seconds            ${health.lag_seconds?.toFixed(1) ?? "unknown"}`,
    `Rounds waiting to settle  ${health.rounds_waiting.length}`,
    `Rounds that are stuck     ${stuck.length}`,
    `Rounds being refilled     ${health.refilling.length}`,
    `Dead letters              ${health.dead_letters}`,
    `Webhooks to deliver       ${health.webhook_backlog}`,
    ...stuck.map(
      ({ board_id, round_id, detail }) =>
        `\n${printable(`${board_id}/${round_id} is stuck. ${detail}`)}`,
    ),
  ].join("\n");
}
