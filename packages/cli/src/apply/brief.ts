import { isDeepStrictEqual } from "node:util";
import { BoardPreview } from "@laurel/round-service/preview";
import { Problem } from "@laurel/shared/contracts";
import type { Body } from "./file.ts";

/** The settings without which the board would be another. Some defaults follow from other settings. */
export function briefSettings({ boardId, settings, source }: BoardPreview): Body {
  const givesSameBoard = (body: Body): boolean => {
    try {
      return isDeepStrictEqual(BoardPreview.of(boardId, body, source).settings, settings);
    } catch (error) {
      if (error instanceof Problem) return false;
      throw error;
    }
  };

  let brief: Body = settings;
  for (const name of Object.keys(settings)) {
    const { [name]: left, ...rest } = brief;
    if (givesSameBoard(rest)) brief = rest;
  }
  return brief;
}
