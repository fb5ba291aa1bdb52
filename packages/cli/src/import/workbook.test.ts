import { strToU8, unzipSync, zipSync } from "fflate";
import { expect, test } from "vitest";
import { check, read } from "./testing/read.ts";
import { workbook } from "./testing/workbook.ts";

const HEADER = ["user_id", "score"];
const DAY = 86_400;
const oneRow = (row, extras = {}) =>
  workbook({ Results: [[...HEADER, "finished_at", "extra"], row] }, extras);

test.each([
  ["a lap time", ["a", [83.45 / DAY, "mm:ss.00"]], { score: 83.45 }],
  ["a lap time as Excel formats it", ["a", [83.4 / DAY, 47]], { score: 83.4 }],
  ["an amount of money", ["a", [60.37, "#,##0.00 [$€-de-DE]"]], { score: 60.37 }],
  [
    "a date in a Japanese format",
    ["a", 1, "", [45794, 31]],
    { attributes: { extra: "2025-05-17" } },
  ],
  ["a time of over a day", ["a", [90_061 / DAY, 46]], { score: 90_061 }],
  ["a whole number of minutes", ["a", [600 / DAY, 21]], { score: 600 }],
  ["seconds that the format hides", ["a", [8975 / DAY, "h:mm"]], { score: 8975 }],
  ["a number as text", ["a", "1,200.5"], { score: 1200.5 }],
  [
    "a formula",
    ["a", { xml: "<c><f>100.1-100</f><v>9.9999999999994316E-2</v></c>" }],
    { score: 0.1 },
  ],
  ["a formula's text", [{ xml: '<c t="str"><f>B1</f><v>007</v></c>' }, 1], { user_id: "007" }],
  [
    "an id shown with zeros",
    [
      [7, "000"],
      [5, "000"],
    ],
    { user_id: "007", score: 5 },
  ],
  ["a long id in a number format", [[123456789012, "0.00E+00"], 1], { user_id: "123456789012" }],
  ["a date", ["a", 1, [45794.41944444444, 22]], { finished_at: "2025-05-17T10:04:00.000Z" }],
  [
    "a date as ISO text",
    ["a", 1, { xml: '<c t="d"><v>2025-05-17T10:04:00</v></c>' }],
    { finished_at: "2025-05-17T10:04:00.000Z" },
  ],
  ["a date attribute", ["a", 1, "", [45794, 14]], { attributes: { extra: "2025-05-17" } }],
  [
    "a cell after a gap",
    ["a", 1, { xml: '<c r="D2" t="b"><v>1</v></c>' }],
    { attributes: { extra: true } },
  ],
])("%s is read as it is shown", async (_, row, score) => {
  expect(await read(oneRow(row))).toMatchObject([score]);
});

test("shared strings join their runs, and days may count from 1904", async () => {
  const strings = [
    "<t>x</t>",
    "<r><t>花</t></r><r><t>子 &amp;_x0021_</t></r><rPh><t>ハナコ</t></rPh>",
  ];
  const row = [{ xml: '<c t="s"><v>1</v></c>' }, 1, [44332, 14]];

  expect(await read(oneRow(row, { strings, settings: '<workbookPr date1904="true"/>' }))).toEqual([
    { user_id: "花子 &!", score: 1, finished_at: "2025-05-17T00:00:00.000Z" },
  ]);
});

test("titles are passed over, and a merged cell holds for each of its rows", async () => {
  const rows = [
    ["Spring cup"],
    [],
    [...HEADER, "Team", "Laps"],
    ["", "", "", "best"],
    ["a", 2, "red"],
    ["b", 1],
    ["c", 1],
  ];
  const merges = ["A1:C1", "A3:A4", "B3:B4", "C5:C6"].map((ref) => `<mergeCell ref="${ref}"/>`);
  const scores = await read(
    workbook({ Cup: rows }, { afterRows: `<mergeCells>${merges.join("")}</mergeCells>` }),
  );

  expect(scores.map(({ attributes }) => attributes?.team)).toEqual(["red", "red", undefined]);
});

