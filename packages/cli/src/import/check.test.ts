import { expect, test } from "vitest";
import { check, read } from "./testing/read.ts";

const CLEAN = "user_id,score,home_city\nZoë,1200.5,Köln\n007,-3,Oslo\n";
const SCORES = [
  { user_id: "Zoë", score: 1200.5, attributes: { home_city: "Köln" } },
  { user_id: "007", score: -3, attributes: { home_city: "Oslo" } },
];

test.each([
  ["a clean file", CLEAN],
  ["a byte-order mark and Windows line ends", `\ufeff${CLEAN.replaceAll("\n", "\r\n")}`],
  ["old Mac line ends", CLEAN.replaceAll("\n", "\r")],
  ["tabs", CLEAN.replaceAll(",", "\t")],
  ["a sep= line", `sep=:\n${CLEAN.replaceAll(",", ":")}`],
  ["a German sheet", "user_id;score;home_city\nZoë;1.200,50;Köln\n007;-3;Oslo"],
  ["titles and empty rows", `The "final", day 2\n,,\n${CLEAN.replace("007", ",,\n  \n007")},,\n`],
  ["a header in words", CLEAN.replace(/.*/, '"User ID" , SCORE, Home City ')],
  ["a pasted code block", "```csv\n" + CLEAN + "```"],
  ["an empty last column", CLEAN.replaceAll("\n", ",\n")],
  ["a JSON array", JSON.stringify(SCORES, null, 2)],
  ["JSON Lines", SCORES.map((score) => JSON.stringify(score)).join("\r\n\r\n")],
  ["the body of a request", JSON.stringify({ board_id: "a", scores: SCORES })],
  ["a header cell of two lines", CLEAN.replace("home_city", '"Home\nCity"')],
  ["a Markdown table", CLEAN.replace("\n", "\n---,:---:,---\n").replace(/^(?=.)|,|(?<=.)$/gm, "|")],
  ["a header on each page", CLEAN.replace("007", "user_id,score,home_city\n007")],
  ["an id written as a formula", CLEAN.replace("007", '="007"')],
  ["the same in quotes", CLEAN.replace("007", '"=""007"""')],
  ["rows without their empty cells", CLEAN.replace("home_city", "home_city,club,note")],
  ["a list after others", JSON.stringify({ tags: ["x"], meta: { a: [{ b: 1 }] }, items: SCORES })],
  [
    "a list after a large one",
    JSON.stringify({ log: Array(9e4).fill({ at: "a time" }), scores: SCORES }),
  ],
  ["a list named results", JSON.stringify({ best: SCORES.slice(1), results: SCORES })],
  ["the only list, nested", JSON.stringify({ data: { "v1.0": SCORES, tags: [1] } })],
  [
    "the list that is named",
    JSON.stringify({ items: SCORES.slice(1), a: { b: SCORES } }),
    { list: "a.b" },
  ],
  ["an object of rows", JSON.stringify({ members: { ...SCORES } }), { list: "members" }],
  [
    "a list in a list",
    JSON.stringify({ races: [{ rows: [] }, { rows: SCORES }] }),
    { list: "races.1.rows" },
  ],
  [
    "ids in nested objects",
    JSON.stringify(SCORES.map(({ user_id, ...rest }) => ({ player: { id: user_id }, ...rest }))),
    { map: [["user_id", "player.id"]] },
  ],
  ["UTF-16", Buffer.from(`\ufeff${CLEAN}`, "utf16le"), { encoding: "utf-16le" }],
  ["Windows-1252", Buffer.from(CLEAN, "latin1"), { encoding: "windows-1252" }],
  ["other names", CLEAN.replace("user_id", "Player"), { map: [["user_id", "player"]] }],
])("%s gives the same scores", async (_, content, options = {}) => {
  expect(await read(content, options)).toEqual(SCORES);
});

