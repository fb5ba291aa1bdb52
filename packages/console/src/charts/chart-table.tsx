import { Text } from "@mantine/core";
import { type ReactNode, useState } from "react";
import { type Column, DataTable } from "../display/data-table.tsx";
import { formatNumber } from "../display/format.ts";

export interface ChartData {
  /** What the chart shows, for people who cannot see it. */
  label: string;
  categories: string[];
  series: { name: string; values: (number | null)[] }[];
}

/** A chart's figures, folded away until they are wanted. `heading` says what the categories are. */
export function ChartTable(props: ChartData & { heading: string }): ReactNode {
  const { label, heading, categories, series } = props;
  const [isOpen, setOpen] = useState(false);

  const columns: Column<number>[] = [
    { heading, cell: (index) => categories[index] },
    ...series.map(({ name, values }): Column<number> => ({
      heading: name,
      kind: "number",
      cell: (index) => formatNumber(values[index], 2),
    })),
  ];

  return (
    <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <Text component="summary" size="xs" c="dimmed" py={6} style={{ cursor: "pointer" }}>
        Show as a table
      </Text>
      {isOpen && <DataTable label={label} columns={columns} rows={[...categories.keys()]} isLong />}
    </details>
  );
}
