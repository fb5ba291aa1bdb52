import { randomInt } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { connect, createServer, type Server, type Socket } from "node:net";
import { createServer as createTlsServer } from "node:tls";
import { freePort, LOOPBACK } from "@laurel/local-stack";

/** Gives each host name a loopback address of its own, so that each can use its usual port. */
export class Network {
  private readonly subnet = `127.${randomInt(1, 255)}.${randomInt(255)}`;
  private readonly servers: Server[] = [];

  constructor(private readonly names: string[]) {}

  addressOf(name: string): string {
    if (!this.names.includes(name)) throw new Error(`There is no host ${name}`);
    return `${this.subnet}.${this.names.indexOf(name) + 1}`;
  }

  /** The text of /etc/hosts. */
  get hosts(): string {
    return this.names.map((name) => `${this.addressOf(name)} ${name}\n`).join("");
  }

  /** Makes a server on `localPort` answer at `name:port`. */
  async publish(name: string, port: number, localPort: number): Promise<void> {
    await this.listen(createServer(passTo(localPort)), port, this.addressOf(name));
  }

  /** Puts TLS in front of a server on `localPort`, and gives the new address. */
  async publishOverTls(pemFile: string, localPort: number): Promise<string> {
    const [pem, port] = [readFileSync(pemFile), await freePort()];
    await this.listen(createTlsServer({ key: pem, cert: pem }, passTo(localPort)), port, LOOPBACK);
    return `${LOOPBACK}:${port}`;
  }

  close(): void {
    for (const server of this.servers) server.close();
  }

  private async listen(server: Server, port: number, host: string): Promise<void> {
    this.servers.push(server);
    await once(server.listen(port, host), "listening");
  }
}

function passTo(port: number) {
  return (client: Socket) => {
    const server = connect({ port, host: LOOPBACK, noDelay: true });
    client.setNoDelay().pipe(server).pipe(client);
    client.on("error", () => server.destroy());
    server.on("error", () => client.destroy());
  };
}
