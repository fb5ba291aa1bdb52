import type { Board, Round } from "@laurel/client";
import { Button, Text, TextInput } from "@mantine/core";
import { useDisclosure, useInputState } from "@mantine/hooks";
import { useQueryClient } from "@tanstack/react-query";
import { Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useLocation } from "wouter";
import { Confirm } from "../display/confirm.tsx";
import { formatZonedTime } from "../display/format.ts";
import { TimeInput } from "../display/time-input.tsx";
import { refuseTaken } from "../session/refuse-taken.ts";
import { useSession } from "../session/session.ts";
import { roundPath } from "../shell/paths.ts";

/** For a board with no schedule. */
export function OpenRoundButton({ board }: { board: Board }): ReactNode {
  const { laurel, isAdmin } = useSession();
  const [, navigate] = useLocation();
  const [opened, dialog] = useDisclosure();
  const [roundId, setRoundId] = useInputState("");
  const [start, setStart] = useState("");
  const [end, setEnd] = useState("");
  if (!isAdmin || board.schedule) return null;

  async function open(): Promise<void> {
    // A PUT of an id that is taken gives that round, as if it had made it.
    await refuseTaken(
      laurel.rounds.get(board.board_id, roundId.trim()),
      `There is already a round named ${roundId.trim()}. Choose another id.`,
    );

    const plan = { starts_at: start || undefined, ends_at: end || undefined };
    const round = await laurel.rounds.put(board.board_id, roundId.trim(), plan);
    navigate(roundPath(round.board_id, round.round_id));
  }

  return (
    <>
      <Button size="xs" leftSection={<Plus size={14} />} onClick={dialog.open}>
        Open a round
      </Button>
      <Confirm
        title="Open a round"
        confirmLabel={start ? "Schedule round" : "Open round"}
        action={open}
        opened={opened}
        onClose={dialog.close}
      >
        <TextInput
          label="Round id"
          placeholder="week-1"
          required
          data-autofocus
          value={roundId}
          onChange={setRoundId}
        />
        <TimeInput
          label="Start"
          whenEmpty={
            board.source
              ? `Empty is now. Rounds of ${board.source.board_id} that ended before it do not count.`
              : "Empty is now."
          }
          value={start}
          onChange={setStart}
        />
        <TimeInput
          label="End"
          whenEmpty="With none, it runs until it is closed."
          value={end}
          onChange={setEnd}
        />
      </Confirm>
    </>
  );
}

export function CloseRoundButton({ board, round }: { board: Board; round: Round }): ReactNode {
  const { laurel, isAdmin } = useSession();
  const cache = useQueryClient();
  const [opened, dialog] = useDisclosure();
  if (!isAdmin || round.status !== "open") return null;

  async function close(): Promise<void> {
    await laurel.rounds.close(round.board_id, round.round_id);
    void cache.invalidateQueries({ queryKey: ["rounds", round.board_id] });
  }

  return (
    <>
      <Button size="xs" variant="default" onClick={dialog.open}>
        Close round
      </Button>
      <Confirm
        title="Close this round now?"
        confirmLabel="Close and settle"
        danger
        action={close}
        opened={opened}
        onClose={dialog.close}
      >
        <Text size="sm">
          Round <b>{round.round_id}</b> will stop taking scores, with no grace, and settle. It
          cannot be opened again.
        </Text>
        {board.schedule && (
          <Text size="sm" fw={600}>
            No round opens in its place before {formatZonedTime(round.ends_at)}. Until then the
            board takes no scores.
          </Text>
        )}
      </Confirm>
    </>
  );
}