test.each(
  [
    ["", /is empty/],
    ["user_id,score\n", /no rows/],
    ["Player,score\na,1", /--map user_id=COLUMN/],
    ["user_id,score,Score\na,1,2", /line 1: "score" and "Score"/],
    [
      'Title\nuser_id,score,note\r\na,1,"x\r\ny"\r\n\r\nb,n/a,',
      /line 6: score "n\/a" is not a number/,
    ],
    ["user_id,score\na,12,5", /line 2: has 3 cells/],
    ["user_id,score\na,1\nb,", /line 3: score is empty; --skip-unscored/],
    ["user_id,score\na,DNF", /No row has a score. .* 1 DNF/],
    ["user_id,score\na,1:23\nb,1:25", /line 2: .*--duration-format/],
    ["user_id,score\na,1:32:03.8\nb,+22.4", /line 3: .* gap to the leader/],
    ["user_id,score\na,2:29:35\nb,2:30", /line 3: .*--duration-format/],
    ["user_id,score\na,2:29:35\nb,0:00:00", /line 3: .* no time at all; --skip-unscored/],
    ['{"user_id":"a","laps":[{"n":1}]}\n{"user_id":"b","score":1}', /line 1: has no score/],
    ["user_id,score\n#N/A,1", /line 2: .* formula's error/],
    [
      '{"men":[{"user_id":"a","score":1}],"women":[{"user_id":"b","score":1}]}',
      /--list: "men", "women"/,
    ],
    ['user_id,score\na,1\n"b,2\nc,3', /line 3: a quote is opened/],
    ["user_id,score\na,1\nTotal,1", /line 3: looks like a row of totals/],
    ["user_id,score\n7.65612E+16,1", /line 2: .* shortened by a spreadsheet/],
    ["user_id,score\na,0.125", /line 2: .* never rounded/],
    ["user_id;score\na;1.5\nb;2,5", /line 3: .* decimal point/],
    ["user_id,score\na\u001bb,1", /line 2: user_id "a\\u001bb"/],
    ["user_id,score,finished_at\na,1,2999-01-01", /line 2: .* in the future/],
    [`user_id,score,note\na,1,${"x".repeat(1100)}`, /line 2: attributes .*--ignore/],
    [`user_id,score\na,1${",".repeat(1_200_000)}`, /line 2: .* million characters/],
    ["[".repeat(100_000), /line 1: .* levels deep/],
    [`{"user_id":"${"a".repeat(1_200_000)}`, /line 1: .* million characters/],
    ['{"user_id":"a","score":1}\n{"user_id":"b","score":1,}', /line 2: this is not valid JSON/],
    ['[{"user_id":"a","score":1},\n{"user_id":"b"', /line 2: the JSON stops/],
    ['[{"user_id":"a","score":9007199254740993}]', /item 1: .* too many digits/],
    [Buffer.from(CLEAN, "latin1"), /--encoding windows-1252/],
  ].map(([content, cause]) => [cause, content]),
)("a bad file is refused with %s", async (cause, content) => {
  await expect(read(content)).rejects.toThrow(cause);
});

test("other rows settle what one row leaves ambiguous", async () => {
  const [first] = await read("user_id;score;finished_at\na;1.000;01/02/2025\nb;2,5;13/02/2025");

  expect(first).toMatchObject({ score: 1000, finished_at: "2025-02-01T00:00:00.000Z" });
});

test("lap times need no option on a board with three decimals", async () => {
  const laps = "user_id,score\na,83.456";

  expect(await read(laps, {}, { decimals: 3 })).toMatchObject([{ score: 83.456 }]);
  await expect(read(laps, {}, { decimals: 0 })).rejects.toThrow(/--decimal-mark/);
});

test("a JSON id too long for a double keeps its digits", async () => {
  const scores = await read('{"user_id":76561198000000001,"score":1}');

  expect(scores).toEqual([{ user_id: "76561198000000001", score: 1 }]);
});

test.each([
  ["59.990\n1:23.45\n2:29:35\n01:08:48\n2:05", [59.99, 83.45, 8975, 4128, 125]],
  ["18:23\n25:30:00\n1:02:10", [1103, 1530, 3730]],
  ["23:10:15\n25:30:00", [83415, 91800]],
  ["1:23", [83], { durationFormat: "m:ss" }],
  ["1:23\n25:30:00", [4980, 91800], { durationFormat: "h:mm" }],
])("the times %j are %j seconds", async (times, seconds, options = {}) => {
  const scores = await read(`score,user_id\n${times.replace(/$/gm, ",a")}`, options);

  expect(scores.map(({ score }) => score)).toEqual(seconds);
});

test("a plain number does not win among times unnoticed", async () => {
  const file = "user_id,score\na,1:02:45\nb,58.10";

  expect((await check(file)).notes).toContainEqual(expect.stringMatching(/line 3.* 58.1 seconds/));
  expect((await check("user_id,score\na,1:02.45\nb,58.10")).notes).toHaveLength(1);
  await expect(read(`${file}\nc,0`)).rejects.toThrow(/line 4: score "0" is no time/);
});

test("the first of several JSON pages may be empty", async () => {
  expect(await read('{"items":[]}\n{"items":[{"user_id":"a","score":1}]}')).toHaveLength(1);
});

test("times decide the decimals of a board that has none yet, and numbers do not", async () => {
  const options = { hasOpenDecimals: true };

  expect(await check("user_id;score\na;59,5\nb;1:23,45", options, {})).toMatchObject({
    timeDecimals: 2,
  });
  await expect(check("user_id,score\na,59.5", options, {})).rejects.toThrow(/never rounded/);
});

test("players without a result are left out and counted, wherever they are marked", async () => {
  const file =
    "pos,user_id,score,status\n1,a,5\nDSQ,b,9\n,c,dnf\n,d,,DNF\n,e,DQ (R16)\nNC,f,1\nRet.,g";
  const { scores, notes } = await check(file);

  expect(scores.map(({ user_id }) => user_id)).toEqual(["a", "f"]);
  expect(notes).toContain("Left out 5 rows with no result: 1 DSQ, 2 DNF, 1 DQ, 1 RET.");
  expect(await read(file.replace("\nRet.,g", ""), { ignore: ["pos"] })).toHaveLength(3);
});

test("a remark that only starts like a mark keeps its score, with a note", async () => {
  const { scores, notes } = await check("user_id,score,notes\na,5,DQ overturned\nb,6,DSQ SW 7.6");

  expect(scores.map(({ user_id }) => user_id)).toEqual(["a"]);
  expect(notes).toContainEqual(expect.stringContaining('"DQ overturned" in line 2'));
});

test("a list inside a list is named, and so is a mapped key that no row has", async () => {
  const file = '{"races":[{"name":"Spa","results":[{"user_id":"a","score":1}]}]}';
  const { notes } = await check(file, { list: "races.0.results", map: [["subscore", "lpas"]] });

  await expect(read(file)).rejects.toThrow('--list "races.0.results"');
  expect(notes).toEqual(['No row has the key "lpas" that --map names.']);
});

test("--skip-unscored leaves out what is no number, but neither doubt nor totals", async () => {
  const options = { skipUnscored: true };
  const { scores, notes } = await check("user_id,score\nWomen\na,1\nb,n/a\nc,", options);

  expect(scores).toEqual([{ user_id: "a", score: 1 }]);
  expect(notes).toEqual(["Left out 3 rows with no score, starting at line 2."]);
  expect(await read('[{"user_id":"a","score":1},{"user_id":"b"}]', options)).toEqual(scores);
  await expect(read("user_id;score\na;1.234", options)).rejects.toThrow(/--decimal-mark/);
  await expect(read("user_id,score\na,1\nTotal,1\nSource: us", options)).rejects.toThrow(/totals/);
});

test("of 90 columns, --only keeps those that it names", async () => {
  const names = Array.from({ length: 88 }, (_, index) => `Split ${index}`);
  const file = `user_id,score,${names}\n${`a,1,${[...names.keys()]}\n`.repeat(30)}`;

  await expect(read(file)).rejects.toThrow(/line 2: .*--only.*29 more rows/);
  await expect(read(file, { only: ["club"] })).rejects.toThrow(/no column "club"/);
  await expect(read('{"user_id":"a","score":1}', { only: ["club"] })).rejects.toThrow(/"club"/);
  expect((await read(file, { only: ["split_7"] }))[0].attributes).toEqual({ split_7: 7 });
});

test("a nested value is left out with a note", async () => {
  const { scores, notes } = await check('{"user_id":"a","score":1,"laps":[{"n":1}],"car":7}');

  expect(scores).toEqual([{ user_id: "a", score: 1, attributes: { car: 7 } }]);
  expect(notes).toContainEqual(expect.stringMatching(/Left out.*"laps"/));
});

test("one column may give two fields", async () => {
  const map = [
    ["round_id", "day"],
    ["finished_at", "day"],
  ];
  const { rounds } = await check("day,user_id,score\n2012-03-18,a,1", { map, round: undefined });

  expect(rounds.get("2012-03-18").latest.at).toBe("2012-03-18T00:00:00.000Z");
});

test.each([
  ["1,zed,300\n2,abe,300", {}, /reordered: pos puts "zed" before "abe".*--map subscore=pos/],
  ["2,abe,300\n3,bo,1\n1,zed,300", {}, /reordered/],
  ["T1,zed,300\nT1,abe,300", {}, /split.*--ties shared/],
  ["1,abe,59\n2,zed,61", {}, /--order asc/],
  ["1,Jo Li,300\n2,Jo Li,200", {}, /"Jo Li" has two places/],
  ["1,abe,300\n2,zed,300", {}, /^$/],
  ["=1,zed,300\n=1,abe,300", { ties: "shared" }, /^$/],
])("the places %j on the board %j are noted as %s", async (rows, rules, note) => {
  const { places } = await check(`pos,user_id,score\n${rows}`, {}, rules);

  expect(places.notes("desc").join()).toMatch(note);
});

test("places as they are published can be the subscore", async () => {
  const rules = { subscore_order: "asc" };
  const options = { map: [["subscore", "Place"]] };
  const file = "Place,user_id,score\n1st,z,9\n2.,a,9\n=3,b,7\nT3,c,7\n5-6,d,6\n,e,6\nRet,f,0";
  const { scores, places } = await check(file, options, { ...rules, ties: "shared" });

  expect(scores.map(({ subscore }) => subscore)).toEqual([1, 2, 3, 3, 5, 5]);
  expect(places.notes("desc")).toEqual([]);
  await expect(read(`${file}\n,g,2`, options, rules)).rejects.toThrow(/line 9: subscore is empty/);
  expect(
    await read("Place,user_id,score\n1,a,5\n,b,5\n,c,4", options, { subscore_order: "desc" }),
  ).toMatchObject([{ subscore: 1 }, { subscore: undefined }, { subscore: undefined }]);
});

test("a round's name becomes an id, unless two would become the same", async () => {
  const file = "round,user_id,score\nSão Paulo (GP),a,1\nheat_1.a,a,1";
  const options = { round: undefined };

  expect([...(await check(file, options)).rounds.keys()]).toEqual(["Sao-Paulo-GP", "heat_1.a"]);
  await expect(check(`${file}\nSao Paulo GP,a,1`, options)).rejects.toThrow(/both be Sao-Paulo-GP/);
  await expect(check(`${file}\n第1戦,a,1`, options)).rejects.toThrow(/line 4: round/);
});

test("a league's export loses its own columns, and a race keeps its division", async () => {
  const [names, cells] = [
    "rank,user_id,score,finished_at,division",
    "1,a,5,2026-05-17T10:00:00Z,M40",
  ];
  const [ofLeague] = await read(`${names},cohort_id,cohort_rank,outcome\n${cells},M40-1,1,stay`);
  const [ofRace] = await read(`${names}\n${cells}`);

  expect(ofLeague.attributes ?? {}).toEqual({});
  expect(ofRace.attributes).toMatchObject({ division: "M40" });
});
