import { Box, Text } from "@mantine/core";
import { type ReactNode, useId } from "react";

interface FigureProps {
  label: string;
  value: ReactNode;
  /** A line under the value. */
  children?: ReactNode;
}

/** One headline number. */
export function Figure({ label, value, children }: FigureProps): ReactNode {
  const labelId = useId();

  return (
    <Box
      className="panel"
      p="md"
      role="group"
      aria-labelledby={labelId}
      style={{ containerType: "inline-size" }}
    >
      <Text id={labelId} size="xs" fw={550} c="dimmed">
        {label}
      </Text>
      <div className="figure">{value}</div>
      <Text component="div" size="xs" c="dimmed" mt={2}>
        {children}
      </Text>
    </Box>
  );
}
