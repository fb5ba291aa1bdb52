import { Checkbox, NativeSelect, TextInput } from "@mantine/core";
import type { ReactNode } from "react";
import { choices, Section, type SectionProps } from "./section.tsx";

const REVIEWS = choices({
  none: "As soon as a round settles",
  timed: "After a time for review",
  manual: "Only when someone approves",
});

export function SafeguardsSection({ form }: SectionProps): ReactNode {
  return (
    <Section title="Safeguards" description="Against paying a cheat, and against a slip.">
      <NativeSelect
        label="Pay out"
        description="A change holds for results that settle after it."
        data={REVIEWS}
        {...form.getInputProps("review")}
      />
      {form.values.review === "timed" && (
        <TextInput
          label="Seconds for review"
          description="Each correction starts them again."
          type="number"
          min={0}
          required
          {...form.getInputProps("review_seconds")}
        />
      )}
      <Checkbox
        label="Protected"
        description="The board cannot be deleted."
        {...form.getInputProps("protected", { type: "checkbox" })}
      />
    </Section>
  );
}
