import type { Board, Round } from "@laurel/client";
import { ActionIcon, CloseButton, Group, Stack, Text } from "@mantine/core";
import { Search } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import { Panel } from "../display/panel.tsx";
import { SearchField } from "../display/search-field.tsx";
import { BanButton } from "../moderation/ban-button.tsx";
import { CorrectButton } from "../moderation/correct-button.tsx";
import { useSession } from "../session/session.ts";
import { AuditButton } from "./audit-button.tsx";
import { PlayerHistory } from "./player-history.tsx";
import { PlayerStanding } from "./player-standing.tsx";
import { useChosenPlayer } from "./use-chosen-player.ts";

const SEARCH_FIELD_ID = "player-search";

/** On a narrow screen the search lies below the standings. This leads to it. */
export function SearchShortcut(): ReactNode {
  return (
    <ActionIcon
      size={30}
      variant="default"
      hiddenFrom="md"
      aria-label="Go to the search"
      onClick={() => document.getElementById(SEARCH_FIELD_ID)?.focus()}
    >
      <Search size={14} />
    </ActionIcon>
  );
}

export function PlayerPanel({ board, round }: { board: Board; round: Round }): ReactNode {
  const { canModerate } = useSession();
  const [userId, choose] = useChosenPlayer();
  const search = useRef<HTMLDivElement>(null);

  // A row that was clicked may be far from this panel, above all on a phone.
  useEffect(() => {
    if (userId) search.current?.scrollIntoView({ block: "nearest" });
  }, [userId]);

  const clear = userId && <CloseButton aria-label="Clear the search" onClick={() => choose("")} />;
  // An id that is cut short could be another player's.
  const input = { id: SEARCH_FIELD_ID, rightSection: clear, maxLength: undefined };

  return (
    <Panel title="Find a player">
      <div className="player-search" ref={search}>
        <SearchField label="Player id" value={userId} onSearch={choose} isWide input={input} />
      </div>

      {userId ? (
        <Stack mt="md" key={userId}>
          <PlayerStanding board={board} round={round} userId={userId} />
          {canModerate && (
            <Group gap="xs" grow preventGrowOverflow={false}>
              <CorrectButton board={board} round={round} userId={userId} />
              <AuditButton board={board} round={round} userId={userId} />
              <BanButton boardId={board.board_id} userId={userId} />
            </Group>
          )}
          <PlayerHistory board={board} userId={userId} />
        </Stack>
      ) : (
        <Text size="sm" c="dimmed" mt="sm">
          Type an id or pick a row to see a player's rank, neighbours and past rounds.
        </Text>
      )}
    </Panel>
  );
}
