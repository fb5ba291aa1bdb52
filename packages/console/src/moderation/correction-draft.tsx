import type { Board, Correction } from "@laurel/client";
import { Button, NativeSelect, Stack, TextInput } from "@mantine/core";
import { isNotEmpty, useForm } from "@mantine/form";
import type { ReactNode } from "react";
import { formatScore } from "../display/format.ts";
import { ReasonInput } from "./reason-input.tsx";
import { parseBoardScore, parseScore } from "./score-text.ts";

const CHANGES = {
  replace: "Replace the score",
  remove: "Remove the score",
  hide: "Hide the player, and keep the score",
  restore: "Restore a hidden or once-banned player",
};

type Change = keyof typeof CHANGES;

export interface Draft {
  change: Change;
  score: string;
  subscore: string;
  reason: string;
}

/** A season's scores come from its source, so only who is shown can change. */
function changesFor(board: Board): [Change, ...Change[]] {
  return board.source ? ["hide", "restore"] : ["replace", "remove", "hide", "restore"];
}

export function emptyDraft(board: Board): Draft {
  return { change: changesFor(board)[0], score: "", subscore: "", reason: "" };
}

export function effectOf(draft: Draft, board: Board, userId: string): Partial<Correction> {
  if (draft.change !== "replace") return { [draft.change]: [userId] };

  const subscore = draft.subscore ? Number(draft.subscore) : undefined;
  return { scores: [{ user_id: userId, score: parseBoardScore(draft.score, board)!, subscore }] };
}

export function describeChange({ change, score, subscore }: Draft, board: Board): string {
  if (change !== "replace") return CHANGES[change];

  const replacement = `${CHANGES.replace} with ${formatScore(parseBoardScore(score, board), board)}`;
  return subscore ? `${replacement}, subscore ${subscore}` : replacement;
}

function scoreFault(text: string, board: Board): string | null {
  if (parseBoardScore(text, board) !== undefined) return null;
  if (board.score_format === "duration") {
    return `Write a time like ${formatScore(83, board)}, with no further decimals`;
  }
  return `Write a score like ${(1234).toFixed(board.decimals)}, with no separators or further decimals`;
}

function subscoreFault(text: string): string | null {
  return parseScore(text, 0) === undefined ? "Write a whole number, with no separators" : null;
}

interface DraftFormProps {
  board: Board;
  draft: Draft;
  onReview: (draft: Draft) => void;
}

export function DraftForm({ board, draft, onReview }: DraftFormProps): ReactNode {
  const form = useForm({
    initialValues: draft,
    validate: {
      reason: isNotEmpty("Say why, for the audit trail"),
      score: (text, { change }) => (change === "replace" ? scoreFault(text, board) : null),
      // Left out, it would silently become 0.
      subscore: (text, { change }) =>
        change === "replace" && board.subscore_order ? subscoreFault(text) : null,
    },
  });

  const isReplacing = form.values.change === "replace";
  const changes = changesFor(board).map((value) => ({ value, label: CHANGES[value] }));

  return (
    <form onSubmit={form.onSubmit(onReview)} autoComplete="off">
      <Stack>
        <NativeSelect
          label="Change"
          data={changes}
          data-autofocus
          {...form.getInputProps("change")}
        />
        {isReplacing && (
          <TextInput
            label={board.keep === "sum" ? "New total" : "New score"}
            {...form.getInputProps("score")}
          />
        )}
        {isReplacing && board.subscore_order && (
          <TextInput label="New subscore" {...form.getInputProps("subscore")} />
        )}
        <ReasonInput placeholder="Ticket 812: speed hack" {...form.getInputProps("reason")} />
        <Button type="submit" ml="auto">
          Review
        </Button>
      </Stack>
    </form>
  );
}
