// For tests: writes a small .xlsx workbook.
import { strToU8, zipSync } from "fflate";

/** Text, a number, a number in a format, or a cell's own XML. */
type TestCell = string | number | [value: number, format: string | number] | { xml: string };

interface Extras {
  /** XML inside the workbook's element, and after each sheet's rows. */
  settings?: string;
  afterRows?: string;
  strings?: string[];
  hidden?: string[];
}

const KINDS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

export function workbook(sheets: Record<string, TestCell[][]>, extras: Extras = {}): Uint8Array {
  const { settings = "", afterRows = "", strings = [], hidden = [] } = extras;
  const formats: (string | number)[] = [0];
  const names = Object.keys(sheets);

  function cellXml(cell: TestCell): string {
    if (typeof cell === "string") return `<c t="inlineStr"><is><t>${cell}</t></is></c>`;
    if (typeof cell === "number") return `<c><v>${cell}</v></c>`;
    return "xml" in cell ? cell.xml : `<c s="${formats.push(cell[1]) - 1}"><v>${cell[0]}</v></c>`;
  }

  const parts: Record<string, string> = {};
  for (const [index, rows] of Object.values(sheets).entries()) {
    const data = rows.map((row) => `<row>${row.map(cellXml).join("")}</row>`).join("");
    parts[`xl/s${index}.xml`] = `<worksheet><sheetData>${data}</sheetData>${afterRows}</worksheet>`;
  }

  const list = names.map(
    (name, index) =>
      `<sheet name="${name}" r:id="s${index}" state="${hidden.includes(name) ? "hidden" : "visible"}"/>`,
  );
  parts["xl/workbook.xml"] = `<workbook>${settings}<sheets>${list.join("")}</sheets></workbook>`;
  parts["xl/strings.xml"] = `<sst>${strings.map((xml) => `<si>${xml}</si>`).join("")}</sst>`;
  parts["xl/styles.xml"] = stylesXml(formats);
  parts["[Content_Types].xml"] = "<Types/>";
  parts["_rels/.rels"] = linksXml([["officeDocument", "xl/workbook"]]);
  parts["xl/_rels/workbook.xml.rels"] = linksXml([
    ["sharedStrings", "strings"],
    ["styles", "/xl/styles"],
    ...names.map((_, index) => ["worksheet", `s${index}`]),
  ]);
  return zipSync(
    Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)])),
  );
}

function linksXml(links: string[][]): string {
  const items = links.map(
    ([kind, name]) => `<Relationship Id="${name}" Type="${KINDS}/${kind}" Target="${name}.xml"/>`,
  );
  return `<Relationships>${items.join("")}</Relationships>`;
}

/** A number is one of the built-in formats. */
function stylesXml(formats: (string | number)[]): string {
  const ids = formats.map((format, index) => (typeof format === "number" ? format : 200 + index));
  const codes = formats.map((format, index) =>
    typeof format === "number" ? "" : `<numFmt numFmtId="${ids[index]}" formatCode='${format}'/>`,
  );
  const styles = ids.map((id) => `<xf numFmtId="${id}"/>`);
  return `<styleSheet><numFmts>${codes.join("")}</numFmts><cellStyleXfs><xf/></cellStyleXfs><cellXfs>${styles.join("")}</cellXfs></styleSheet>`;
}
