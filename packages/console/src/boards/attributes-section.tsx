import { TagsInput } from "@mantine/core";
import type { ReactNode } from "react";
import { Section, type SectionProps } from "./section.tsx";

export function AttributesSection({ form }: SectionProps): ReactNode {
  return (
    <Section
      title="Attributes"
      description="Whoever may read the board sees these. Put commas between names."
    >
      <TagsInput
        label="Segments"
        description="Up to 4. Players with one value are also ranked among themselves, from the next round on."
        placeholder="Such as country"
        {...form.getInputProps("segments")}
      />
      <TagsInput
        label="Shown on every entry"
        description="Other attributes need a key, or the player's own token."
        placeholder="Such as replay_id"
        {...form.getInputProps("public_attributes")}
      />
    </Section>
  );
}
