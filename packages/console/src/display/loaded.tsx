import { isLaurelError } from "@laurel/client";
import { Box, Skeleton, Stack } from "@mantine/core";
import type { UseQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { formatTime } from "./format.ts";
import { Problem, StaleNotice } from "./problem.tsx";

export function Loading(): ReactNode {
  return (
    <Stack p="md" gap="sm" role="progressbar" aria-label="Loading">
      <Skeleton height={20} width="40%" />
      <Skeleton height={20} />
      <Skeleton height={20} width="80%" />
    </Stack>
  );
}

interface LoadedProps<Data> {
  query: UseQueryResult<Data>;
  children: (data: Data) => ReactNode;
}

/** Shows a read as loading, failed or done. When a refresh fails, the old data stays, marked. */
export function Loaded<Data>({ query, children }: LoadedProps<Data>): ReactNode {
  const { data, error } = query;

  // What has been deleted is not kept, as if it were only out of date.
  const isGone = isLaurelError(error, "not_found", "board_not_found", "round_not_found");

  if (data === undefined || isGone) {
    if (!error) return <Loading />;
    return (
      <Box p="md">
        <Problem title="This could not be loaded" error={error} onRetry={() => query.refetch()} />
      </Box>
    );
  }

  return (
    <>
      {error && (
        <StaleNotice>
          Not updated since {formatTime(query.dataUpdatedAt)}. {error.message}
        </StaleNotice>
      )}
      {children(data)}
    </>
  );
}
