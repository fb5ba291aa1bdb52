import type { Board, Entry } from "@laurel/client";
import { Badge, Table, UnstyledButton } from "@mantine/core";
import type { ReactNode } from "react";
import { formatMoment, formatNumber, formatScore } from "../display/format.ts";
import { ZoneMark } from "../leagues/zone-mark.tsx";
import { Player } from "../players/player.tsx";
import { entryNounOf } from "../players/team-members.tsx";
import { useChosenPlayer } from "../players/use-chosen-player.ts";
import { Rank } from "./rank.tsx";
import { useMovingRows } from "./use-moving-rows.ts";

const TIER_COLORS = ["yellow", "gray", "orange", "cyan", "grape"];

export function TierBadge({ board, tier }: { board: Board; tier?: string | null }): ReactNode {
  if (!tier) return null;

  const place = board.rewards.findIndex((reward) => reward.tier === tier);
  return (
    <Badge color={TIER_COLORS[place] ?? "gray"} w="max-content" maw={112} title={tier}>
      {tier}
    </Badge>
  );
}

interface StandingsTableProps {
  label: string;
  board: Board;
  entries: Entry[];
  /** Rank, player and score alone. */
  compact?: boolean;
}

export function StandingsTable({ label, board, entries, compact }: StandingsTableProps): ReactNode {
  const body = useMovingRows(entries);
  const [chosenId, choose] = useChosenPlayer();
  const hasTiers = !compact && entries.some(({ tier }) => tier);
  // A cohort's zone marks take their room, which would otherwise come out of the names.
  const hasTimes = !compact && !entries.some(({ outcome }) => outcome);
  const hasSubscores = !compact && entries.some(({ subscore }) => subscore !== undefined);

  return (
    <div className="scroller">
      <Table
        className="data-table standings"
        aria-label={label}
        horizontalSpacing={compact ? "xs" : "md"}
      >
        <Table.Thead>
          <Table.Tr>
            <Table.Th>Rank</Table.Th>
            <Table.Th className="name-cell">{entryNounOf(board)}</Table.Th>
            {hasTiers && <Table.Th className="if-roomy">Reward</Table.Th>}
            {hasTimes && <Table.Th className="if-wide">Finished</Table.Th>}
            {hasSubscores && (
              <Table.Th ta="right" className="if-roomy">
                Subscore
              </Table.Th>
            )}
            <Table.Th ta="right">Score</Table.Th>
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody ref={body}>
          {entries.map((entry) => (
            <Table.Tr
              key={entry.user_id}
              data-outcome={entry.outcome}
              aria-current={entry.user_id === chosenId || undefined}
            >
              <Table.Td>
                <Rank rank={entry.rank} />
                <ZoneMark outcome={entry.outcome} />
              </Table.Td>
              <Table.Td className="name-cell">
                <UnstyledButton onClick={() => choose(entry.user_id)}>
                  <Player entry={entry} compact={compact} />
                </UnstyledButton>
              </Table.Td>
              {hasTiers && (
                <Table.Td className="if-roomy">
                  <TierBadge board={board} tier={entry.tier} />
                </Table.Td>
              )}
              {hasTimes && (
                <Table.Td className="if-wide" c="dimmed" title={entry.finished_at}>
                  {formatMoment(entry.finished_at)}
                </Table.Td>
              )}
              {hasSubscores && (
                <Table.Td ta="right" className="if-roomy">
                  {formatNumber(entry.subscore)}
                </Table.Td>
              )}
              <Table.Td ta="right" fw={650}>
                {formatScore(entry.score, board)}
                {(hasTiers || hasSubscores) && (
                  <div className="if-narrow">
                    {hasSubscores && <span title="Subscore">{formatNumber(entry.subscore)}</span>}
                    {hasTiers && <TierBadge board={board} tier={entry.tier} />}
                  </div>
                )}
              </Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </div>
  );
}
