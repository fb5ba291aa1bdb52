import { delimiter, join } from "node:path";
import {
  Child,
  freePort,
  JAVA,
  kafkaServer,
  LOOPBACK,
  newSecret,
  provide,
} from "@laurel/local-stack";
import { execa } from "execa";
import { QUICK_CLEANER } from "../../faults/system/compaction.ts";
import { Proxy } from "../../faults/system/proxy.ts";

const JAVAC = { ...JAVA, commands: ["javac"], fits: /^javac (1[7-9]|2[0-5])\b/m };

/** Defaults that someone else chose, and the policy in HostPolicy.java. */
const CONFIG = {
  ...QUICK_CLEANER,
  "compression.type": "lz4",
  "log.retention.bytes": 2 ** 30,
  "message.max.bytes": 1_000_000,
  "create.topic.policy.class.name": "HostPolicy",
  "alter.config.policy.class.name": "HostPolicy",
  "authorizer.class.name": "org.apache.kafka.metadata.authorizer.StandardAuthorizer",
  "allow.everyone.if.no.acl.found": true,
};

/** A real broker that was not set up for Laurel. Every client reaches it through `proxy`. */
export async function startBroker(dir: string) {
  const [port, controllerPort] = [await freePort(), await freePort()];
  const proxy = await Proxy.to(port);
  const config = { ...CONFIG, "advertised.listeners": `BROKER://${LOOPBACK}:${proxy.port}` };
  const place = { dir, port, controllerPort, password: newSecret() };
  const server = await kafkaServer({ ...place, config });

  // Format the storage without the policy, whose class the formatter cannot find.
  await (
    await kafkaServer(place)
  ).prepare!(new AbortController().signal);

  const classPathAt = server.args.indexOf("-cp") + 1;
  const jars = server.args[classPathAt]!;
  const javac = await provide(JAVAC, { report: () => {} });
  const source = join(import.meta.dirname, "HostPolicy.java");
  await execa(javac, [
    "--release",
    "17",
    "-proc:none",
    "-cp",
    jars,
    "-d",
    join(dir, "policy"),
    source,
  ]);

  const args = server.args.with(classPathAt, [jars, join(dir, "policy")].join(delimiter));
  const child = new Child({ ...server, args }, { logDir: dir, restart: false });
  await child.ready();

  async function stop() {
    await child.stop();
    proxy.close();
  }
  return { settings: server.settings, proxy, stop };
}
