import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { connect } from "./connection.ts";
import { MAX_FIELD_BYTES, piecesOf, type Lists } from "./lists.ts";
import { Statements } from "./statements.ts";

/** Gives the bytes of each parameter, as the client really spells them in its URL. */
async function measurer() {
  const server = createServer({ maxHeaderSize: 2 ** 24 }, (request, response) => {
    const fields = request.url!.split(/[?&]/).filter((field) => field.startsWith("param_"));
    response.end(JSON.stringify({ data: fields.map((field) => field.split("=")[1]!.length) }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const statements = new Statements(connect({ url, prefix: "laurel" }));
  onTestFinished(() => statements.close().then(() => void server.close()));

  return (lists: Lists) => statements.rowsFor<number>("SELECT 1", lists);
}

test("no parameter passes the server's limit, whatever its items hold", async () => {
  const bytesOf = await measurer();
  const texts = ["", "a", "'", "\\", '"', "\t", " ", "é", "😀"].map((text) => text.repeat(32));

  for (const item of [...texts, Number.MIN_SAFE_INTEGER, Array(64).fill(1e14)]) {
    const count = Math.ceil(MAX_FIELD_BYTES / (String(item).length + 2));
    const sizes = await bytesOf({ short: Array(count).fill(1), long: Array(count).fill(item) });

    expect(sizes.length).toBeGreaterThan(2);
    expect(Math.max(...sizes)).toBeLessThanOrEqual(MAX_FIELD_BYTES);
  }
});

test("the pieces hold every item once, in order, and keep lists side by side", () => {
  fc.assert(
    fc.property(fc.array(fc.nat(10_000), { maxLength: 30 }), (lengths) => {
      const texts = lengths.map((length) => "'".repeat(length));
      const pieces = [...piecesOf({ lengths, texts })];

      expect(pieces.flatMap((piece) => piece.texts)).toEqual(texts);
      for (const piece of pieces) {
        expect(piece.texts).not.toEqual([]);
        expect(piece.lengths).toEqual(piece.texts!.map((text) => String(text).length));
      }
    }),
    { numRuns: 30 },
  );
});

test("a thousand ordinary ids go in one request", () => {
  const ids = Array.from({ length: 1000 }, () => crypto.randomUUID());
  expect([...piecesOf({ ids })]).toHaveLength(1);
});
