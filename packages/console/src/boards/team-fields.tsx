import { NativeSelect, TextInput } from "@mantine/core";
import type { ReactNode } from "react";
import { choices, type SectionProps } from "./section.tsx";

const COUNTED = choices({ settled: "Once they have settled", live: "While they are played" });

export function TeamFields({ form, isNew }: SectionProps): ReactNode {
  const { aggregate, team } = form.values;
  if (aggregate === "best" || (!isNew && !team)) return null;

  return (
    <>
      <TextInput
        label="Team attribute"
        description="Ranks its values, such as each clan, in place of players."
        placeholder="None"
        autoCapitalize="none"
        disabled={!isNew}
        {...form.getInputProps("team")}
      />
      {team.trim() && (
        <TextInput
          label="Members that count"
          description="Only this many of a team's best."
          type="number"
          min={1}
          max={1000}
          placeholder="All"
          {...form.getInputProps("best_members")}
        />
      )}
    </>
  );
}

export function LiveField({ form }: SectionProps): ReactNode {
  const { aggregate, counted } = form.values;
  if (aggregate === "points") return null;

  return (
    <NativeSelect
      label="Rounds count"
      description={counted === "live" && "A round with no end time counts once it is closed."}
      data={COUNTED}
      {...form.getInputProps("counted")}
    />
  );
}
