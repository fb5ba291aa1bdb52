// What the service would make of a request, with no I/O, so that `laurel apply` can check a whole
// file by the service's own rules before it sends any of it.
import {
  boardRequest,
  parseInput,
  type BoardFields,
  type BoardSettings,
  type BoardWarning,
} from "@laurel/shared/contracts";
import type { BoardDefinition } from "@laurel/shared/log";
import { settingsOf } from "./boards/board-json.ts";
import { checkSchedule, newBoard, replacedBoard } from "./boards/board-rules.ts";
import { warningsFor } from "./boards/warnings.ts";

export { checkWebhookFields } from "./webhooks/webhook-changes.ts";
export { MAX_WEBHOOKS } from "./webhooks/webhook-store.ts";

/** A board that is stored nowhere. Its methods throw the `Problem` that the service would. */
export class BoardPreview {
  private constructor(
    private readonly board: BoardDefinition,
    readonly source: BoardPreview | undefined,
  ) {}

  /** A new board, from the body of a PUT or the answer to a GET. `source` is the board it names. */
  static of(boardId: string, body: unknown, source: BoardPreview | undefined): BoardPreview {
    const identity = { incarnation: boardId, boardId, createdAt: 0 };
    const board = newBoard(identity, checked(body), source?.board, Date.now());
    return new BoardPreview(board, source);
  }

  /** This board after a PUT. `source` is its source as it will be by then. */
  replacedBy(body: unknown, source: BoardPreview | undefined): BoardPreview {
    return new BoardPreview(replacedBoard(this.board, checked(body), Date.now()), source);
  }

  get boardId(): string {
    return this.board.boardId;
  }

  get settings(): BoardSettings {
    return settingsOf(this.board);
  }

  get warnings(): BoardWarning[] {
    return warningsFor(this.board, this.source?.board, Date.now());
  }
}

function checked(body: unknown): BoardFields {
  const given = parseInput(boardRequest, body);
  checkSchedule(given, Date.now());
  return given;
}
