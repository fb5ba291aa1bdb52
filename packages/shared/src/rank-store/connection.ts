import { isIP } from "node:net";
import { checkServerIdentity, type ConnectionOptions } from "node:tls";
import { Cluster, Redis, type RedisOptions } from "ioredis";
import type { StoreSettings } from "../config/index.ts";

const RECONNECT_MS = 250;

interface Address {
  host: string;
  port: number;
}

function addressOf({ hostname, port }: URL): Address {
  return { host: hostname.replace(/^\[|\]$/g, ""), port: Number(port || 6379) };
}

function tlsOptions(url: URL, ca: string | undefined): ConnectionOptions {
  const { host } = addressOf(url);
  // A managed server may be picked by this name, which Node does not send unasked.
  if (url.protocol === "rediss:") return { ca, servername: isIP(host) ? undefined : host };

  // Nodes often announce bare addresses, while their certificate names the service as a whole.
  return {
    ca,
    checkServerIdentity: (node, certificate) =>
      checkServerIdentity(node, certificate) && checkServerIdentity(host, certificate),
  };
}

/**
 * Opens `redis://`, `redis+cluster://` or `redis+sentinel://…/<master name>`, each with `rediss`
 * for TLS. More nodes or sentinels follow as `?node=host:port`.
 */
export function connect({ url: text, ca }: StoreSettings): Redis | Cluster {
  const url = new URL(text);
  const more = url.searchParams.getAll("node").map((node) => new URL(`redis://${node}`));
  const nodes = [url, ...more].map(addressOf);
  const tls = url.protocol.startsWith("rediss") ? tlsOptions(url, ca) : undefined;

  // A command fails at once while the store is away. Only a cluster tries it again, for a moment.
  const options = {
    username: decodeURIComponent(url.username) || undefined,
    password: decodeURIComponent(url.password) || undefined,
    tls,
    connectTimeout: 2000,
    socketTimeout: 3000,
    maxRetriesPerRequest: 0,
    autoResendUnfulfilledCommands: false,
  } satisfies RedisOptions;

  if (url.protocol.endsWith("+cluster:")) {
    return new Cluster(nodes, {
      redisOptions: options,
      enableOfflineQueue: false,
      slotsRefreshInterval: 5000,
      slotsRefreshTimeout: 2000,
      maxRedirections: 6,
      // Names are kept, for the certificate's sake and because their addresses change.
      dnsLookup: (name, use) => use(null, name),
      clusterRetryStrategy: () => RECONNECT_MS,
    });
  }

  const single = {
    ...options,
    enableOfflineQueue: false,
    retryStrategy: () => RECONNECT_MS,
    // A failover leaves this connection on a replica, while the address leads to the new primary.
    reconnectOnError: ({ message }) => message.includes("READONLY"),
  } satisfies RedisOptions;
  if (!url.protocol.endsWith("+sentinel:")) {
    return new Redis({ ...single, ...nodes[0], db: Number(url.pathname.slice(1)) });
  }
  return new Redis({
    ...single,
    sentinels: nodes,
    name: decodeURIComponent(url.pathname.slice(1)),
    sentinelUsername: url.searchParams.get("sentinel_username") ?? undefined,
    sentinelPassword: url.searchParams.get("sentinel_password") ?? undefined,
    sentinelTLS: tls,
    enableTLSForSentinelMode: tls !== undefined,
    sentinelRetryStrategy: () => RECONNECT_MS,
    sentinelCommandTimeout: 2000,
    sentinelReconnectStrategy: () => 2000,
    failoverDetector: true,
  });
}
