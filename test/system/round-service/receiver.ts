import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer, type RequestListener, type ServerResponse } from "node:http";
import { createServer as createHttpsServer } from "node:https";
import { text } from "node:stream/consumers";
import { freePort } from "@laurel/local-stack";
import { Webhook } from "standardwebhooks";

/** A game's webhook endpoint on loopback. It refuses connections until `listen` is called. */
export class Receiver {
  readonly secret = `whsec_${randomBytes(32).toString("base64")}`;
  readonly requests: { path?: string; headers: Record<string, string>; body: string }[] = [];
  answer = (response: ServerResponse): unknown => response.writeHead(204).end();

  private readonly server;
  private readonly receive: RequestListener = async (request, response) => {
    const headers = request.headers as Record<string, string>;
    this.requests.push({ path: request.url, headers, body: await text(request) });
    this.answer(response);
  };

  private constructor(
    private readonly port: number,
    private readonly pem?: Buffer,
  ) {
    this.server = pem
      ? createHttpsServer({ key: pem, cert: pem }, this.receive)
      : createServer(this.receive);
  }

  /** Given a key and a certificate, it speaks HTTPS. */
  static async create(pem?: Buffer): Promise<Receiver> {
    return new Receiver(await freePort(), pem);
  }

  /** The body of a PUT that subscribes it. */
  get settings() {
    const scheme = this.pem ? "https" : "http";
    return { url: `${scheme}://127.0.0.1:${this.port}/hook`, secret: this.secret };
  }

  /** What has arrived. Throws if any of it is wrongly signed. */
  events() {
    const webhook = new Webhook(this.secret);
    return this.requests.map(({ body, headers }) => webhook.verify(body, headers));
  }

  async listen(): Promise<void> {
    await once(this.server.listen(this.port, "127.0.0.1"), "listening");
  }

  close(): void {
    this.server.close();
    this.server.closeAllConnections();
  }
}
