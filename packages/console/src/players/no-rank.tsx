import type { Ban } from "@laurel/client";
import { isWithin } from "@laurel/shared/display";
import { Stack, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { findBan } from "../moderation/bans.ts";
import { REFRESH_MS, resultsKey } from "../rounds/queries.ts";
import { type Session, useSession } from "../session/session.ts";
import { reaches, reasonsForNoRank } from "./no-rank-reasons.ts";
import type { PlayerProps } from "./player-standing.tsx";

const MAX_EVENTS = 5000;

async function readReasons(
  { laurel, key }: Session,
  { board, round, userId }: PlayerProps,
): Promise<string[]> {
  const { board_id, round_id } = round;
  const bans: [string, Ban][] = [];
  for (const boardId of [board_id, board.source?.board_id, "*"]) {
    const ban =
      boardId && isWithin(key.boards, boardId) && (await findBan(laurel, boardId, userId));
    if (ban && reaches(ban, round)) bans.push([boardId, ban]);
  }

  const events = [];
  const audit = laurel.reports.get(board_id, "audit", { round_id, user_id: userId, limit: 1000 });
  for await (const event of audit) {
    if (events.push(event) === MAX_EVENTS) throw new Error("Their audit trail is too long.");
  }
  return reasonsForNoRank(events, bans, board.source !== null);
}

/** Says why a player has no rank, to a key that may know. */
export function NoRank(props: PlayerProps): ReactNode {
  const session = useSession();
  const team = props.board.source?.team;

  const { data: reasons, error } = useQuery({
    queryKey: resultsKey(props.round, "no rank", props.userId),
    queryFn: () => readReasons(session, props),
    enabled: session.canModerate && !team,
    refetchInterval: REFRESH_MS,
  });

  const unexplained = team
    ? `Only teams hold one here, under ids such as ${team}:red, unless they are hidden or banned. ` +
      "To hide or ban a player takes their results out of their teams."
    : "They have no score, or are hidden or banned. Ids are matched exactly.";
  const isAsking = session.canModerate && !team && !error;
  const lines = isAsking ? (reasons ?? []) : [unexplained];

  return (
    <Stack gap={4} fz="sm" style={{ overflowWrap: "anywhere" }}>
      <Text inherit>This player has no rank in this round.</Text>
      {lines.map((line) => (
        <Text key={line} inherit c="dimmed">
          {line}
        </Text>
      ))}
    </Stack>
  );
}
