// On installations of their own, since keys and trusted authorities are settings of the process.
import { readFile } from "node:fs/promises";
import { newSecret } from "@laurel/local-stack";
import { kafkaSettings } from "@laurel/shared/config";
import { Log } from "@laurel/shared/log";
import { expect, test } from "vitest";
import { scratchFolder } from "../../deploy/scratch.ts";
import { makeCertificates } from "../../stores/servers/certificates.ts";
import { runCommand, TestBoard, waitFor, type Api } from "../../support/index.ts";
import { Installation } from "./installation.ts";
import { Receiver } from "./receiver.ts";

const folders = [await scratchFolder(), await scratchFolder()];

async function newInstallation(onTestFinished) {
  const installation = await Installation.create();
  onTestFinished(() => installation.remove());
  return installation;
}

async function subscribe(api: Api, id: string, onTestFinished, pem?: Buffer) {
  const receiver = await Receiver.create(pem);
  await receiver.listen();
  onTestFinished(() => receiver.close());

  await api.put(`/v1/webhooks/${id}`, receiver.settings);
  return receiver;
}

async function settleRound(api: Api) {
  const board = await TestBoard.create(api);
  return (await board.openRound()).settle();
}

function deliveryBecomes(api: Api, id: string, expected: object) {
  return waitFor(async () => {
    const [delivery] = await api.list(`/v1/webhooks/${id}/deliveries`);
    expect(delivery).toMatchObject(expected);
    return delivery;
  });
}

/** The webhooks in MySQL, and those of their records that compaction will leave. */
async function textAtRest({ env, ledger }: Installation): Promise<string> {
  const log = new Log(kafkaSettings(env));
  const lastOfKey = new Map();
  for await (const messages of log.scan("definitions")) {
    for (const { key, value } of messages) {
      if (`${key}`.startsWith("webhook:")) lastOfKey.set(`${key}`, `${value}`);
    }
  }
  await log.close();

  return JSON.stringify([
    await ledger.rows("SELECT definition FROM webhook"),
    ...lastOfKey.values(),
  ]);
}

test.concurrent(
  "HTTPS reaches a receiver only with a trusted certificate for its host",
  async ({ onTestFinished }) => {
    const [trusted, unknown] = await Promise.all(folders.map(makeCertificates));
    const installation = await newInstallation(onTestFinished);
    installation.env.NODE_EXTRA_CA_CERTS = trusted.authority;
    const [api] = await Promise.all(["api", "settlement"].map((name) => installation.start(name)));

    const files = {
      good: trusted.byAddress,
      misnamed: trusted.byName,
      stranger: unknown.byAddress,
    };
    const [good, misnamed, stranger] = await Promise.all(
      Object.entries(files).map(async ([id, file]) =>
        subscribe(api, id, onTestFinished, await readFile(file)),
      ),
    );
    const round = await settleRound(api);

    await deliveryBecomes(api, "good", { status: "delivered", last_status: 204 });
    await deliveryBecomes(api, "misnamed", { last_error: expect.stringMatching(/altnames/) });
    await deliveryBecomes(api, "stranger", { last_error: expect.stringMatching(/verify/) });
    expect(good.events()).toMatchObject([{ data: round }]);
    expect([misnamed.requests, stranger.requests]).toEqual([[], []]);
  },
);

test.concurrent(
  "a key encrypts old and new secrets, and can be lost for a while and replaced",
  async ({ onTestFinished }) => {
    const installation = await newInstallation(onTestFinished);
    const [oldKey, newKey] = [newSecret(), newSecret()];

    async function restartWith(...keys: string[]) {
      await installation.killAll();
      installation.env.LAUREL_ENCRYPTION_KEYS = keys.join();
      return installation.start("api");
    }

    let api = await restartWith();
    const old = await subscribe(api, "old", onTestFinished);
    const deleted = await subscribe(api, "deleted", onTestFinished);
    await api.delete("/v1/webhooks/deleted");
    expect(await textAtRest(installation)).toContain(deleted.secret);

    api = await restartWith(oldKey);
    const [fresh] = await Promise.all([
      subscribe(api, "fresh", onTestFinished),
      installation.start("settlement"),
    ]);
    const round = await settleRound(api);
    const { delivery_id } = await deliveryBecomes(api, "old", { status: "delivered" });
    await deliveryBecomes(api, "fresh", { status: "delivered" });

    const encrypted = await waitFor(async () => {
      const text = await textAtRest(installation);
      for (const { secret } of [old, deleted, fresh]) expect(text).not.toContain(secret);
      return text;
    });
    await api.put("/v1/webhooks/old", old.settings);
    expect(await textAtRest(installation)).toBe(encrypted);

    const keyless = { ...installation.env, LAUREL_ENCRYPTION_KEYS: undefined };
    expect(await runCommand(["verify"], { env: keyless })).toMatchObject({ exitCode: 0 });

    api = await restartWith(newKey);
    await api.post(`/v1/webhooks/old/deliveries/${delivery_id}/retry`);
    const last_error = expect.stringContaining("no key in LAUREL_ENCRYPTION_KEYS");
    await deliveryBecomes(api, "old", { status: "pending", last_error });

    api = await restartWith(newKey, oldKey);
    await deliveryBecomes(api, "old", { status: "delivered" });
    const [underOldKey] = /encrypted:1:\w+/.exec(encrypted);
    await waitFor(async () => expect(await textAtRest(installation)).not.toContain(underOldKey));

    // From the log alone, and without the old key.
    await installation.killAll();
    await installation.emptyLedger();
    api = await restartWith(newKey);
    await installation.start("settlement");
    await deliveryBecomes(api, "old", { status: "delivered" });
    await api.post(`/v1/webhooks/old/deliveries/${delivery_id}/retry`);

    await waitFor(() => expect(old.events()).toMatchObject(Array(3).fill({ data: round })));
    expect(fresh.events()).toMatchObject([{ data: round }]);
  },
);
