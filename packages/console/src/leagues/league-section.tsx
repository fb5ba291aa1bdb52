import { Checkbox, NativeSelect, SimpleGrid, Stack, Textarea, TextInput } from "@mantine/core";
import type { ChangeEvent, ReactNode } from "react";
import { NEW_BOARD } from "../boards/board-fields.ts";
import type { SectionProps } from "../boards/section.tsx";
import { Panel } from "../display/panel.tsx";
import { divisionsOf } from "./league-fields.ts";

function LeagueRules({ form }: Pick<SectionProps, "form">): ReactNode {
  const count = { type: "number", min: 0, max: 200, required: true };

  return (
    <SimpleGrid cols={{ base: 1, lg: 2 }}>
      <Textarea
        label="Divisions"
        description="One on each line, lowest first. Later you can only add more at the end."
        rows={5}
        required
        {...form.getInputProps("divisions")}
      />
      <SimpleGrid cols={{ base: 1, xs: 2 }}>
        <TextInput
          label="Players in a cohort"
          description="From 2 to 200."
          {...count}
          {...form.getInputProps("cohort_size")}
        />
        <TextInput
          label="Missed rounds that cost a division"
          description="In a row."
          type="number"
          min={1}
          placeholder="Absence costs nothing"
          {...form.getInputProps("idle_rounds")}
        />
        <TextInput
          label="Promoted"
          description="The best of a full cohort."
          {...count}
          {...form.getInputProps("promote")}
        />
        <TextInput
          label="Relegated"
          description="The worst of a full cohort."
          {...count}
          {...form.getInputProps("relegate")}
        />
      </SimpleGrid>
    </SimpleGrid>
  );
}

/** Limits a reward tier to one division. */
export function TierDivision({
  form,
  index,
}: Pick<SectionProps, "form"> & { index: number }): ReactNode {
  const chosen = form.values.rewards[index]?.division ?? "";
  // One that has left the list stays in view, so that the refusal of it makes sense.
  const names = [...new Set(["", ...divisionsOf(form.values), chosen])];

  return (
    <NativeSelect
      aria-label={`Tier ${index + 1} division`}
      maw="12rem"
      data={names.map((value) => ({ value, label: value || "Every division" }))}
      {...form.getInputProps(`rewards.${index}.division`)}
      value={chosen}
    />
  );
}

export function LeagueSection({ form, isNew }: SectionProps): ReactNode {
  function toggle({ currentTarget: { checked } }: ChangeEvent<HTMLInputElement>): void {
    form.setFieldValue("is_league", checked);

    // Each shard fills cohorts of its own, so more of them leave more cohorts short.
    const [usual, next] = checked ? [NEW_BOARD.shards, "1"] : ["1", NEW_BOARD.shards];
    if (isNew && form.values.shards === usual) form.setFieldValue("shards", next);
  }

  return (
    <Panel
      title="League"
      description="Players compete in small cohorts, and move between divisions. A league stays one."
    >
      <Stack>
        <Checkbox
          label="This board is a league"
          checked={form.values.is_league}
          disabled={form.getInitialValues().is_league}
          onChange={toggle}
        />
        {form.values.is_league && <LeagueRules form={form} />}
      </Stack>
    </Panel>
  );
}
