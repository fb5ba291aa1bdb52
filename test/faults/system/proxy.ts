import { once } from "node:events";
import { connect, createServer, type Socket } from "node:net";
import { freePort, LOOPBACK } from "@laurel/local-stack";
import { sleep } from "../time.ts";

/**
 * What becomes of a reply, after the server has acted on its request. A `cut` one is lost with its
 * connection. After a `silenced` one the client hears nothing more on it, not even that it closed.
 */
export type Fate = "passed" | "cut" | "silenced" | { delayMs: number };

type Address = { host: string; port: number } | { path: string };

/** Forwards one loopback port, or one Unix socket, to another. */
export class Proxy {
  /** How many replies have met another fate than to be passed on. */
  harmed = 0;
  /** `request` is the last bytes that the client sent on the reply's connection. */
  fate: (request: Buffer) => Fate = () => "passed";

  private readonly sockets = new Set<Socket>();
  private readonly silenced = new Set<Socket>();
  private readonly server = createServer({ noDelay: true }, (client) => this.forward(client));

  private constructor(
    readonly port: number,
    private target: Address,
  ) {}

  static async to(targetPort: number): Promise<Proxy> {
    const proxy = new Proxy(await freePort(), { host: LOOPBACK, port: targetPort });
    await once(proxy.server.listen(proxy.port, LOOPBACK), "listening");
    return proxy;
  }

  static async toSocket(targetPath: string, ownPath: string): Promise<Proxy> {
    const proxy = new Proxy(0, { path: targetPath });
    await once(proxy.server.listen(ownPath), "listening");
    return proxy;
  }

  /** New connections go to another port, as when a name moves. Open ones stay where they are. */
  redirect(targetPort: number): void {
    this.target = { host: LOOPBACK, port: targetPort };
  }

  /** Spares the clients of silenced connections the wait for their own timeouts. */
  cutSilenced(): void {
    for (const client of this.silenced) client.destroy();
  }

  close(): void {
    this.server.close();
    for (const socket of this.sockets) socket.destroy();
  }

  private forward(client: Socket): void {
    const target = connect({ ...this.target, noDelay: true });
    let request: Buffer = Buffer.alloc(0);
    let replies = Promise.resolve();

    for (const socket of [client, target]) {
      this.sockets.add(socket);
      socket.on("error", () => {}).on("close", () => this.sockets.delete(socket));
    }

    client.on("data", (bytes: Buffer) => target.write((request = bytes)));
    client.on("close", () => target.destroySoon());
    target.on("close", () => this.silenced.has(client) || replies.then(() => client.destroySoon()));

    target.on("data", (bytes) => {
      if (this.silenced.has(client)) return;

      const fate = this.fate(request);
      if (fate !== "passed") this.harmed++;

      if (fate === "cut") client.destroy();
      else if (fate === "silenced") this.silenced.add(client);
      else {
        const due = fate === "passed" ? undefined : sleep(fate.delayMs);
        replies = replies.then(() => due).then(() => void client.write(bytes));
      }
    });
  }
}
