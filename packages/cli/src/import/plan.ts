import type { BoardRules, Laurel, Round } from "@laurel/client";
import { UserError } from "@laurel/shared/config";
import * as contracts from "@laurel/shared/contracts";
import pMap from "p-map";
import { assertSameRules } from "../board-rules.ts";
import { unlessMissing } from "../missing.ts";
import { SETTLING_MS } from "../settling.ts";
import { counted, quoted } from "../terminal/text.ts";

export interface BoardPlan {
  id: string;
  settings: contracts.BoardSettings;
  /** Set when the board has yet to be made. */
  newRules?: BoardRules;
}

export interface RoundsPlan {
  missing: string[];
  open: Round[];
  closed: Round[];
}

export const CONCURRENT_ROUNDS = 16;

/** Finds the rules to check rows against. It changes nothing. Only with `defaults` may it be new. */
export async function planBoard(
  laurel: Laurel,
  id: string,
  rules: BoardRules,
  defaults: BoardRules | undefined,
): Promise<BoardPlan> {
  const board = await unlessMissing(laurel.boards.get(id));
  if (board) assertSameRules(id, board, rules);
  if (!board && !defaults) {
    throw new UserError(
      `There is no board ${id}. Add --create to make it, or see \`laurel boards\`.`,
    );
  }

  const newRules = { ...defaults, ...rules };
  const settings = (board as contracts.Board | undefined) ?? settingsOf(id, newRules);
  if (settings.source) {
    const source = settings.source.board_id;
    throw new UserError(`Board ${id} is derived and takes no scores. Import them into ${source}.`);
  }
  return { id, settings, newRules: board ? undefined : newRules };
}

function settingsOf(id: string, rules: BoardRules): contracts.BoardSettings {
  try {
    return contracts.withBoardDefaults(id, contracts.parseInput(contracts.boardRequest, rules));
  } catch (error) {
    if (!(error instanceof contracts.Problem)) throw error;
    throw new UserError(`The board's rules are wrong: ${error.message}`);
  }
}

/** A board that is made from times shows them as times, and the lowest wins unless told otherwise. */
export function fitToTimes(board: BoardPlan, decimals: number): [BoardPlan, notes: string[]] {
  if (!board.newRules) return [board, []];

  const newRules: BoardRules = {
    score_format: "duration",
    order: "asc",
    decimals,
    ...board.newRules,
  };
  const settings = settingsOf(board.id, newRules);
  const note =
    `The scores are times, so on the new board the ${settings.order === "asc" ? "shortest" : "longest"} ` +
    `wins, with ${counted(settings.decimals, "decimal")}. --order and --decimals set these, and only now.`;
  return [{ ...board, settings, newRules }, [note]];
}

/** Turns `--round current` into a real id, so that the import stays in one round. */
export async function resolveRound(
  laurel: Laurel,
  board: BoardPlan,
  name: string,
): Promise<string> {
  if (contracts.isRoundAlias(name)) return (await laurel.rounds.get(board.id, name)).round_id;

  const { error } = contracts.roundIdSchema.safeParse(name);
  if (error) throw new UserError(`--round ${quoted(name)} ${error.issues[0]?.message}.`);
  return name;
}

/** Sorts the rounds by what can be done with them. It changes nothing. */
export async function planRounds(
  laurel: Laurel,
  board: BoardPlan,
  roundIds: string[],
): Promise<RoundsPlan> {
  const plan: RoundsPlan = { missing: [], open: [], closed: [] };
  const rounds = await pMap(
    roundIds,
    (id) => (board.newRules ? undefined : find(laurel, board.id, id)),
    {
      concurrency: CONCURRENT_ROUNDS,
    },
  );

  for (const [index, round] of rounds.entries()) {
    if (!round) plan.missing.push(roundIds[index]!);
    else if (round.status === "settled") plan.closed.push(round);
    else if (round.status !== "scheduled") plan.open.push(round);
    else throw new UserError(`Round ${round.round_id} does not start until ${round.starts_at}.`);
  }

  if (plan.missing.length > 0 && board.settings.schedule) {
    throw new UserError(
      `Board ${board.id} has no round ${plan.missing[0]}, and only its schedule makes rounds. ` +
        "Use --round current, or a board with no schedule.",
    );
  }
  return plan;
}

/** A round that is past its grace is about to settle, and only then can it be compared. */
async function find(laurel: Laurel, boardId: string, roundId: string): Promise<Round | undefined> {
  const round = await unlessMissing(laurel.rounds.get(boardId, roundId));
  const isSealing = round?.status === "closing" && Date.parse(round.closes_at ?? "") <= Date.now();
  return isSealing ? laurel.rounds.settled(boardId, roundId, { timeoutMs: SETTLING_MS }) : round;
}
