import type { Board, RewardTier, Round } from "@laurel/client";
import { Group } from "@mantine/core";
import type { ReactNode } from "react";
import { Facts } from "../display/facts.tsx";
import { formatDateTime, formatNumber, formatScore } from "../display/format.ts";
import { Panel } from "../display/panel.tsx";
import { CloseRoundButton } from "./round-actions.tsx";
import { TierBadge } from "./standings-table.tsx";

function describeReach({ top, top_percent, score }: RewardTier, board: Board): string {
  if (score != null) return `${formatScore(score, board)} or better`;
  return top == null ? `Top ${formatNumber(top_percent, 4)}%` : `Top ${formatNumber(top)}`;
}

/** When the round runs, and what is at stake. */
export function RoundPanel({ board, round }: { board: Board; round: Round }): ReactNode {
  const facts: [string, ReactNode][] = [
    ["Start", formatDateTime(round.starts_at)],
    ["End", formatDateTime(round.ends_at)],
    ["Results until", formatDateTime(round.closes_at)],
  ];

  // A settled round keeps the tiers that it settled with, which the board may have changed since.
  if (round.status !== "settled") {
    board.rewards.forEach((reward, index) => {
      const tier = (
        <Group justify="space-between" gap="xs">
          {describeReach(reward, board)} <TierBadge board={board} tier={reward.tier} />
        </Group>
      );
      facts.push([index === 0 ? "Rewards" : "", tier]);
    });
  }

  return (
    <Panel title="This round" actions={<CloseRoundButton key={round.round_id} round={round} />}>
      <Facts facts={facts} />
    </Panel>
  );
}
