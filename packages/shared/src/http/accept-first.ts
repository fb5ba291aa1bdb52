import type { FastifyInstance } from "fastify";

/** Requests wait no longer than this for new connections, beside the turn that reads them. */
const MAX_HOLD_MS = 400;

/**
 * Node accepts one connection in each turn of its loop (libuv pull request 3696), and under load a
 * turn is long. New clients would queue in the kernel for seconds, where nothing can refuse them. So
 * while connections keep coming, requests are held back, and turns stay short.
 */
export function acceptFirst(app: FastifyInstance): void {
  let held: (() => void)[] | undefined;
  let hasAccepted = false;

  function releaseWhenQuiet(deadline: number): void {
    if (hasAccepted && performance.now() < deadline) {
      hasAccepted = false;
      setImmediate(releaseWhenQuiet, deadline);
      return;
    }

    const released = held!;
    held = undefined;
    for (const goOn of released) goOn();
  }

  app.server.on("connection", () => {
    hasAccepted = true;
    if (held) return;

    held = [];
    setImmediate(() => releaseWhenQuiet(performance.now() + MAX_HOLD_MS));
  });

  app.addHook("onRequest", (_request, _reply, goOn) => {
    if (held) held.push(goOn);
    else goOn();
  });
}
