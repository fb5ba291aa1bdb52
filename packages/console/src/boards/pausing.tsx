import type { Board } from "@laurel/client";
import { Alert, Button, Text } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { useQueryClient } from "@tanstack/react-query";
import { Pause, Play } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Confirm } from "../display/confirm.tsx";
import { useSession } from "../session/session.ts";

const PAUSING = {
  title: "Pause this board?",
  confirmLabel: "Pause board",
  text: "Within 2 seconds its scores will be refused. Its rounds still start, end and settle on time.",
};
const RESUMING = {
  title: "Resume this board?",
  confirmLabel: "Resume board",
  text: "It will take scores again. Those that it refused count only if the game sends them again.",
};

/** Not for a season, which takes no scores. */
export function PauseButton({ board }: { board: Board }): ReactNode {
  const { laurel, isAdmin } = useSession();
  const cache = useQueryClient();
  const [opened, dialog] = useDisclosure();
  // Fixed as the dialog opens, so that someone else's change cannot turn its button around.
  const [paused, setPaused] = useState(true);
  if (!isAdmin || (board.source && !board.paused)) return null;

  const { text, ...words } = paused ? PAUSING : RESUMING;
  const Icon = board.paused ? Play : Pause;

  function ask(): void {
    setPaused(!board.paused);
    dialog.open();
  }

  async function change(): Promise<void> {
    const saved = await laurel.boards.patch(board.board_id, { paused });
    cache.setQueryData(["board", board.board_id], saved);
  }

  return (
    <>
      <Button size="xs" variant="default" leftSection={<Icon size={14} />} onClick={ask}>
        {board.paused ? "Resume" : "Pause"}
      </Button>
      <Confirm {...words} danger={paused} action={change} opened={opened} onClose={dialog.close}>
        <Text size="sm">{text}</Text>
      </Confirm>
    </>
  );
}

export function PausedNotice({ board }: { board: Board }): ReactNode {
  if (!board.paused) return null;

  return (
    <Alert color="yellow" role="status" icon={<Pause />} py="xs">
      This board is paused: it refuses scores, while its rounds go on.
    </Alert>
  );
}
