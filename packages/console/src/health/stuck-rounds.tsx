import type { Health } from "@laurel/client";
import { Alert } from "@mantine/core";
import { TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";

/** Rounds that need an operator. A server of 0.1.0 lists none. */
export function StuckRounds({ health }: { health: Partial<Health> }): ReactNode {
  return health.rounds_stuck?.map(({ board_id, round_id, detail }) => (
    <Alert
      key={`${board_id}/${round_id}`}
      color="red"
      icon={<TriangleAlert />}
      title={`Round ${round_id} of ${board_id} is stuck`}
    >
      {detail}
    </Alert>
  ));
}
