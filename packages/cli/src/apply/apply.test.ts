import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { describeChange } from "./difference.ts";
import { fileText } from "./export.ts";
import { parseBoardsFile } from "./file.ts";
import { planChanges } from "./plan.ts";
import { previewOf } from "./present.ts";

const SECRET = `whsec_${btoa("a secret that only this test has")}`;

/** A Laurel that has these boards and webhooks, with every setting shown as the API shows it. */
function having(boards = {}, webhooks = {}) {
  const given = new Map(Object.entries(boards));
  const shown = [...given.keys()].map((id) => [id, previewOf(given, id).settings]);
  return { boards: new Map(shown), webhooks: new Map(Object.entries(webhooks)) };
}

function plan(text, present = having(), { variables = { SECRET }, sendsSecrets = false } = {}) {
  return planChanges(parseBoardsFile("f.yaml", text), present, { variables, sendsSecrets });
}

const printed = (changes) => changes.map(describeChange).join("\n");

function faultsOf(...args) {
  try {
    plan(...args);
  } catch (error) {
    return error.message.split("\n  ").slice(1);
  }
  return [];
}

describe("the difference", () => {
  test("puts a source before its season, and webhooks last", () => {
    const changes = plan(`
webhooks:
  pay: { url: "https://example.com/", secret: "\${SECRET}", board_id: weekly }
boards:
  weekly: { source: { board_id: arena, aggregate: sum } }
  arena:
`);
    expect(changes.map(({ id }) => id)).toEqual(["arena", "weekly", "pay"]);
  });

  test("shows what is new, what changes, and what goes back to its default", () => {
    const gold = { tier: "gold", top: 1 };
    const present = having({
      arena: { ties: "shared", score_range: { max: 9 }, rewards: [gold, { tier: "tin", top: 3 }] },
      same: { title: "Same" },
      "not-in-the-file": {},
    });
    const text = `
boards:
  same: { title: Same, ties: earliest }
  arena:
    score_range: { min: 0, max: 9 }
    rewards: [{ tier: gold, top: 1 }, { tier: tin, top: 5 }]
  laps: { order: asc, schedule: { every_seconds: 600 }, keep: best }
`;
    expect(printed(plan(text, present))).toBe(`~ board arena
    ties: shared → earliest
    score_range.min: (none) → 0
    rewards:
        { tier: gold, top: 1 }
      - { tier: tin, top: 3 }
      + { tier: tin, top: 5 }
+ board laps
    order: asc
    schedule: { every_seconds: 600 }`);
  });

  test("leaves out what a PUT keeps, and a time that is only written another way", () => {
    const schedule = { every_seconds: 60, starts_at: "2099-05-17T10:00:00.000Z" };
    const present = having({ cup: { paused: true, review: { seconds: null }, schedule } });
    const text = `boards:
  cup:
    schedule: { every_seconds: 60, starts_at: 2099-05-17T12:00:00+02:00 }`;

    expect(plan(text, present)).toEqual([]);
    expect(printed(plan(`${text}\n    paused: false`, present))).toContain("paused: true → false");
  });

  test("warns of rules that are probably a mistake", () => {
    const [change] = plan("boards: { golf: { order: asc, keep: sum } }");
    expect(change.warnings).toMatchObject([{ code: "absence_wins" }]);
  });
});

