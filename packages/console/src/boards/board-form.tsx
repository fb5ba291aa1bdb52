import { type Board, isLaurelError, type SavedBoard } from "@laurel/client";
import { Button, Fieldset, Group, Stack, Text } from "@mantine/core";
import { useForm } from "@mantine/form";
import { notifications } from "@mantine/notifications";
import { useMutation, useQueryClient } from "@tanstack/react-query";
import { type ReactNode, useRef } from "react";
import { Refusal } from "../display/problem.tsx";
import { divisionsFault } from "../leagues/league-fields.ts";
import { LeagueSection } from "../leagues/league-section.tsx";
import { useSession } from "../session/session.ts";
import { AttributesSection } from "./attributes-section.tsx";
import {
  type BoardFields,
  editsOf,
  fieldOfPath,
  fieldsOf,
  NEW_BOARD,
  pointsFault,
  prizeFault,
} from "./board-fields.ts";
import { BoardWarnings, noteWarnings } from "./board-warnings.tsx";
import { BasicsSection, ScheduleSection, StorageSection } from "./form-sections.tsx";
import { RankingSection } from "./ranking-section.tsx";
import { RewardsSection } from "./rewards-section.tsx";
import { SafeguardsSection } from "./safeguards-section.tsx";
import { useDraft } from "./use-draft.ts";
import { zoneFault } from "./zones.ts";

const NOT_SAVED = "The board was not saved";
const FOCUS_DELAY_MS = 50;

const SECTIONS = [
  BasicsSection,
  RankingSection,
  AttributesSection,
  ScheduleSection,
  LeagueSection,
  RewardsSection,
  SafeguardsSection,
  StorageSection,
];

interface BoardFormProps {
  /** Left out for a new board. */
  board?: Board;
  save: (fields: BoardFields, before: BoardFields) => Promise<SavedBoard>;
  onSaved?: (board: Board) => void;
}

/** The server judges the rules. Each of its objections is shown at the field that caused it. */
export function BoardForm({ board, save, onSaved }: BoardFormProps): ReactNode {
  const { isAdmin } = useSession();
  const cache = useQueryClient();
  const element = useRef<HTMLFormElement>(null);
  const form = useForm({
    initialValues: board ? fieldsOf(board) : NEW_BOARD,
    validate: {
      points: (text, { source_board, aggregate }) =>
        source_board && aggregate === "points" ? pointsFault(text) : null,
      divisions: (_, fields) => divisionsFault(fields),
      // A board that has one already may keep it.
      timezone: (text) => (text === board?.timezone ? null : zoneFault(text)),
      rewards: { prize: prizeFault },
    },
  });

  const dropDraft = useDraft(form, board ? `${board.board_id} ${board.created_at}` : "new");
  const isEdited = Object.keys(editsOf(form.getInitialValues(), form.values)).length > 0;

  function show(fields: BoardFields, edits: Partial<BoardFields> = {}): void {
    form.setInitialValues(fields);
    form.reset();
    form.setValues(edits);
  }

  function startAgain(): void {
    show(board ? fieldsOf(board) : NEW_BOARD);
    saving.reset();
  }

  function goToFirst(faults: object): void {
    const [path] = Object.keys(faults);
    if (path) form.getInputNode(path)?.focus();
  }

  const saving = useMutation({
    mutationFn: (fields: BoardFields) => save(fields, form.getInitialValues()),
    onSuccess: (saved, sent) => {
      cache.setQueryData(["board", saved.board_id], saved);
      noteWarnings(cache, saved);
      // The person may have left the form meanwhile.
      dropDraft();
      // What was typed meanwhile is still to be saved.
      if (board) show(fieldsOf(saved), editsOf(sent, form.getValues()));
      else show(NEW_BOARD);
      onSaved?.(saved);
    },
    onError: (error) => {
      if (!element.current) {
        notifications.show({
          title: NOT_SAVED,
          message: error.message,
          color: "red",
          autoClose: false,
        });
        return;
      }

      const wrong = isLaurelError(error) ? error.errors : [];
      const faults = Object.fromEntries(wrong.map((at) => [fieldOfPath(at.path), at.message]));
      form.setErrors(faults);
      // After the refusal beside the button has scrolled into view.
      setTimeout(() => goToFirst(faults), FOCUS_DELAY_MS);
    },
  });

  function status(): string | false {
    if (!isAdmin) return "Changing a board needs an admin key.";
    return isEdited ? "Your edits are not stored yet" : saving.isSuccess && "Saved";
  }

  return (
    <form ref={element} onSubmit={form.onSubmit((fields) => saving.mutate(fields), goToFirst)}>
      <Stack>
        <Fieldset variant="unstyled" disabled={!isAdmin} miw={0}>
          <Stack>
            {SECTIONS.map((Section, index) => (
              <Section key={index} form={form} isNew={!board} />
            ))}
          </Stack>
        </Fieldset>

        {board && <BoardWarnings boardId={board.board_id} />}
        <Refusal title={NOT_SAVED} error={saving.error} />
        {board && isLaurelError(saving.error, "changed") && (
          <Button variant="default" ml="auto" onClick={startAgain}>
            Drop my edits and show theirs
          </Button>
        )}
        <Group justify="flex-end">
          <Text role="status" size="sm" c="dimmed">
            {status()}
          </Text>
          {isEdited && (
            <Button variant="default" disabled={saving.isPending} onClick={startAgain}>
              Discard edits
            </Button>
          )}
          <Button
            type="submit"
            disabled={!isAdmin || (board && !isEdited)}
            loading={saving.isPending}
          >
            {board ? "Save changes" : "Create board"}
          </Button>
        </Group>
      </Stack>
    </form>
  );
}
