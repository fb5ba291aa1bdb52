import { Autocomplete, NativeSelect, TextInput } from "@mantine/core";
import type { ReactNode } from "react";
import { formatZonedTime } from "../display/format.ts";
import { TimeInput } from "../display/time-input.tsx";
import { type BoardFields, finishWindowOf, teamOf } from "./board-fields.ts";
import { describeCron, nextStartOf } from "./cron-text.ts";
import { choices, Section, type SectionProps } from "./section.tsx";
import { zonesMatching, zoneOf } from "./zones.ts";

const VISIBILITIES = choices({
  private: "Private: reading needs a key or token",
  public: "Public: anyone may read",
});
const SCHEDULES = choices({
  every: "At a fixed interval",
  cron: "By a cron expression",
  none: "By hand",
});
const FINISH_WINDOWS = choices({ round: "Within the round", any: "At any time" });

export function BasicsSection({ form, isNew }: SectionProps): ReactNode {
  return (
    <Section title="Basics" description="What the board is called, and who may read it.">
      <TextInput
        label="Board id"
        description="Letters, digits, dots, - and _. It never changes."
        required
        disabled={!isNew}
        {...form.getInputProps("board_id")}
      />
      <TextInput
        label="Title"
        placeholder={form.values.board_id}
        {...form.getInputProps("title")}
      />
      <NativeSelect label="Visibility" data={VISIBILITIES} {...form.getInputProps("visibility")} />
    </Section>
  );
}

function cronHint({ cron, timezone, starts_at, ends_at }: BoardFields): string {
  const after = new Date(Math.max(Date.now(), Date.parse(starts_at) || 0));
  const [words, next] = [describeCron(cron), nextStartOf(cron, zoneOf(timezone), after)];

  if (words && next && ends_at && next >= ends_at) return `${words}.`;

  return words && next
    ? `${words}. It next starts a round on ${formatZonedTime(next)}.`
    : "0 0 * * 1 is every Monday at midnight.";
}

export function ScheduleSection({ form }: SectionProps): ReactNode {
  const { schedule } = form.values;

  return (
    <Section title="Schedule" description="Each scheduled round ends as the next one starts.">
      <NativeSelect label="Rounds start" data={SCHEDULES} {...form.getInputProps("schedule")} />
      {schedule === "every" && (
        <TextInput
          label="Round length in seconds"
          description="At least 10, and it must divide a day."
          type="number"
          required
          {...form.getInputProps("every_seconds")}
        />
      )}
      {schedule === "cron" && (
        <TextInput
          label="Cron expression"
          description={cronHint(form.values)}
          required
          {...form.getInputProps("cron")}
        />
      )}
      {schedule !== "none" && (
        <>
          <TimeInput
            label="First round starts"
            whenEmpty="Empty is at once."
            {...form.getInputProps("starts_at")}
          />
          <TimeInput
            label="Last round ends"
            whenEmpty="Empty is never."
            {...form.getInputProps("ends_at")}
          />
        </>
      )}
      <Autocomplete
        label="Time zone"
        data={zonesMatching(form.values.timezone)}
        filter={({ options, limit }) => options.slice(0, limit)}
        limit={8}
        required
        {...form.getInputProps("timezone")}
      />
      <TextInput
        label="Grace in seconds"
        description="How long after its end a round still takes results."
        type="number"
        min={0}
        required
        {...form.getInputProps("grace_seconds")}
      />
      {!form.values.source_board && (
        <NativeSelect
          label="A game must finish"
          description="Within the round, grace is for late delivery and not for late play."
          data={FINISH_WINDOWS}
          {...form.getInputProps("finish_window")}
          value={finishWindowOf(form.values)}
        />
      )}
    </Section>
  );
}

export function StorageSection({ form }: SectionProps): ReactNode {
  const hasOneShard = form.values.ties === "dense" || teamOf(form.values) !== undefined;

  return (
    <Section title="Storage" description="The defaults suit most games.">
      <TextInput
        label="Shards"
        description={hasOneShard ? "Dense ranks and teams need a single shard." : "From 1 to 64."}
        type="number"
        min={1}
        max={64}
        required
        disabled={hasOneShard}
        {...form.getInputProps("shards")}
        {...(hasOneShard && { value: "1" })}
      />
      <TextInput
        label="Days before archiving"
        description="Until then a round takes corrections. Empty is for ever."
        type="number"
        step="any"
        placeholder="For ever"
        {...form.getInputProps("hot_days")}
      />
      <TextInput
        label="Seconds in the ranking store"
        description="After a round has settled. Empty is for ever."
        type="number"
        placeholder="For ever"
        {...form.getInputProps("rank_ttl_seconds")}
      />
    </Section>
  );
}
