import { readFileSync } from "node:fs";
import type { BoardRules, RewardTier, SavedBoard } from "@laurel/client";
import { UserError } from "@laurel/shared/config";
import { InvalidArgumentError, Option, type Command } from "commander";
import { commaList, pair, wholeNumber } from "./arguments.ts";
import { printable } from "./terminal/text.ts";

export interface RuleOptions {
  title?: string;
  order?: BoardRules["order"];
  decimals?: number;
  subscoreOrder?: BoardRules["subscore_order"];
  ties?: BoardRules["ties"];
  keep?: BoardRules["keep"];
  scoreFormat?: BoardRules["score_format"];
  finishWindow?: BoardRules["finish_window"];
  shards?: number;
  segments?: string[];
  public?: boolean;
  publicAttributes?: string[];
  reward?: RewardTier[];
  prize?: [tier: string, prize: unknown][];
  rules?: BoardRules;
}

const TIER_EXAMPLES = "gold=3, silver=10%, bronze=score:5000 or national=1@country";

/** The options that `boards create` and `import --create` share. */
export function addRuleOptions(command: Command): Command {
  const choice = (flags: string, text: string, choices: string[]): Option =>
    new Option(flags, text).choices(choices);

  return command
    .optionsGroup("Board rules:")
    .option("--title <text>", "the name that people see")
    .addOption(choice("--order <order>", "desc: higher wins", ["desc", "asc"]))
    .option("--decimals <n>", "digits after the point, 0 to 6", wholeNumber)
    .addOption(choice("--subscore-order <order>", "how equal scores are ordered", ["desc", "asc"]))
    .addOption(choice("--ties <rule>", "1 2 3, 1 1 3 or 1 1 2", ["earliest", "shared", "dense"]))
    .addOption(choice("--keep <rule>", "which score of a player counts", ["best", "latest", "sum"]))
    .addOption(
      choice("--score-format <format>", "duration: scores are seconds", ["number", "duration"]),
    )
    .addOption(
      choice("--finish-window <rule>", "round: refuse play outside the round", ["any", "round"]),
    )
    .option("--shards <n>", "1 to 64", wholeNumber)
    .option(
      "--segments <attributes>",
      "also rank within these, such as country,platform",
      commaList,
    )
    .option("--public", "anyone may read it, with no key")
    .option("--public-attributes <attributes>", "show these on every entry", commaList)
    .option("--reward <tier=reach>", `${TIER_EXAMPLES}; repeat it, best first`, addTier)
    .option(
      "--prize <tier=json>",
      'what a tier pays, such as gold={"coins":500}; repeatable',
      addPrize,
    )
    .option("--rules <json>", "any board fields, as JSON or as @FILE", parseRules);
}

/** Only the rules that were given. An option wins over `--rules`. */
export function rulesOf(options: RuleOptions, more: BoardRules = {}): BoardRules {
  const { title, order, decimals, ties, keep, shards, segments } = options;
  const named: BoardRules = {
    ...{ title, order, decimals, ties, keep, shards, segments },
    public_attributes: options.publicAttributes,
    subscore_order: options.subscoreOrder,
    visibility: options.public ? "public" : undefined,
    score_format: options.scoreFormat,
    finish_window: options.finishWindow,
    rewards: rewardsOf(options),
    ...more,
  };

  const given = Object.entries(named).filter(([, value]) => value !== undefined);
  return { ...options.rules, ...Object.fromEntries(given) };
}

function rewardsOf({ reward, prize = [], rules }: RuleOptions): RewardTier[] | undefined {
  const tiers = reward ?? rules?.rewards ?? undefined;
  if (prize.length === 0) return tiers;

  const prizes = new Map(prize);
  const named = Array.isArray(tiers) ? tiers : [];
  const unknown = [...prizes.keys()].find((name) => !named.some(({ tier }) => tier === name));
  if (unknown !== undefined) throw new UserError(`--prize names ${unknown}, but no --reward does.`);

  return named.map((tier) =>
    prizes.has(tier.tier) ? { ...tier, prize: prizes.get(tier.tier) } : tier,
  );
}

/** For rules that are legal, and probably a mistake. */
export function printWarnings({ warnings = [] }: Partial<SavedBoard>): void {
  for (const { message } of warnings) console.error(`Warning: ${printable(message)}`);
}

/** Refuses to go on as if an existing board had the rules that were asked for. */
export function assertSameRules(boardId: string, board: BoardRules, asked: BoardRules): void {
  const differing = (Object.keys(asked) as (keyof BoardRules)[])
    .filter((field) => asked[field] !== null && canonical(asked[field]) !== canonical(board[field]))
    .map((field) => `${field} is ${canonical(board[field])}, not ${canonical(asked[field])}`);
  if (differing.length === 0) return;

  throw new UserError(
    `Board ${boardId} already exists, with other rules: ${differing.join("; ")}. Nothing was changed.`,
  );
}

/** JSON that does not depend on the order of fields, or on those that are unset. */
function canonical(value: unknown): string {
  return JSON.stringify(value ?? null, (_, part: unknown) => {
    if (typeof part !== "object" || part === null || Array.isArray(part)) return part;

    const fields = Object.entries(part).filter(([, field]) => field !== null);
    return Object.fromEntries(fields.sort(([a], [b]) => a.localeCompare(b)));
  });
}

function addTier(text: string, earlier: RewardTier[] = []): RewardTier[] {
  const [tier, rest] = pair(text, TIER_EXAMPLES);
  const [, reach = "", segment] = /^([^@]*)(?:@(.+))?$/.exec(rest) ?? [];
  return [...earlier, { tier, ...goalOf(reach), ...(segment && { segment }) }];
}

function goalOf(reach: string): Pick<RewardTier, "top" | "top_percent" | "score"> {
  if (/^\d+$/.test(reach)) return { top: wholeNumber(reach) };
  if (/^\d+(\.\d+)?%$/.test(reach)) return { top_percent: parseFloat(reach) };

  const [, score] = /^score:(-?\d+(\.\d+)?)$/.exec(reach) ?? [];
  if (!score) throw new InvalidArgumentError(`Write it like ${TIER_EXAMPLES}.`);
  return { score: Number(score) };
}

/** Splits at the first sign, since a prize may hold one. */
function addPrize(text: string, earlier: [string, unknown][] = []): [string, unknown][] {
  const [, tier = "", json = ""] = /^([^=]+)=(.+)$/s.exec(text) ?? [];
  try {
    return [...earlier, [tier, JSON.parse(json)]];
  } catch {
    throw new InvalidArgumentError(`Write it like gold=500, 'gold="cup"' or 'gold={"coins":500}'.`);
  }
}

function parseRules(text: string): BoardRules {
  let rules: unknown;
  try {
    const json = text.startsWith("@")
      ? new TextDecoder().decode(readFileSync(text.slice(1)))
      : text;
    rules = JSON.parse(json);
  } catch (error) {
    throw new InvalidArgumentError((error as Error).message);
  }

  if (typeof rules !== "object" || rules === null || Array.isArray(rules)) {
    throw new InvalidArgumentError('Give a JSON object, such as {"ties":"shared"}.');
  }
  return rules;
}
