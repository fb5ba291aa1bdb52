// What the sheets of a workbook share: their names, strings and number formats.
import { posix } from "node:path";
import { UserError } from "@laurel/shared/config";
import { getFormatFromId } from "numfmt";
import { SAVE_AS_CSV, type Archive, type XmlListener } from "./archive.ts";
import { formatOf, type CellFormat } from "./cells.ts";

export interface Sheet {
  name: string;
  part: string;
  isHidden: boolean;
}

export interface Book {
  archive: Archive;
  sheets: Sheet[];
  strings: string[];
  /** By a cell's style. */
  formats: CellFormat[];
  /** Some workbooks count days from 1904, not 1900. */
  isFrom1904: boolean;
  /** Set by programs that write formulas without working them out. */
  awaitsCalculation: boolean;
}

interface Link {
  id: string;
  kind: string;
  part: string;
}

export async function readBook(archive: Archive): Promise<Book> {
  const partOf = (links: Link[], kind: string): string | undefined =>
    links.find((link) => link.kind === kind && archive.has(link.part))?.part;

  const main = partOf(await linksOf(archive, ""), "officeDocument");
  if (!main || !/workbook\d*\.xml$/i.test(main)) {
    throw new UserError(
      `This zip file is not an .xlsx workbook. Unpack it or, if it is another kind of workbook: ${SAVE_AS_CSV}`,
    );
  }

  const links = await linksOf(archive, main);
  const [strings, styles] = [partOf(links, "sharedStrings"), partOf(links, "styles")];
  return {
    archive,
    ...(await readSettings(archive, main, links)),
    strings: strings ? await readStrings(archive, strings) : [],
    formats: styles ? await readFormats(archive, styles) : [],
  };
}

export function isTrue(flag: string | undefined): boolean {
  return flag === "1" || flag === "true";
}

/** The parts that one part refers to. The archive itself is "". */
async function linksOf(archive: Archive, part: string): Promise<Link[]> {
  const folder = posix.dirname(part);
  const name = posix.join(folder, "_rels", `${posix.basename(part)}.rels`);
  const links: Link[] = [];
  if (!archive.has(name)) return links;

  await archive.read(name, {
    open(tag, { Id: id = "", Type: type = "", Target: target = "" }) {
      if (tag !== "Relationship") return;
      links.push({
        id,
        kind: posix.basename(type),
        part: posix.resolve("/", folder, target).slice(1),
      });
    },
  });
  return links;
}

type Settings = Pick<Book, "sheets" | "isFrom1904" | "awaitsCalculation">;

async function readSettings(archive: Archive, main: string, links: Link[]): Promise<Settings> {
  const settings: Settings = { sheets: [], isFrom1904: false, awaitsCalculation: false };
  const worksheets = links.filter(({ kind }) => kind === "worksheet");
  const parts = new Map(worksheets.map(({ id, part }) => [id, part]));

  await archive.read(main, {
    open(tag, attributes) {
      if (tag === "workbookPr") settings.isFrom1904 ||= isTrue(attributes.date1904);
      if (tag === "calcPr") settings.awaitsCalculation = isTrue(attributes.fullCalcOnLoad);
      if (tag !== "sheet") return;

      const { name = "", state = "visible" } = attributes;
      const [, id = ""] = Object.entries(attributes).find(([key]) => key.endsWith(":id")) ?? [];
      const part = parts.get(id);
      if (part) settings.sheets.push({ name, part, isHidden: state !== "visible" });
    },
  });
  return settings;
}

/** Joins the runs of a text in several fonts, without the reading aids of Japanese. */
export class TextRuns implements XmlListener {
  #text = "";
  #isReadingAid = false;

  open(tag: string): void {
    if (tag === "rPh") this.#isReadingAid = true;
  }

  close(tag: string, text: string): void {
    if (tag === "rPh") this.#isReadingAid = false;
    if (tag === "t" && !this.#isReadingAid) this.#text += text;
  }

  take(): string {
    const text = unescaped(this.#text);
    this.#text = "";
    return text;
  }
}

/** A character that XML cannot hold is written like _x000D_. */
export function unescaped(text: string): string {
  return text.replace(/_x([\dA-Fa-f]{4})_/g, (_, hex: string) =>
    String.fromCharCode(parseInt(hex, 16)),
  );
}

async function readStrings(archive: Archive, part: string): Promise<string[]> {
  const strings: string[] = [];
  const runs = new TextRuns();

  await archive.read(part, {
    open: (tag) => runs.open(tag),
    close: (tag, text) => (tag === "si" ? strings.push(runs.take()) : runs.close(tag, text)),
  });
  return strings;
}

async function readFormats(archive: Archive, part: string): Promise<CellFormat[]> {
  const custom = new Map<number, string>();
  const ids: number[] = [];
  let section = "";

  await archive.read(part, {
    open(tag, { numFmtId = "0", formatCode = "General" }) {
      // Named styles and conditional formats use the same tags.
      if (/^(numFmts|cellXfs|cellStyleXfs|dxfs)$/.test(tag)) section = tag;
      if (section === "numFmts" && tag === "numFmt") custom.set(Number(numFmtId), formatCode);
      if (section === "cellXfs" && tag === "xf") ids.push(Number(numFmtId));
    },
  });

  const formats = new Map(
    [...new Set(ids)].map((id) => [id, formatOf(custom.get(id) ?? getFormatFromId(id))]),
  );
  return ids.map((id) => formats.get(id)!);
}
