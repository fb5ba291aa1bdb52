import type { Round } from "@laurel/client";
import { Badge } from "@mantine/core";
import type { ReactNode } from "react";

const LOOKS = {
  scheduled: { label: "Scheduled", color: "gray" },
  open: { label: "Open", color: "laurel" },
  closing: { label: "Closing", color: "orange" },
  settled: { label: "Settled", color: "indigo" },
  held: { label: "In review", color: "yellow" },
  archived: { label: "Archived", color: "gray" },
};

export function StatusBadge({ round }: { round: Round }): ReactNode {
  const { label, color } = LOOKS[round.archived ? "archived" : round.held ? "held" : round.status];

  return (
    <Badge color={color} miw="max-content">
      {label}
    </Badge>
  );
}
