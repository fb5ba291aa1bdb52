// Reads JSON of any size a token at a time, and knows where in the document each one is.
import { UserError } from "@laurel/shared/config";
import { Tokenizer, TokenParser, TokenType } from "@streamparser/json";
import { exactNumber } from "../../numbers.ts";
import { RowSizeGuard } from "../row-size.ts";

/** The keys and list positions that lead to a value. */
export type Path = (string | number)[];

export interface JsonListener {
  /** A value starts at `reader.path`. */
  onStart?(kind: "object" | "list" | "plain"): void;
  /** The values to build whole, as a selector such as `$.scores.*`. */
  selector?: string;
  onValue?(value: unknown): void;
  /** Whether the reader is inside a value that is being built. */
  isBuilding?(): boolean;
}

type Token = Parameters<TokenParser["write"]>[0];

const MAX_DEPTH = 32;

export class JsonReader {
  readonly path: Path = [];
  line = 1;
  /** Whether a whole top-level value has been read. */
  hasEndedValue = false;

  readonly #guard = new RowSizeGuard();
  readonly #tokenizer = new ExactTokenizer(this.path);
  readonly #parser: TokenParser;
  #expectsKey = false;

  constructor(private readonly listener: JsonListener) {
    const paths = listener.selector === undefined ? [] : [listener.selector];
    this.#parser = new TokenParser({ paths, keepStack: false, separator: "" });
    this.#parser.onValue = ({ value }) => listener.onValue?.(value);

    this.#tokenizer.onToken = (token) => {
      this.#follow(token);
      this.#parser.write(token);
      this.hasEndedValue ||= this.path.length === 0;
      if (!listener.isBuilding?.()) this.#guard.rowEnded();
    };
  }

  write(chunk: string): void {
    this.#guard.add(chunk, `line ${this.line}`);

    try {
      // A line at a time, since the tokenizer counts only bytes.
      for (const piece of chunk.split(/(?<=\n)/)) {
        this.#tokenizer.write(piece);
        if (piece.endsWith("\n")) this.line++;
      }
    } catch (error) {
      if (error instanceof UserError) throw error;

      const cause = (error as Error).message.replace(/ (at (chunk )?position|in state) .*/s, "");
      const rule = "JSON has no comments, trailing commas, NaN or code fences";
      throw new UserError(`line ${this.line}: this is not valid JSON: ${cause}. ${rule}.`);
    }
  }

  end(): void {
    try {
      this.#tokenizer.end();
      if (!this.#parser.isEnded) this.#parser.end();
    } catch {
      throw new UserError(
        `line ${this.line}: the JSON stops in the middle. Was the file cut short?`,
      );
    }
  }

  /** The parser judges the grammar, so this may assume it. */
  #follow({ token, value }: Token): void {
    const { path } = this;
    const step = path.at(-1);

    if (token === TokenType.RIGHT_BRACE || token === TokenType.RIGHT_BRACKET) {
      path.pop();
      this.#expectsKey = false;
    } else if (token === TokenType.COMMA) {
      if (typeof step === "number") path[path.length - 1] = step + 1;
      else this.#expectsKey = true;
    } else if (this.#expectsKey) {
      path[path.length - 1] = String(value);
      this.#expectsKey = false;
    } else if (token === TokenType.LEFT_BRACE || token === TokenType.LEFT_BRACKET) {
      this.#enter(token === TokenType.LEFT_BRACE ? "object" : "list");
    } else if (token !== TokenType.COLON) {
      this.listener.onStart?.("plain");
    }
  }

  #enter(kind: "object" | "list"): void {
    this.listener.onStart?.(kind);
    this.path.push(kind === "object" ? "" : 0);
    this.#expectsKey = kind === "object";

    if (this.path.length > MAX_DEPTH) {
      throw new UserError(`line ${this.line}: the JSON is over ${MAX_DEPTH} levels deep.`);
    }
  }
}

/** Keeps the digits of a number that a double would change, such as a 17-digit account id. */
class ExactTokenizer extends Tokenizer {
  constructor(private readonly path: Path) {
    super({ separator: "" });
  }

  protected override parseNumber(text: string): number {
    const value = exactNumber(text);
    // A large number in `attributes` was a double when it was posted, and must come back as one.
    const mayBeLarge = this.path.at(-2) === "attributes" && String(value) === text;
    const isKept =
      value !== undefined && (mayBeLarge || Math.abs(value) <= Number.MAX_SAFE_INTEGER);
    return isKept ? value : (text as unknown as number);
  }
}
