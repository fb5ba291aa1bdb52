// The rules are tested beside the code. This is the command against a real service.
import { expect, test } from "vitest";
import { api, laurel, outcome, uniqueId, waitFor } from "../../support/index.ts";
import { Receiver } from "../round-service/receiver.ts";

test("apply makes a file true, changes nothing if a part is wrong, and takes an export", async (t) => {
  const id = uniqueId();
  const [season, source] = [`${id}.a-season`, `${id}.cup`];
  const receiver = await Receiver.create();
  await receiver.listen();
  t.onTestFinished(() => receiver.close());

  const { url, secret } = receiver.settings;
  const apply = (input, ...flags) =>
    laurel(["apply", "-", ...flags], { input, env: { PAYOUTS_SECRET: secret } });
  const file = `\ufeffboards:
  ${season}:
    source: { board_id: ${source}, aggregate: points, points: [3, 1] }
  ${source}:
    ties: shared
webhooks:
  ${id}:
    url: ${url}
    secret: \${PAYOUTS_SECRET}
    board_id: ${source}
`;

  const [dry, wrong] = await Promise.all([
    apply(file, "--dry-run"),
    apply(file.replace("[3, 1]", "[3, 0.5]")),
  ]);
  expect(dry).toMatchObject({ exitCode: 2, stdout: expect.stringContaining(`+ board ${season}`) });
  expect(wrong).toMatchObject({ exitCode: 1, stderr: expect.stringContaining("stdin:3: ") });
  expect(outcome(await api.request("GET", `/v1/boards/${source}`))).toBe("404 board_not_found");

  const made = await apply(file);
  expect(made).toMatchObject({ exitCode: 0, stdout: expect.stringContaining("Made 3 changes.") });
  expect(made.stdout + made.stderr).not.toContain(secret);

  // The receiver checks each signature with the secret.
  await api.put(`/v1/boards/${source}/rounds/final`);
  await api.post(`/v1/boards/${source}/rounds/final/close`);
  await waitFor(() => expect(receiver.events()).toMatchObject([{ data: { board_id: source } }]));

  const exported = await laurel(["boards", "export", season, source, "--webhooks"]);
  expect(exported.stdout).toContain(`  ${source}:\n    ties: shared\n  ${season}:`);
  expect(await apply(exported.stdout, "--dry-run")).toMatchObject({
    exitCode: 0,
    stdout: "Nothing to change: the file's 2 boards and 1 webhook match.\n",
  });

  // Neither the other's board nor its webhook gets as far as making the first board.
  const own = uniqueId();
  const limited = await api.post("/v1/keys", { name: id, role: "admin", boards: [own] });
  const env = { LAUREL_API_KEY: limited.secret, PAYOUTS_SECRET: secret };
  await waitFor(async () => {
    expect(outcome(await api.request("GET", "/v1/me", { key: limited.secret }))).toBe("200");
  });
  const hook = `{ url: "${url}", secret: "\${PAYOUTS_SECRET}", board_id: ${own} }`;
  for (const rest of [`  ${source}:`, `webhooks:\n  ${id}: ${hook}`]) {
    const refused = await laurel(["apply", "-"], { input: `boards:\n  ${own}:\n${rest}`, env });
    expect(refused).toMatchObject({
      exitCode: 1,
      stdout: "",
      stderr: expect.stringMatching(/key/),
    });
  }
  expect(outcome(await api.request("GET", `/v1/boards/${own}`))).toBe("404 board_not_found");

  const changed = await apply(`boards: { ${source}: { ties: earliest } }`);
  expect(changed.stdout).toContain("ties: shared → earliest");
  expect((await api.get(`/v1/boards/${source}`)).ties).toBe("earliest");
  await api.get(`/v1/boards/${season}`);
  await api.delete(`/v1/webhooks/${id}`);
});
