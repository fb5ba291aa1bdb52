import type { Board, RewardTier, Round } from "@laurel/client";
import { Anchor, Group } from "@mantine/core";
import { Fragment, type ReactNode } from "react";
import { Link } from "wouter";
import { Facts } from "../display/facts.tsx";
import { formatNumber, formatScore, formatZonedTime } from "../display/format.ts";
import { Panel } from "../display/panel.tsx";
import { reviewPath } from "../shell/paths.ts";
import { CancelRoundButton, MoveRoundButton } from "./move-round.tsx";
import { CloseRoundButton } from "./round-actions.tsx";
import { TierBadge } from "./standings-table.tsx";

function describeReach(tier: RewardTier, board: Board): string {
  const goal = describeGoal(tier, board);
  return tier.segment ? `${goal} in each ${tier.segment}` : goal;
}

function describeGoal({ top, top_percent, score }: RewardTier, board: Board): string {
  if (score != null) return `${formatScore(score, board)} or better`;
  return top == null ? `Top ${formatNumber(top_percent, 4)}%` : `Top ${formatNumber(top)}`;
}

/** When the round runs, and what is at stake. */
export function RoundPanel({ board, round }: { board: Board; round: Round }): ReactNode {
  const facts: [string, ReactNode][] = [
    ["Start", formatZonedTime(round.starts_at)],
    ["End", formatZonedTime(round.ends_at)],
    ["Results until", formatZonedTime(round.closes_at)],
  ];

  if (round.held) {
    const link = (
      <Anchor component={Link} href={reviewPath(round)} inherit>
        Held until it is approved
      </Anchor>
    );
    facts.push(["Payout", link]);
  }

  // A settled round keeps the tiers that it settled with, which the board may have changed since.
  if (round.status !== "settled") {
    board.rewards.forEach((reward, index) => {
      const tier = (
        <Group justify="space-between" gap="xs">
          {describeReach(reward, board)}
          {round.rules?.league && ` in each ${reward.division ?? ""} cohort`}{" "}
          <TierBadge board={board} tier={reward.tier} />
        </Group>
      );
      facts.push([index === 0 ? "Rewards" : "", tier]);
    });
  }

  const actions = (
    <Fragment key={round.round_id}>
      <MoveRoundButton board={board} round={round} />
      <CancelRoundButton board={board} round={round} />
      <CloseRoundButton board={board} round={round} />
    </Fragment>
  );

  return (
    <Panel title="This round" actions={actions}>
      <Facts facts={facts} />
    </Panel>
  );
}
