import { UserError } from "@laurel/shared/config";
import { roundIdSchema } from "@laurel/shared/contracts";
import { counted, quoted } from "../terminal/text.ts";
import { Fault, isBlank } from "./row.ts";

const MAX_ROUNDS = 10_000;

/** Gives the rounds of a file their ids. "São Paulo GP" is no id, so it becomes Sao-Paulo-GP. */
export class RoundNames {
  readonly #idByName = new Map<string, string>();
  readonly #nameById = new Map<string, string>();

  idOf(given: unknown): string | Fault {
    if (isBlank(given)) return new Fault("the round is empty");
    if (typeof given === "object") return new Fault("the round must be text");

    const name = String(given);
    return this.#idByName.get(name) ?? this.#add(name);
  }

  notes(): string[] {
    const [name, id] = [...this.#idByName].find(([name, id]) => name !== id) ?? [];
    return name ? [`Round names were turned into ids: ${quoted(name)} is ${id}.`] : [];
  }

  #add(name: string): string | Fault {
    if (this.#idByName.size === MAX_ROUNDS) {
      throw new UserError(`There are over ${counted(MAX_ROUNDS, "round")}. Split the file.`);
    }

    const id = roundIdSchema.safeParse(name).success ? name : asId(name);
    const { error } = roundIdSchema.safeParse(id);
    if (error) return new Fault(`round ${quoted(name)} ${error.issues[0]?.message}`);

    const other = this.#nameById.get(id);
    if (other !== undefined) {
      return new Fault(
        `rounds ${quoted(other)} and ${quoted(name)} would both be ${id}; spell them alike, or rename one`,
      );
    }
    this.#idByName.set(name, id);
    this.#nameById.set(id, name);
    return id;
  }
}

/** Letters of other scripts stay, so such a name is refused rather than cut down to its digits. */
function asId(name: string): string {
  const words = name
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .match(/[\p{L}\p{N}]+/gu);
  return words?.join("-") ?? name;
}
