import { Table } from "@mantine/core";
import type { CSSProperties, ReactNode } from "react";

export interface Column<Row> {
  heading: string;
  cell: (row: Row) => ReactNode;
  /** Numbers sit on the right, prose may wrap, and buttons stay in view while the rest scrolls. */
  kind?: "number" | "prose" | "action";
  /** Left out where the table is narrow. */
  secondary?: boolean;
}

interface DataTableProps<Row> {
  label: string;
  columns: Column<Row>[];
  rows: Row[];
  /** Needed where rows hold controls and can change places. */
  keyOf?: (row: Row) => string | number;
  /** Scrolls up and down too, and so does not stretch the page. */
  isLong?: boolean;
}

function styleOf(kind: Column<unknown>["kind"]): CSSProperties {
  if (kind === "prose") return { minWidth: "5rem", overflowWrap: "anywhere" };
  return { whiteSpace: "nowrap", textAlign: kind ? "right" : "left" };
}

/** A table that scrolls sideways inside its panel, by touch or arrow keys, when space is short. */
export function DataTable<Row>(props: DataTableProps<Row>): ReactNode {
  const { label, columns, rows, keyOf, isLong } = props;
  const style = isLong ? { maxHeight: "20rem", overflowY: "auto" as const } : undefined;

  return (
    <div className="scroller" role="group" aria-label={label} tabIndex={0} style={style}>
      <Table className="data-table" aria-label={label}>
        <Table.Thead>
          <Table.Tr>
            {columns.map(({ heading, kind, secondary }) => (
              <Table.Th
                key={heading}
                scope="col"
                data-secondary={secondary}
                style={styleOf(kind)}
                data-kind={kind}
              >
                {heading}
              </Table.Th>
            ))}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {rows.map((row, index) => (
            <Table.Tr key={keyOf?.(row) ?? index}>
              {columns.map(({ heading, kind, secondary, cell }) => (
                <Table.Td
                  key={heading}
                  data-secondary={secondary}
                  style={styleOf(kind)}
                  data-kind={kind}
                >
                  {cell(row)}
                </Table.Td>
              ))}
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </div>
  );
}
