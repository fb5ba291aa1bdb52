import { ActionIcon, Button, Group, NativeSelect, Stack, Text, TextInput } from "@mantine/core";
import { Plus, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { Panel } from "../display/panel.tsx";
import { TierDivision } from "../leagues/league-section.tsx";
import type { RewardFields } from "./board-fields.ts";
import type { SectionProps } from "./section.tsx";

const NEW_TIER: RewardFields = { tier: "", by: "top", limit: "", prize: "", segment: "" };

const MEASURES = [
  { value: "top", label: "Top ranks" },
  { value: "top_percent", label: "Top percent" },
  { value: "score", label: "Score or better" },
];

function TierRow({ form, index }: Pick<SectionProps, "form"> & { index: number }): ReactNode {
  const name = `Tier ${index + 1}`;
  // A tier may name a segment that the board no longer has.
  const segments = [...new Set([...form.values.segments, form.values.rewards[index]!.segment])]
    .filter(Boolean)
    .map((value) => ({ value, label: `In each ${value}` }));

  return (
    <Group gap="xs" align="flex-start" maw={960}>
      <TextInput
        flex="1 1 10rem"
        aria-label={`${name} name`}
        placeholder="Name, such as gold"
        required
        {...form.getInputProps(`rewards.${index}.tier`)}
      />
      <NativeSelect
        aria-label={`${name} measure`}
        data={MEASURES}
        {...form.getInputProps(`rewards.${index}.by`)}
      />
      <TextInput
        flex="1 1 5rem"
        aria-label={`${name} limit`}
        placeholder="10"
        type="number"
        step="any"
        required
        {...form.getInputProps(`rewards.${index}.limit`)}
      />
      {segments.length > 0 && !form.values.is_league && (
        <NativeSelect
          maw="12rem"
          aria-label={`${name} segment`}
          data={[{ value: "", label: "On the whole board" }, ...segments]}
          {...form.getInputProps(`rewards.${index}.segment`)}
        />
      )}
      {form.values.is_league && <TierDivision form={form} index={index} />}
      <TextInput
        flex="1 1 12rem"
        aria-label={`${name} prize`}
        placeholder="Prize as JSON, optional"
        {...form.getInputProps(`rewards.${index}.prize`)}
      />
      <ActionIcon
        size={36}
        variant="default"
        aria-label={`Remove tier ${index + 1}`}
        onClick={() => form.removeListItem("rewards", index)}
      >
        <Trash2 size={15} />
      </ActionIcon>
    </Group>
  );
}

export function RewardsSection({ form }: SectionProps): ReactNode {
  const add = (
    <Button
      size="xs"
      variant="default"
      leftSection={<Plus size={14} />}
      onClick={() => form.insertListItem("rewards", NEW_TIER)}
    >
      Add a tier
    </Button>
  );

  return (
    <Panel
      title="Rewards"
      description={`A player gets the first tier that they reach${form.values.is_league ? " in their cohort" : ""}.`}
      actions={add}
    >
      <Stack gap="sm">
        {form.values.rewards.map((_, index) => (
          <TierRow key={index} form={form} index={index} />
        ))}
        {form.values.rewards.length === 0 && (
          <Text size="sm" c="dimmed">
            This board gives no rewards.
          </Text>
        )}
      </Stack>
    </Panel>
  );
}
