import { Button, Group, TextInput, type TextInputProps } from "@mantine/core";
import { Search } from "lucide-react";
import { type FormEvent, type ReactNode, useEffect, useState } from "react";

interface SearchFieldProps {
  label: string;
  /** What was last searched for. */
  value: string | null;
  onSearch: (text: string) => void;
  /** Fills its place, however wide that is. */
  isWide?: boolean;
  input?: TextInputProps;
}

export function SearchField({
  label,
  value,
  onSearch,
  isWide,
  input,
}: SearchFieldProps): ReactNode {
  const [typed, setTyped] = useState("");
  useEffect(() => setTyped(value ?? ""), [value]);

  function search(event: FormEvent): void {
    event.preventDefault();
    // An id that was picked from a list may end in a space.
    onSearch(typed === value ? typed : typed.trim());
  }

  return (
    <Group
      component="form"
      role="search"
      gap="xs"
      maw={isWide ? undefined : 560}
      wrap="nowrap"
      onSubmit={search}
    >
      <TextInput
        flex={1}
        aria-label={label}
        placeholder={label}
        maxLength={128}
        autoComplete="off"
        autoCapitalize="none"
        leftSection={<Search size={15} />}
        {...input}
        value={typed}
        onChange={(event) => setTyped(event.currentTarget.value)}
      />
      <Button type="submit" variant="default">
        Find
      </Button>
    </Group>
  );
}
