// Reads YAML, and so JSON, and remembers on which line each value stands.
import { UserError } from "@laurel/shared/config";
import {
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  parseDocument,
  visit,
  type Alias,
  type Document,
  type Node,
  type YAMLError,
  type YAMLMap,
} from "yaml";
import { counted, printable, quoted } from "../terminal/text.ts";

export type Path = string[];

const MAX_LISTED_FAULTS = 50;
/** An anchor may serve every board, but anchors within anchors must not multiply without end. */
const MAX_ALIASES = 10_000;

/** Where the library's own words would not tell a person what to do. */
const SYNTAX_FAULTS: Partial<Record<YAMLError["code"], string>> = {
  MULTIPLE_DOCS: "a second document starts here; put everything in one",
  TAB_AS_INDENT: "YAML cannot be indented with tabs; use spaces",
  BLOCK_AS_IMPLICIT_KEY: "check the indentation, and put text that holds a colon in quotes",
  MULTILINE_IMPLICIT_KEY:
    "expected a name, a colon and a plain space; a comment starts with #, and ``` has no place here",
  NON_STRING_KEY: "a name must be text; put a value that starts with { or [ in quotes",
  RESOURCE_EXHAUSTION: "this is nested too deeply",
};

const STAR_FAULT =
  "* must name an anchor that ends before it; put a value that starts with *, such as a cron, in quotes";

function describeSlip({ code, message }: YAMLError): string {
  return SYNTAX_FAULTS[code] ?? (/alias/i.test(message) ? STAR_FAULT : message);
}

/** A file's values, and the faults that have been found in it. */
export class FileDocument {
  readonly value: unknown;
  private readonly lines = new LineCounter();
  private readonly document: Document;
  private readonly targets = new Map<Alias, Node>();
  private readonly faults: { line: number; message: string }[] = [];

  /** Throws if the text is not YAML. No message quotes a line, which might hold a secret. */
  constructor(
    private readonly name: string,
    text: string,
  ) {
    // With keys as text, a board called 007 keeps its zeros.
    this.document = parseDocument(text.replace(/\r\n?/g, "\n"), {
      lineCounter: this.lines,
      merge: true,
      prettyErrors: false,
      resolveKnownTags: false,
      stringKeys: true,
      uniqueKeys: false,
    });

    // One slip makes the parser stumble on every line after it.
    const [slip] = [...this.document.errors, ...this.document.warnings];
    if (slip) this.noteAt(slip.pos[0], describeSlip(slip));
    else this.checkNodes();
    this.throwFaults();

    try {
      this.value = this.document.toJS({ maxAliasCount: MAX_ALIASES });
    } catch (error) {
      throw new UserError(`${name}: ${(error as Error).message}`);
    }
  }

  /** Notes a fault in the value at `path`, or in the nearest one above it if it is missing. */
  note(path: Path, message: string): void {
    const { node, offset } = this.locate(path);
    const isUnquotedText =
      message === "must be a string" && isScalar(node) && node.type === "PLAIN";

    const where = path.length > 0 ? `${path.join(".")}: ` : "";
    this.noteAt(offset, `${where}${message}${isUnquotedText ? "; put it in quotes" : ""}`);
  }

  throwFaults(): void {
    if (this.faults.length === 0) return;

    const listed = this.faults
      .toSorted((a, b) => a.line - b.line)
      .slice(0, MAX_LISTED_FAULTS)
      .map(({ line, message }) => printable(`  ${this.name}:${line}: ${message}`));
    const heading = `${this.name} has ${counted(this.faults.length, "error")}. Nothing was changed.`;
    throw new UserError([heading, ...listed].join("\n"));
  }

  private noteAt(offset: number, message: string): void {
    this.faults.push({ line: Math.max(1, this.lines.linePos(offset).line), message });
  }

  /** What YAML allows, or its library finds too late to say where, and JSON cannot hold. */
  private checkNodes(): void {
    const anchors = new Map<string, Node>();

    visit(this.document, {
      Value: (_, node) => {
        if (node.anchor) anchors.set(node.anchor, node);
        if (isMap(node)) this.checkNames(node);
        if (isScalar(node) && typeof node.value === "number" && !Number.isFinite(node.value)) {
          this.noteAt(offsetOf(node), "a number must be finite");
        }
      },
      Alias: (_, alias, ancestors) => {
        const target = anchors.get(alias.source);
        if (target && !ancestors.includes(target)) this.targets.set(alias, target);
        else this.noteAt(offsetOf(alias), STAR_FAULT);
      },
    });
  }

  private checkNames(map: YAMLMap): void {
    const names = new Set<string>();

    for (const { key } of map.items) {
      const name = nameOf(key);
      if (names.has(name)) this.noteAt(offsetOf(key), `${quoted(name)} is given twice`);
      names.add(name);
    }
  }

  private locate(path: Path): { node: unknown; offset: number } {
    let found = {
      node: this.document.contents as unknown,
      offset: offsetOf(this.document.contents),
    };

    for (const name of path) {
      const child = this.childOf(found.node, name);
      if (!child) return { node: undefined, offset: found.offset };
      found = child;
    }
    return found;
  }

  private childOf(parent: unknown, name: string): { node: unknown; offset: number } | undefined {
    const node = isAlias(parent) ? this.targets.get(parent) : parent;
    if (isSeq(node)) {
      const item = node.items[Number(name)];
      return item ? { node: item, offset: offsetOf(item) } : undefined;
    }
    if (!isMap(node)) return undefined;

    const own = node.items.find(({ key }) => nameOf(key) === name);
    if (own) return { node: own.value, offset: offsetOf(own.key) };

    const merged = node.items.find(({ key }) => nameOf(key) === "<<")?.value;
    const bases = isSeq(merged) ? merged.items : [merged];
    return bases.map((base) => this.childOf(base, name)).find(Boolean);
  }
}

function offsetOf(node: unknown): number {
  return (isNode(node) && node.range?.[0]) || 0;
}

function nameOf(key: unknown): string {
  return isScalar(key) ? (key.source ?? String(key.value)) : "";
}
