import { TextInput } from "@mantine/core";
import type { ReactNode } from "react";

const ZONE = Intl.DateTimeFormat().resolvedOptions().timeZone;

interface TimeInputProps {
  label: string;
  /** What leaving it empty means. */
  whenEmpty?: string;
  /** An RFC 3339 time, or empty. It keeps its seconds until it is edited. */
  value?: string;
  onChange: (time: string) => void;
  error?: ReactNode;
  disabled?: boolean;
  required?: boolean;
}

function wallTimeOf(time: string): string {
  const moment = new Date(time);
  const shifted = new Date(moment.getTime() - moment.getTimezoneOffset() * 60_000);
  return shifted.toISOString().slice(0, "2026-01-01T00:00".length);
}

/** A date and a time on the reader's clock, whose zone it names. */
export function TimeInput(props: TimeInputProps): ReactNode {
  const { label, whenEmpty = "", value, onChange, error, disabled, required } = props;

  return (
    <TextInput
      {...{ label, error, disabled, required }}
      description={`In ${ZONE} time. ${whenEmpty}`}
      type="datetime-local"
      max="9999-12-30T00:00"
      value={value ? wallTimeOf(value) : ""}
      onChange={({ currentTarget: { value: typed } }) =>
        onChange(typed && new Date(typed).toISOString())
      }
    />
  );
}