test("the sheet is the only visible one with scores, or the one that is named", async () => {
  const sheets = { About: [["Our race"]], Men: [HEADER, ["a", 1]], Women: [HEADER, ["b", 2]] };
  const { scores, notes } = await check(workbook(sheets, { hidden: ["Men"] }));

  expect(scores).toEqual([{ user_id: "b", score: 2 }]);
  expect(notes).toEqual(['Read the sheet "Women", and not "About".']);
  expect(await read(workbook(sheets), { sheet: "women" })).toEqual(scores);
  expect(await read(workbook(sheets), { sheet: "3" })).toEqual(scores);
  await expect(read(workbook(sheets))).rejects.toThrow(/--sheet: "Men", "Women"/);
  await expect(read(workbook(sheets), { sheet: "Kids" })).rejects.toThrow(/no sheet "Kids"/);
});

test("a tab with no cells, such as a chart, is passed over", async () => {
  const parts = unzipSync(workbook({ Chart: [], Results: [HEADER, ["a", 1]] }));
  delete parts["xl/s0.xml"];

  expect(await read(zipSync(parts))).toEqual([{ user_id: "a", score: 1 }]);
});

/** The sheet is the first entry of the zip's index, which gives its size at byte 24. */
function declaring(size, content) {
  const bytes = Buffer.from(content);
  bytes.writeUInt32LE(size, bytes.indexOf("PK\x01\x02") + 24);
  return bytes;
}

const NOT_WORKED_OUT = { settings: '<calcPr fullCalcOnLoad="1"/>' };

test.each([
  [/row 2: .*--duration-format/, oneRow(["a", [(18 * 3600 + 23 * 60) / DAY, 20]])],
  [/row 2: "score" holds a date/, oneRow(["a", [45794, 16]])],
  [/row 2: "user_id" holds a date/, oneRow([[45794, 16], 1])],
  [/row 2: "user_id" .* over 15 digits/, oneRow([76561198000000000, 1])],
  [/row 2: .* 87.5 or 0.875/, oneRow(["a", [0.875, 10]])],
  [
    /row 2: score "#DIV\/0!" is not a number/,
    oneRow(["a", { xml: '<c t="e"><v>#DIV/0!</v></c>' }]),
  ],
  [/no saved result/, oneRow(["a", { xml: "<c><f>1+1</f><v/></c>" }])],
  [/no saved result/, oneRow(["a", { xml: "<c><f>1+1</f><v>0</v></c>" }], NOT_WORKED_OUT)],
  [/format the column as a date/, oneRow(["a", 1, 45794])],
  [/unpacks to over 40 MB.*CSV/, declaring(41 * 2 ** 20, oneRow(["a", 1]))],
  [/spans 9999 rows.*CSV/, oneRow(["a", { xml: '<c r="XFD9999"><v>1</v></c>' }])],
  [/row 2: score is empty/, oneRow(["a", { xml: "<c>".repeat(100) }])],
  [/row 2: score is empty/, oneRow(["a", { xml: '<c t="s"><v>9</v></c>' }])],
  [/cut short/, oneRow(["a", 1]).slice(0, 500)],
  [/not an .xlsx workbook/, zipSync({ "content.xml": strToU8("<office/>") })],
  [/Save it as .xlsx/, Buffer.from("d0cf11e0a1b11ae1", "hex")],
])("a workbook is refused with %s", async (cause, content) => {
  await expect(read(content)).rejects.toThrow(cause);
});

test("a part that unpacks to more than it declares is stopped", async () => {
  const bytes = declaring(1000, oneRow(["a", { xml: " ".repeat(2e6) }]));

  await expect(read(bytes)).rejects.toThrow(/damaged.*too many bytes/);
});
