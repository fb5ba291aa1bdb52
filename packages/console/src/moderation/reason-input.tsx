import { TextInput, type TextInputProps } from "@mantine/core";
import type { ReactNode } from "react";

export function ReasonInput(props: TextInputProps): ReactNode {
  return (
    <TextInput
      label="Reason"
      description="Leave names and ids out: an erasure does not take them from this text."
      autoComplete="off"
      {...props}
    />
  );
}
