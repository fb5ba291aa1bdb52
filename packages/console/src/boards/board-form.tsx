import { type Board, isLaurelError, type SavedBoard } from "@laurel/client";
import { Button, Fieldset, Group, Stack, Text } from "@mantine/core";
import { useForm } from "@mantine/form";
import { useMutation, useQueryClient } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Problem } from "../display/problem.tsx";
import { divisionsFault } from "../leagues/league-fields.ts";
import { LeagueSection } from "../leagues/league-section.tsx";
import { useSession } from "../session/session.ts";
import { AttributesSection } from "./attributes-section.tsx";
import {
  type BoardFields,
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
  const form = useForm({
    initialValues: board ? fieldsOf(board) : NEW_BOARD,
    validate: {
      points: (text, { source_board, aggregate }) =>
        source_board && aggregate === "points" ? pointsFault(text) : null,
      divisions: (_, fields) => divisionsFault(fields),
      rewards: { prize: prizeFault },
    },
  });

  function show(stored: Board): void {
    form.setInitialValues(fieldsOf(stored));
    form.reset();
  }

  function startAgain(stored: Board): void {
    show(stored);
    saving.reset();
  }

  const saving = useMutation({
    mutationFn: (fields: BoardFields) => save(fields, form.getInitialValues()),
    onSuccess: (saved) => {
      cache.setQueryData(["board", saved.board_id], saved);
      noteWarnings(cache, saved);
      show(saved);
      onSaved?.(saved);
    },
    onError: (error) => {
      const wrong = isLaurelError(error) ? error.errors : [];
      form.setErrors(Object.fromEntries(wrong.map((at) => [fieldOfPath(at.path), at.message])));
    },
  });

  return (
    <form onSubmit={form.onSubmit((fields) => saving.mutate(fields))}>
      <Stack>
        <Fieldset variant="unstyled" disabled={!isAdmin} miw={0}>
          <Stack>
            {SECTIONS.map((Section, index) => (
              <Section key={index} form={form} isNew={!board} />
            ))}
          </Stack>
        </Fieldset>

        {board && <BoardWarnings boardId={board.board_id} />}
        <Problem title="The board was not saved" error={saving.error} />
        {board && isLaurelError(saving.error, "changed") && (
          <Button variant="default" ml="auto" onClick={() => startAgain(board)}>
            Drop my edits and show theirs
          </Button>
        )}
        <Group justify="flex-end">
          <Text role="status" size="sm" c="dimmed">
            {saving.isSuccess && !form.isDirty() && "Saved"}
            {!isAdmin && "Changing a board needs an admin key."}
          </Text>
          <Button type="submit" disabled={!isAdmin} loading={saving.isPending}>
            {board ? "Save changes" : "Create board"}
          </Button>
        </Group>
      </Stack>
    </form>
  );
}
