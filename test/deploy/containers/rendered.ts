// Reads a container out of what Compose or the chart renders.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { containerOf } from "../chart.ts";
import { IMAGE } from "./image.ts";

/** Text by file name. */
export type Files = Record<string, string>;

export interface Container {
  /** Its host name. */
  name: string;
  isLaurel: boolean;
  command: string[];
  env: Record<string, string>;
  /** As `uid:gid`. */
  user: string;
  /** Whether it asks for a read-only root and no capabilities. */
  isConfined: boolean;
  /** Empty folders that it may write in. */
  writable: string[];
  /** Read-only folders, by where they are mounted. */
  mounts: Record<string, Files>;
  /** The path that must answer before it counts as started. A job has none. */
  probe?: string;
}

function filesIn(folder: string): Files {
  const read = (name: string) => [name, readFileSync(join(folder, name), "utf8")];
  return Object.fromEntries(readdirSync(folder).map(read));
}

export function fromCompose(name: string, service): Container {
  const { image, entrypoint, command, environment, volumes = [], tmpfs = [] } = service;
  const isLaurel = image.startsWith("laurel:");
  const ofType = (type: string) => volumes.filter((volume) => volume.type === type);

  return {
    name,
    isLaurel,
    command: [...(entrypoint ?? IMAGE.entrypoint), ...(command ?? [])],
    env: { ...(isLaurel && IMAGE.env), ...environment },
    user: service.user ?? IMAGE.user,
    isConfined: service.read_only === true && service.cap_drop?.includes("ALL"),
    writable: [...tmpfs, ...ofType("volume").map(({ target }) => target)],
    mounts: Object.fromEntries(ofType("bind").map((bind) => [bind.target, filesIn(bind.source)])),
    probe: service.healthcheck && new URL(service.healthcheck.test.at(-1)).pathname,
  };
}

/** `objects` has the data of each Secret and ConfigMap, by name. */
export function fromWorkload(workload, objects: Record<string, Files>): Container {
  const { securityContext: pod, volumes } = workload.spec.template.spec;
  const container = containerOf(workload);
  const { image, command, args = [], envFrom = [], env = [], securityContext } = container;
  const isLaurel = image.includes("/laurel:");
  const mounted = container.volumeMounts.map(({ name, mountPath }) => ({
    mountPath,
    ...volumes.find((volume) => volume.name === name),
  }));

  function filesOf({ configMap, secret }): Files {
    if (configMap) return objects[configMap.name];
    const data = objects[secret.secretName];
    return Object.fromEntries(secret.items.map(({ key, path }) => [path, data[key]]));
  }

  return {
    name: workload.metadata.name,
    isLaurel,
    command: [...(command ?? IMAGE.entrypoint), ...args],
    env: Object.assign(
      isLaurel ? { ...IMAGE.env } : {},
      ...envFrom.map(({ secretRef }) => objects[secretRef.name]),
      ...(env ?? []).map(({ name, value }) => ({ [name]: value })),
    ),
    user: `${pod.runAsUser}:${pod.runAsGroup}`,
    isConfined:
      securityContext.readOnlyRootFilesystem && securityContext.capabilities.drop.includes("ALL"),
    writable: mounted.filter(({ emptyDir }) => emptyDir).map(({ mountPath }) => mountPath),
    mounts: Object.fromEntries(
      mounted.filter(({ emptyDir }) => !emptyDir).map((each) => [each.mountPath, filesOf(each)]),
    ),
    probe: (container.startupProbe ?? container.readinessProbe)?.httpGet.path,
  };
}