describe("secrets", () => {
  const text = "webhooks:\n  pay:\n    url: https://example.com/${PATH_}\n    secret: ${SECRET}";
  const variables = { SECRET: `${SECRET}\n`, PATH_: "token-2" };
  const withUrl = (url) => having({}, { pay: { webhook_id: "pay", url, board_id: null } });

  test("are sent and not printed, and nor is a URL that comes from the environment", () => {
    const changes = plan(text, withUrl("https://example.com/token-1"), { variables });

    expect(changes[0].body).toEqual({ url: "https://example.com/token-2", secret: SECRET });
    expect(printed(changes)).toBe(`~ webhook pay
    url: another URL → "https://example.com/\${PATH_}"
    secret: set from \${SECRET}`);
  });

  test("are not compared, and not needed, for a webhook that is the same", () => {
    const present = withUrl("https://example.com/token-2");

    expect(plan(text, present, { variables: { PATH_: "token-2" } })).toEqual([]);
    expect(plan(text, present, { variables, sendsSecrets: true })).toHaveLength(1);
  });

  test("that are missing, malformed or in the file are refused, and not repeated", () => {
    expect(faultsOf(text, having(), { variables: { PATH_: "a" } })).toEqual([
      "f.yaml:4: webhooks.pay.secret: needs the environment variable SECRET, which is not set",
    ]);
    for (const faults of [
      faultsOf(text, having(), { variables: { ...variables, SECRET: "hunter2!" } }),
      faultsOf(text.replace("${SECRET}", "hunter2")),
      faultsOf(text.replace("${SECRET}", '"hunter2')),
    ]) {
      expect(faults).toEqual([expect.stringMatching(/^f\.yaml:4: /)]);
      expect(faults[0]).not.toContain("hunter2");
    }
  });
});

test.for([
  ["boards:\n  a:\n    tites: shared", "3: boards.a.tites: is not a known field"],
  ["bords:\n  a: {}", "1: bords: is not a known field"],
  ["", '1: the file must hold "boards"'],
  ["boards:\n  - a", "1: boards: must map each id"],
  ["boards:\n  a: {}\n  b c: {}", "3: boards.b c: must be 1 to 64"],
  ["boards:\n  a: {}\n  __proto__: {}", "3: boards.__proto__: must be 1 to 64"],
  ["boards:\n  a: {}\n  a: {}", '3: "a" is given twice'],
  ["boards:\n  a:\n\tties: shared", "3: YAML cannot be indented with tabs"],
  ["boards:\n  a:\n    title: 2048", "3: boards.a.title: .*put it in quotes"],
  ["boards:\n  a:\n    title: Cup: final", "3: .*colon in quotes"],
  ["boards:\n  a:\n    schedule:\n      cron: */5 * * * *", "4: .*in quotes"],
  ["boards:\n  a:\n    schedule:\n      cron: 0 0 31 2 *", "4: boards.a.schedule.cron: .*never"],
  ["boards:\n  a: &a\n    rewards: [{ tier: t, top: 1, prize: *a }]", "3: \\* must name an anchor"],
  ["boards:\n  a:\n    rewards: [{ tier: t, top: 1, prize: .nan }]", "3: a number must be finite"],
  ['// Boards\n{ "boards": {} }', "1: .*a comment starts with #"],
  ["boards: {}\n---\nboards: {}", "2: a second document"],
  ["x-base: &base\n  ties: odd\nboards:\n  a:\n    <<: *base", "2: boards.a.ties"],
  ['{\n\t"boards": {\n\t\t"a.b": {\n\t\t\t"decimals": 9\n}}}', "4: boards.a.b.decimals"],
  ["boards:\n  a:\n    source:\n      board_id: b", "3: boards.a.source.aggregate"],
  ["boards:\n  a:\n    source: { board_id: b, aggregate: sum }", "3: .*names no board"],
  ["boards:\n  a:\n    source: { board_id: a, aggregate: sum }", "3: .*itself derived"],
  ["boards:\n  old:\n    order: asc", "2: boards.old: A board's order never changes"],
  [
    "boards:\n  a:\n    rewards:\n      - { tier: x, top: 5 }\n      - { tier: y, top: 1 }",
    "5: boards.a.rewards.1: can never be earned",
  ],
  [
    "webhooks:\n  w:\n    url: https://example.com/\n    secret: ${SECRET}\n    board_id: b",
    "5: webhooks.w.board_id: names no board",
  ],
  ["webhooks:\n  w:\n    url: example.com\n    secret: ${SECRET}", "3: webhooks.w.url"],
])("an error gives its line: %j", ([text, fault]) => {
  expect(faultsOf(text, having({ old: {} }))).toEqual([expect.stringMatching(`^f.yaml:${fault}`)]);
});

