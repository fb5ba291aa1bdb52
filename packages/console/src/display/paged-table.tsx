import type { List } from "@laurel/client";
import { Button, Group } from "@mantine/core";
import { useCallbackRef } from "@mantine/hooks";
import { keepPreviousData, type QueryKey, useQuery } from "@tanstack/react-query";
import { type ReactNode, useEffect } from "react";
import { type Column, DataTable } from "./data-table.tsx";
import { Loaded, Loading } from "./loaded.tsx";
import { useCursor } from "./use-cursor.ts";

const PAGE_SIZE = 20;

interface PagerProps {
  /** Left out when there is no page in that direction. */
  onPrevious?: () => void;
  onNext?: () => void;
  previousLabel?: string;
}

export function Pager({ onPrevious, onNext, previousLabel = "Previous" }: PagerProps): ReactNode {
  if (!onPrevious && !onNext) return null;

  return (
    <Group justify="flex-end" gap="xs" p="sm">
      <Button size="xs" variant="default" disabled={!onPrevious} onClick={onPrevious}>
        {previousLabel}
      </Button>
      <Button size="xs" variant="default" disabled={!onNext} onClick={onNext}>
        Next
      </Button>
    </Group>
  );
}

interface PagedTableProps<Row> {
  label: string;
  /** Names the list. When it changes, the table goes back to the first page. */
  queryKey: QueryKey;
  read: (page: { limit: number; cursor?: string; signal: AbortSignal }) => Promise<List<Row>>;
  refreshMs?: number;
  columns: Column<Row>[];
  keyOf?: (row: Row) => string | number;
  empty: ReactNode;
}

/** Any list of the API, a page at a time. */
export function PagedTable<Row>(props: PagedTableProps<Row>): ReactNode {
  return <Pages key={JSON.stringify(props.queryKey)} {...props} />;
}

function Pages<Row>(props: PagedTableProps<Row>): ReactNode {
  const { queryKey, read, refreshMs, empty, ...table } = props;
  const { cursor, goTo, goBack, knowsWayBack } = useCursor(table.label, queryKey);

  const query = useQuery({
    queryKey: [...queryKey, cursor],
    queryFn: ({ signal }) => read({ limit: PAGE_SIZE, cursor, signal }),
    placeholderData: keepPreviousData,
    refetchInterval: refreshMs,
  });
  const next = query.data?.next_cursor;

  // The rows of a later page have gone, which does not make the list empty.
  const isPastTheEnd =
    Boolean(cursor) &&
    !query.isFetching &&
    !query.isPlaceholderData &&
    query.data?.items.length === 0;
  const leavePage = useCallbackRef(goBack);
  useEffect(() => void (isPastTheEnd && leavePage()), [isPastTheEnd, cursor, leavePage]);

  function draw({ items }: List<Row>): ReactNode {
    if (items.length > 0) return <DataTable {...table} rows={items} />;
    return cursor || query.isPlaceholderData ? <Loading /> : empty;
  }

  return (
    <>
      <Loaded query={query}>{draw}</Loaded>
      <Pager
        previousLabel={cursor && !knowsWayBack ? "First page" : undefined}
        onPrevious={cursor ? goBack : undefined}
        onNext={next ? () => goTo(next) : undefined}
      />
    </>
  );
}
