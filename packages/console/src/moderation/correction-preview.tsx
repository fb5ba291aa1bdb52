import type { Board, Preview, PreviewPlace } from "@laurel/client";
import { Alert, Stack, Text } from "@mantine/core";
import { TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { type Column, DataTable } from "../display/data-table.tsx";
import { formatCount, formatNumber, formatScore } from "../display/format.ts";

const MAX_ROWS = 8;

function describePlace(place: PreviewPlace | null, board: Board): string {
  if (!place) return "No place";

  const { rank, score, tier } = place;
  return [`#${formatNumber(rank)}`, formatScore(score, board), tier ?? []].flat().join(" · ");
}

export function CorrectionPreview({
  board,
  preview,
}: {
  board: Board;
  preview: Preview;
}): ReactNode {
  const { players, tiers_changed, unknown } = preview;
  const columns: Column<Preview["players"][number]>[] = [
    { heading: "Player", kind: "prose", cell: ({ user_id }) => <bdi>{user_id}</bdi> },
    { heading: "Now", kind: "prose", cell: ({ before }) => describePlace(before, board) },
    { heading: "After", kind: "prose", cell: ({ after }) => describePlace(after, board) },
  ];

  return (
    <Stack gap="xs">
      {unknown.length > 0 && (
        <Alert color="yellow" icon={<TriangleAlert />} py="xs">
          This id has no score in the round. Ids are matched exactly, and a nickname is not one.
        </Alert>
      )}
      <DataTable label="Preview" columns={columns} rows={players.slice(0, MAX_ROWS)} />
      <Text size="sm">
        {tiers_changed === 0
          ? "No tier changes."
          : `The tier changes for ${formatCount(tiers_changed, "player")}.`}
        {players.length > MAX_ROWS && " The best placed are shown."}
      </Text>
    </Stack>
  );
}
