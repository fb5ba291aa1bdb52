import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { freePort, LOOPBACK } from "@laurel/local-stack";
import { execa } from "execa";
import { expect, test } from "vitest";
import { parse } from "yaml";
import manifest from "../../package.json";
import { containerOf, helm, render, REQUIRED } from "./chart.ts";
import { nginxServer } from "./nginx.ts";
import { scratchFolder } from "./scratch.ts";
import { SERVICES } from "./services.ts";
import { DEPLOY } from "./tools.ts";

const EVERY_OPTION = [
  ...REQUIRED,
  "caSecretName=authority,extraCaSecretName=more",
  "ingress.host=scores.example,ingress.className=edge,ingress.tlsSecretName=tls",
  "monitoring.enabled=true,monitoring.dashboard=true,monitoring.labels.release=watch",
  "monitoring.runbookUrl=https://wiki.example/runbook",
  "settings.LAUREL_MAX_CONNECTIONS=2000000,settings.LAUREL_KAFKA_TLS=true",
  "services.settlement.settings.LAUREL_MAX_CONNECTIONS=10",
];

const folder = await scratchFolder();

test("the chart passes a strict lint, with the fewest values and with all", async () => {
  for (const values of [REQUIRED, EVERY_OPTION]) {
    expect((await helm(["lint", "--strict"], values)).stdout).toContain("0 chart(s) failed");
  }
});

test.each([
  [["secretName=mine"], "Set image.repository"],
  [["image.repository=registry.example/laurel"], "Set secretName"],
  [[...REQUIRED, "settings.LAUREL_ADMIN_KEYS=abc"], "LAUREL_ADMIN_KEYS is secret"],
  [[...REQUIRED, "services.query-api.settings.LAUREL_MYSQL_URL=x"], "LAUREL_MYSQL_URL is secret"],
])("%j is refused", async (values, message) => {
  await expect(render(values)).rejects.toThrow(message);
});

test("each service has probes, resources, a budget, and its secrets by reference", async () => {
  const { all, one } = await render(REQUIRED);

  for (const name of SERVICES) {
    const deployment = one("Deployment", name);
    const { labels } = deployment.spec.template.metadata;

    expect(containerOf(deployment)).toMatchObject({
      image: `registry.example/laurel:${manifest.version}`,
      args: ["serve", name],
      envFrom: [{ secretRef: { name: "mine" } }],
      startupProbe: { httpGet: { path: "/readyz" } },
      readinessProbe: { httpGet: { path: name === "ingest-gateway" ? "/readyz" : "/healthz" } },
      livenessProbe: { httpGet: { path: "/healthz" } },
      resources: { requests: { cpu: expect.any(String) }, limits: { memory: expect.any(String) } },
    });
    expect(deployment.spec.template.spec).toMatchObject({
      enableServiceLinks: false,
      securityContext: { runAsNonRoot: true },
    });
    expect(deployment.spec.selector.matchLabels).toEqual(labels);
    expect(one("PodDisruptionBudget", name).spec.selector.matchLabels).toEqual(labels);
    // An upgrade would undo the autoscaler's choice.
    expect("replicas" in deployment.spec).toBe(!one("HorizontalPodAutoscaler", name));
  }
  expect(all("Secret")).toEqual([]);
  expect(one("Job", "migrate").metadata.annotations["helm.sh/hook"]).toBe(
    "pre-install,pre-upgrade",
  );
  expect(containerOf(one("Job", "migrate")).args).toEqual(["migrate"]);
});

test("settings arrive as text, and a service's own win", async () => {
  const { one } = await render(EVERY_OPTION);
  const envOf = (workload) =>
    Object.fromEntries(containerOf(workload).env.map(({ name, value }) => [name, value]));

  expect(envOf(one("Job", "migrate"))).toMatchObject({
    LAUREL_MAX_CONNECTIONS: "2000000",
    LAUREL_KAFKA_TLS: "true",
    LAUREL_TLS_CA_FILE: "/etc/laurel/ca.crt",
    NODE_EXTRA_CA_CERTS: "/etc/laurel-extra/ca.crt",
  });
  expect(envOf(one("Deployment", "settlement")).LAUREL_MAX_CONNECTIONS).toBe("10");
});

test("every mount has its volume", async () => {
  for (const values of [REQUIRED, EVERY_OPTION]) {
    const { all } = await render(values);

    for (const workload of [...all("Deployment"), ...all("Job")]) {
      const mounted = containerOf(workload).volumeMounts.map(({ name }) => name);
      expect(workload.spec.template.spec.volumes.map(({ name }) => name)).toEqual(mounted);
    }
  }
});

test("the longest release name gives names that Kubernetes takes", async () => {
  const { objects } = await render(EVERY_OPTION, "r".repeat(53));
  const names = objects.map(({ kind, metadata }) => `${kind}/${metadata.name}`);

  expect(objects.filter(({ metadata }) => metadata.name.length > 63)).toEqual([]);
  expect(new Set(names).size).toBe(names.length);
});

test("the ingress leads only to nginx, whose configuration names real Services", async () => {
  const { all, one } = await render(EVERY_OPTION);
  const { paths } = one("Ingress", "nginx").spec.rules[0].http;
  const services = all("Service").map(({ metadata }) => metadata.name);
  const files = one("ConfigMap", "nginx").data;

  expect(paths.map(({ backend }) => backend.service.name)).toEqual(["laurel-nginx"]);

  // Those names resolve only in a cluster.
  files["upstreams.conf"] = files["upstreams.conf"].replace(/server (\S+):/g, (_match, host) => {
    expect(services).toContain(host);
    return `server ${LOOPBACK}:`;
  });
  const { command, args } = await nginxServer(join(folder, "nginx"), await freePort(), files);
  expect((await execa(command, [...args, "-t"])).stderr).toContain("test is successful");
});

test("the chart carries the shipped alerts and dashboard", async () => {
  const { one } = await render(EVERY_OPTION);
  const alerts = await readFile(join(DEPLOY, "prometheus", "alerts.yml"), "utf8");

  expect(one("PrometheusRule", "monitoring")).toMatchObject({
    metadata: { labels: { release: "watch" } },
    spec: parse(alerts.replaceAll("docs/runbook.md", "https://wiki.example/runbook")),
  });
  expect(one("PodMonitor", "monitoring").spec.selector.matchExpressions[0].values).toEqual(
    SERVICES,
  );
  expect(JSON.parse(one("ConfigMap", "dashboard").data["laurel.json"]).uid).toBe("laurel");
});
