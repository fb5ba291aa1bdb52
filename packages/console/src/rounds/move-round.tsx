// Moving and cancelling a round that was made by hand.
import type { Board, Round } from "@laurel/client";
import { Button, Text } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { useQueryClient } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { useLocation } from "wouter";
import { Confirm } from "../display/confirm.tsx";
import { TimeInput } from "../display/time-input.tsx";
import { useSession } from "../session/session.ts";
import { boardPath } from "../shell/paths.ts";

interface RoundProps {
  board: Board;
  round: Round;
}

export function MoveRoundButton({ board, round }: RoundProps): ReactNode {
  const { laurel, isAdmin } = useSession();
  const cache = useQueryClient();
  const [opened, dialog] = useDisclosure();
  /** Only what was edited is sent. */
  const [edited, setEdited] = useState<{ starts_at?: string; ends_at?: string | null }>({});
  const isToCome = round.status === "scheduled" || round.status === "open";
  if (!isAdmin || board.schedule || (!isToCome && !opened)) return null;

  const { starts_at, ends_at } = { ...round, ...edited };

  function ask(): void {
    setEdited({});
    dialog.open();
  }

  async function move(): Promise<void> {
    await laurel.rounds.move(round.board_id, round.round_id, edited);
    await cache.invalidateQueries({ queryKey: ["rounds", round.board_id] });
  }

  return (
    <>
      <Button size="xs" variant="default" onClick={ask}>
        Move
      </Button>
      <Confirm
        title="Move this round"
        confirmLabel="Move round"
        ready={starts_at !== round.starts_at || ends_at !== round.ends_at}
        action={move}
        opened={opened}
        onClose={dialog.close}
      >
        <TimeInput
          label="Start"
          required
          disabled={round.status !== "scheduled"}
          value={starts_at}
          onChange={(time) => setEdited({ ...edited, starts_at: time })}
        />
        <TimeInput
          label="End"
          whenEmpty="With none, it runs until it is closed."
          value={ends_at ?? ""}
          onChange={(time) => setEdited({ ...edited, ends_at: time || null })}
        />
      </Confirm>
    </>
  );
}

export function CancelRoundButton({ board, round }: RoundProps): ReactNode {
  const { laurel, isAdmin } = useSession();
  const cache = useQueryClient();
  const [, navigate] = useLocation();
  const [opened, dialog] = useDisclosure();
  if (!isAdmin || board.schedule || (round.status !== "scheduled" && !opened)) return null;

  async function cancel(): Promise<void> {
    await laurel.rounds.cancel(round.board_id, round.round_id);
    cache.removeQueries({ queryKey: ["rounds", round.board_id] });
    navigate(boardPath(round.board_id, "rounds"));
  }

  return (
    <>
      <Button size="xs" variant="default" onClick={dialog.open}>
        Cancel round
      </Button>
      <Confirm
        title="Cancel this round?"
        confirmLabel="Call it off"
        danger
        action={cancel}
        opened={opened}
        onClose={dialog.close}
      >
        <Text size="sm">
          Round <b>{round.round_id}</b> will not take place. Its id can be used again.
        </Text>
      </Confirm>
    </>
  );
}
