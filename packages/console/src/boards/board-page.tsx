import type { Board } from "@laurel/client";
import { Stack } from "@mantine/core";
import type { ReactNode } from "react";
import { ChangesTab } from "../access/audit-log.tsx";
import { Loaded } from "../display/loaded.tsx";
import { PageHeading } from "../display/page-heading.tsx";
import { TabLinks } from "../display/tab-links.tsx";
import { BansTab } from "../moderation/bans-tab.tsx";
import { VoidsTab } from "../moderation/voids-tab.tsx";
import { ReportsTab } from "../reports/reports-tab.tsx";
import { LatestRound, NamedRound } from "../rounds/round-page.tsx";
import { RoundsTab } from "../rounds/rounds-tab.tsx";
import { useSession } from "../session/session.ts";
import { NotFound } from "../shell/not-found.tsx";
import { boardPath } from "../shell/paths.ts";
import { BoardTraits } from "./board-traits.tsx";
import { BoardWarnings } from "./board-warnings.tsx";
import { PauseButton, PausedNotice } from "./pausing.tsx";
import { useBoard } from "./queries.ts";
import { SettingsTab } from "./settings-tab.tsx";

const TABS = [
  { path: undefined, label: "Leaderboard", Content: LatestRound },
  { path: "rounds", label: "Rounds", Content: RoundsTab },
  { path: "reports", label: "Reports", Content: ReportsTab },
  { path: "bans", label: "Bans", Content: BansTab, needs: "canModerate" as const },
  { path: "voids", label: "Voids", Content: VoidsTab, needs: "canModerate" as const },
  { path: "changes", label: "Changes", Content: ChangesTab, needs: "isAdmin" as const },
  { path: "settings", label: "Settings", Content: SettingsTab },
];

export type BoardPageProps = {
  boardId: string;
  tab?: string;
  roundId?: string;
};

export function BoardPage({ boardId, tab, roundId }: BoardPageProps): ReactNode {
  const session = useSession();
  const query = useBoard(boardId);
  const tabs = TABS.filter(({ needs }) => !needs || session[needs]);

  function content(board: Board): ReactNode {
    if (tab === "rounds" && roundId)
      return <NamedRound key={roundId} board={board} roundId={roundId} />;

    const Content = tabs.find(({ path }) => path === tab)?.Content ?? NotFound;
    return <Content board={board} />;
  }

  return (
    <Loaded query={query}>
      {(board) => (
        <Stack>
          <PageHeading
            title={board.title}
            description={<BoardTraits board={board} />}
            actions={<PauseButton board={board} />}
          />
          <PausedNotice board={board} />
          <TabLinks
            label="Board"
            tabs={tabs.map(({ path, label }) => ({
              label,
              href: boardPath(boardId, path),
              current: path === tab,
            }))}
          />
          {/* The form shows them itself, beside its button. */}
          {tab !== "settings" && <BoardWarnings boardId={boardId} />}
          {content(board)}
        </Stack>
      )}
    </Loaded>
  );
}
