import cluster from "node:cluster";
import { readVariables } from "@laurel/shared/config";
import { NODE_FLAGS } from "@laurel/shared/runtime";
import { Argument, Command } from "commander";
import { z } from "zod";

const SERVICE_NAMES = [
  "round-service",
  "ingest-gateway",
  "settlement",
  "query-api",
  "analytics-sync",
  "api",
  "analytics",
] as const;

export type ServiceName = (typeof SERVICE_NAMES)[number];

const HELP = `
Two of the names group the five services as \`laurel up\` does:
  api        every HTTP route, behind one port
  analytics  the sync into ClickHouse, without the reports

Example:
  LAUREL_PORT=8081 laurel serve ingest-gateway`;

export function serveCommand(): Command {
  return new Command("serve")
    .description("run one service, on the stores that the LAUREL_* settings name")
    .addArgument(new Argument("<service>", "which one").choices(SERVICE_NAMES))
    .addHelpText("after", HELP)
    .action(serve);
}

async function serve(name: ServiceName): Promise<void> {
  const count = processesFor(name);
  const hasFlags = NODE_FLAGS.every((flag) => process.execArgv.includes(flag));

  if (cluster.isPrimary && (count > 1 || !hasFlags)) {
    const { runWorkers } = await import("../workers.ts");
    process.exit(await runWorkers(count));
  }

  const { hostServices } = await import("@laurel/shared/http");
  const { SERVICES } = await import("../services.ts");

  await hostServices(name, SERVICES[name], process.env);
}

/** Only the query API keeps nothing under its own name, and is bound by the time of one core. */
function processesFor(name: ServiceName): number {
  const shape = { LAUREL_QUERY_PROCESSES: z.coerce.number().int().min(1).max(64).default(1) };
  return name === "query-api" ? readVariables(process.env, shape).LAUREL_QUERY_PROCESSES : 1;
}
