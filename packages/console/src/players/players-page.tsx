import { isLaurelError, type FoundUser } from "@laurel/client";
import { Box, SimpleGrid, Stack, Text, UnstyledButton } from "@mantine/core";
import { UserSearch } from "lucide-react";
import type { ReactNode } from "react";
import type { Column } from "../display/data-table.tsx";
import { Empty } from "../display/empty.tsx";
import { PageHeading } from "../display/page-heading.tsx";
import { PagedTable } from "../display/paged-table.tsx";
import { Panel } from "../display/panel.tsx";
import { SearchField } from "../display/search-field.tsx";
import { useSession } from "../session/session.ts";
import { useSearchParameter } from "../shell/use-search-parameter.ts";
import { PlayerDetails } from "./player-details.tsx";
import { Player } from "./player.tsx";
import { useChosenPlayer } from "./use-chosen-player.ts";

function Matches({ text }: { text: string }): ReactNode {
  const { laurel } = useSession();
  const [, choose] = useChosenPlayer();

  /** Text that cannot be an id, such as a long nickname, is refused, and is nobody's id either. */
  async function withThisId(signal: AbortSignal): Promise<FoundUser[]> {
    try {
      const { user_id, profile } = await laurel.players.get(text, { signal });
      return [{ user_id, profile: profile ?? {} }];
    } catch (error) {
      if (isLaurelError(error, "not_found", "invalid_request")) return [];
      throw error;
    }
  }

  const columns: Column<FoundUser>[] = [
    {
      heading: "Player",
      cell: (user) => (
        <UnstyledButton display="block" w={0} miw="100%" onClick={() => choose(user.user_id)}>
          <Player entry={user} />
        </UnstyledButton>
      ),
    },
  ];

  return (
    <PagedTable
      label="Players found"
      queryKey={["players", "search", text]}
      read={async (page) => {
        const [byId, { items, next_cursor }] = await Promise.all([
          page.cursor ? [] : withThisId(page.signal),
          laurel.players.search(text, page),
        ]);
        return {
          items: [...byId, ...items.filter(({ user_id }) => user_id !== text)],
          next_cursor,
        };
      }}
      columns={columns}
      keyOf={({ user_id }) => user_id}
      empty={
        <Empty icon={UserSearch} title="Nobody was found">
          No nickname starts so, and no player has this id.
        </Empty>
      }
    />
  );
}

export function PlayersPage(): ReactNode {
  const [text, setText] = useSearchParameter("find");
  const [userId] = useChosenPlayer();

  return (
    <Stack gap="lg">
      <PageHeading title="Players" description="Across every board." />
      <SimpleGrid cols={{ base: 1, md: 2 }} style={{ alignItems: "start" }}>
        <Panel title="Find a player" flush>
          <Box px="md" pb="md">
            <SearchField label="Nickname or player id" value={text} onSearch={setText} />
          </Box>
          {text ? (
            <Matches text={text} />
          ) : (
            <Text size="sm" c="dimmed" px="md" pb="md">
              Type the start of a nickname, in any case, or a whole id.
            </Text>
          )}
        </Panel>
        {userId && <PlayerDetails key={userId} userId={userId} />}
      </SimpleGrid>
    </Stack>
  );
}
