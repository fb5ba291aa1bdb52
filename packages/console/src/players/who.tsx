// Finding out whom a typed id means, before anything is done to them.
import { type Entry, isLaurelError } from "@laurel/client";
import { Alert, Checkbox, Text } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { useQuery } from "@tanstack/react-query";
import { TriangleAlert } from "lucide-react";
import { type ReactNode, useState } from "react";
import { type Session, useSession } from "../session/session.ts";
import { Player } from "./player.tsx";

const TYPING_PAUSE_MS = 300;

type Known = Pick<Entry, "user_id" | "profile">;

interface WhoOptions {
  boardId?: string;
  /** The id comes from the standings, and was not typed. */
  isExact?: boolean;
}

export interface Who {
  userId: string;
  /** They were found, or the person has chosen to go on without that. */
  isSettled: boolean;
  /** Who they are, or the warning that nobody has this id. */
  card: ReactNode;
}

/** A key that is limited to some boards sees only who has a result there. */
async function findOn({ laurel }: Session, userId: string, boardId: string): Promise<Known | null> {
  const [round] = (await laurel.rounds.list(boardId, { limit: 1 })).items;
  const entry = round && (await laurel.leaderboard(boardId, round.round_id).user(userId)).entry;
  if (entry) return entry;

  const { items } = await laurel.players.history(userId, { board_id: boardId, limit: 1 });
  return items.length > 0 ? { user_id: userId, profile: null } : null;
}

/** An id may end in a space, but far more often the space was pasted with it. */
async function find(
  session: Session,
  typed: string,
  { boardId, isExact }: WhoOptions,
): Promise<Known | null> {
  for (const userId of new Set([isExact ? typed : typed.trim(), typed])) {
    const asked =
      boardId && !session.spansBoards
        ? findOn(session, userId, boardId)
        : session.laurel.players.get(userId);
    const found = await asked.catch((error: unknown) => {
      if (!isLaurelError(error, "not_found", "invalid_request")) throw error;
    });
    if (found) return found;
  }
  return null;
}

/** Give an empty `typed` while nobody needs to be looked up. */
export function useWho(typed: string, options: WhoOptions = {}): Who {
  const session = useSession();
  const [paused] = useDebouncedValue(typed, TYPING_PAUSE_MS);
  const [allowed, allow] = useState<string>();
  const isEmpty = typed.trim() === "";

  const { data: found, error } = useQuery({
    queryKey: ["players", "who", typed, options],
    queryFn: () => find(session, typed, options),
    enabled: !isEmpty && paused === typed,
    gcTime: 0,
  });

  if (found) return { userId: found.user_id, isSettled: true, card: <Player entry={found} /> };

  const userId = options.isExact ? typed : typed.trim();
  if (found === undefined && !error) {
    return { userId, isSettled: false, card: !isEmpty && <Text size="sm">Looking them up…</Text> };
  }

  const card = (
    <Alert color="yellow" icon={<TriangleAlert />} py="xs">
      {error
        ? `They could not be looked up. ${error.message}`
        : "No player with this id was found. Ids are matched exactly, and a nickname is not one."}
      <Checkbox
        mt="xs"
        label="Use this id all the same"
        checked={allowed === typed}
        onChange={({ currentTarget }) => allow(currentTarget.checked ? typed : undefined)}
      />
    </Alert>
  );
  return { userId, isSettled: allowed === typed, card };
}
