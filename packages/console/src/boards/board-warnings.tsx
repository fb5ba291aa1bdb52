// Warnings come only with the answer to a save. They are cached so that they outlast the form, and
// the next reading of the board.
import type { SavedBoard } from "@laurel/client";
import { Alert } from "@mantine/core";
import { type QueryClient, skipToken, useQuery } from "@tanstack/react-query";
import { TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";

export function noteWarnings(cache: QueryClient, { board_id, warnings }: SavedBoard): void {
  cache.setQueryData(["warnings", board_id], warnings);
}

export function BoardWarnings({ boardId }: { boardId: string }): ReactNode {
  const { data: warnings } = useQuery<SavedBoard["warnings"]>({
    queryKey: ["warnings", boardId],
    queryFn: skipToken,
  });

  return warnings?.map(({ code, message }) => (
    <Alert key={code} color="yellow" icon={<TriangleAlert />} title="Saved, but check these rules">
      {message}
    </Alert>
  ));
}