test("every board's errors are listed, and a season does not repeat its source's", () => {
  const text = `boards:
  season: { source: { board_id: a, aggregate: sum } }
  a: { ties: dense, shards: 2 }
  b: { schedule: { cron: daily } }`;

  expect(faultsOf(text).map((fault) => fault.split(": ")[0])).toEqual(["f.yaml:3", "f.yaml:4"]);
});

test("a file as people save it gives the same boards", () => {
  const expected = plan(
    '{ "boards": { "007": { "ties": "shared" }, "1.10": { "ties": "shared" } } }',
  );
  expect(expected.map(({ id }) => id)).toEqual(["007", "1.10"]);

  for (const text of [
    "# Boards\r\n---\r\nboards:\r\n  007:\r\n    ties: shared # as in golf\r\n  1.10: { ties: 'shared' }\r\n",
    "# Boards\rboards:\r  007: { ties: shared }\r  1.10: { ties: shared }\r",
    "x-base: &base { ties: shared }\nboards:\n  007: *base\n  1.10:\n    <<: *base\nwebhooks:",
    '{"$schema":"s.json","boards":{"007":{"ties":"shared",},\n\t"1.10":{"ties":"shared"}}}',
  ]) {
    expect(plan(text)).toEqual(expected);
  }
});

test("a key that is limited to some boards cannot have a webhook for all", () => {
  const text = "webhooks:\n  w:\n    url: https://example.com/\n    secret: ${SECRET}";
  expect(faultsOf(text, { ...having(), isLimited: true })).toEqual([
    expect.stringContaining("f.yaml:2: webhooks.w.board_id: is required"),
  ]);
});

test("a board with a setting that the command does not know is left alone", () => {
  const present = { boards: new Map([["a", { from_the_future: 1 }]]), webhooks: new Map() };
  expect(() => plan("boards: { a: {} }", present)).toThrow("command of the server's release");
});

test("an export changes nothing where it came from, and makes the same boards elsewhere", () => {
  const text = fc.oneof(
    fc.constantFrom("007", "true", "a: b", "#1", "*", " padded ", "\u202etxet", "a\u2028b", "${A}"),
    fc.string({ unit: "grapheme", minLength: 1, maxLength: 4 }),
  );
  const some = (fields) => fc.record(fields, { requiredKeys: [], noNullPrototype: true });
  const common = {
    title: text,
    ties: fc.constantFrom("earliest", "shared"),
    shards: fc.constantFrom(1, 4),
    score_format: fc.constantFrom("number", "duration"),
    schedule: fc.constantFrom({ every_seconds: 60 }, { cron: "*/5 * * * *" }),
    hot_days: fc.constantFrom(30, "forever"),
    rewards: fc
      .tuple(text)
      .map(([prize]) => [{ tier: "gold", top: 1, prize: { [prize]: "a\nb" } }]),
  };
  const league = { divisions: ["tin", "gold"], cohort_size: 5, promote: 1, relegate: 1 };
  const source = some({
    ...common,
    league: fc.constant(league),
    segments: fc.constant(["country"]),
    order: fc.constantFrom("asc", "desc"),
    decimals: fc.nat(2),
  });
  const aggregate = fc.constantFrom({ aggregate: "best" }, { aggregate: "points", points: [3, 1] });
  const format = fc.constantFrom("yaml", "json");

  fc.assert(
    fc.property(source, some(common), aggregate, format, (z, season, how, format) => {
      const present = having({ a: { ...season, source: { board_id: "z", ...how } }, z });
      const exported = fileText(present, new Set(["a", "z"]), format);
      const made = plan(exported).map(({ id, body }) => [id, body]);

      expect(plan(exported, present)).toEqual([]);
      expect(having(Object.fromEntries(made))).toEqual(present);
      expect(exported).not.toMatch(/[\u202e\u2028]/);
    }),
    { numRuns: 25 },
  );
});
