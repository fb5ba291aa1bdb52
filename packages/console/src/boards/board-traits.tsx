import type { Board } from "@laurel/client";
import { Badge, Group } from "@mantine/core";
import type { ReactNode } from "react";
import { formatCount, formatPeriod, formatZonedTime } from "../display/format.ts";
import { describeCron } from "./cron-text.ts";

const KEEPS = { best: "Best score", latest: "Latest score", sum: "Sum of scores" };
const AGGREGATES = { sum: "Sum of", best: "Best of", points: "Points from" };
const TIES = { earliest: null, shared: "Shared ranks", dense: "Dense ranks" };

function describeSchedule({ schedule, timezone }: Board): string {
  if (!schedule) return "Rounds by hand";
  if ("cron" in schedule) return `${describeCron(schedule.cron) ?? schedule.cron} (${timezone})`;
  return `Every ${formatPeriod(schedule.every_seconds).replace(/^1 /, "")}`;
}

/** A board's rules at a glance. */
export function BoardTraits({ board }: { board: Board }): ReactNode {
  const { source, schedule } = board;
  const traits = [
    describeSchedule(board),
    schedule?.starts_at && `From ${formatZonedTime(schedule.starts_at)}`,
    schedule?.ends_at && `Until ${formatZonedTime(schedule.ends_at)}`,
    source ? `${AGGREGATES[source.aggregate]} ${source.board_id}` : KEEPS[board.keep],
    source?.team && `Teams by ${source.team}`,
    source?.best_members && `Best ${formatCount(source.best_members, "member")}`,
    source?.live && "Counts open rounds",
    source?.best_of && `Best ${formatCount(source.best_of, "result")}`,
    source?.min_rounds && `At least ${formatCount(source.min_rounds, "result")}`,
    board.league && `League of ${formatCount(board.league.divisions.length, "division")}`,
    board.order === "asc" && "Lowest wins",
    TIES[board.ties],
    ...(board.segments ?? []).map((attribute) => `By ${attribute}`),
    board.visibility === "public" && "Public",
    board.review && "Reviewed before paying",
    board.paused && "Paused",
    board.protected && "Protected",
  ];

  return (
    <Group gap={6}>
      {traits.filter(Boolean).map((trait) => (
        <Badge key={String(trait)} variant="default" fw={500} title={String(trait)}>
          {trait}
        </Badge>
      ))}
    </Group>
  );
}
