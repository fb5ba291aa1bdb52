// HTTP/1.1 on a bare socket. A full client would cost more per request than the server under test.
import { once } from "node:events";
import { connect, type Socket } from "node:net";

export interface Target {
  port: number;
  key: string;
}

export type OnAnswer = (status: number, body: Buffer) => void;

const HEAD_END = Buffer.from("\r\n\r\n");
const CONTENT_LENGTH = /content-length: (\d+)/i;
const readBuffer = Buffer.alloc(256 * 1024);

export function requestText(
  { key }: Pick<Target, "key">,
  method: string,
  path: string,
  body = "",
): string {
  const type =
    body && `content-type: application/json\r\ncontent-length: ${Buffer.byteLength(body)}\r\n`;
  return `${method} ${path} HTTP/1.1\r\nhost: bench\r\nauthorization: Bearer ${key}\r\naccept-encoding: gzip\r\n${type}\r\n${body}`;
}

/** One keep-alive connection, with one request in flight. */
export class Connection {
  private readonly socket: Socket;
  private partial: Buffer | undefined;
  private onAnswer: OnAnswer | undefined;

  /** What is sent waits until it has connected. */
  constructor(port: number) {
    const callback = (length: number): boolean => this.receive(readBuffer.subarray(0, length));
    this.socket = connect({
      host: "127.0.0.1",
      port,
      noDelay: true,
      onread: { buffer: readBuffer, callback },
    });
    // A connection that drops answers with the status 0.
    this.socket.on("error", () => {}).on("close", () => this.finish(0, Buffer.alloc(0)));
  }

  static async open({ port }: Target): Promise<Connection> {
    const connection = new Connection(port);
    await once(connection.socket, "connect");
    return connection;
  }

  get isOpen(): boolean {
    return !this.socket.destroyed;
  }

  /** The body is valid only during the call of `onAnswer`. */
  send(request: string, onAnswer: OnAnswer): void {
    this.onAnswer = onAnswer;
    this.socket.write(request);
  }

  close(): void {
    this.socket.destroy();
  }

  private receive(bytes: Buffer): boolean {
    const data = this.partial ? Buffer.concat([this.partial, bytes]) : bytes;
    const bodyStart = data.indexOf(HEAD_END) + HEAD_END.length;
    const head = data.toString("latin1", 0, bodyStart);
    const isWhole =
      bodyStart >= HEAD_END.length &&
      data.length - bodyStart >= Number(CONTENT_LENGTH.exec(head)?.[1] ?? 0);

    this.partial = isWhole ? undefined : Buffer.from(data);
    if (isWhole) this.finish(Number(head.slice(9, 12)), data.subarray(bodyStart));
    return true;
  }

  private finish(status: number, body: Buffer): void {
    const { onAnswer } = this;
    this.onAnswer = undefined;
    onAnswer?.(status, body);
  }
}
