import { NativeSelect, TextInput } from "@mantine/core";
import type { ReactNode } from "react";
import { isLive, teamOf, withSource } from "./board-fields.ts";
import { useBoards } from "./queries.ts";
import { choices, Section, type SectionProps } from "./section.tsx";
import { LiveField, TeamFields } from "./team-fields.tsx";

const AGGREGATES = choices({
  sum: "Sum of results",
  best: "Best result",
  points: "Points by final rank",
});
const ORDERS = choices({ desc: "Highest score", asc: "Lowest score" });
const FORMATS = choices({ number: "Numbers", duration: "Durations, posted in seconds" });
const KEEPS = choices({ best: "Their best", latest: "Their latest", sum: "The sum of all" });
const SUBSCORES = choices({ "": "None", desc: "Higher subscore wins", asc: "Lower subscore wins" });
const TIES = choices({
  earliest: "Earliest first: 1 2 3 4",
  shared: "Shared: 1 2 2 4",
  dense: "Dense: 1 2 2 3",
});

function DecimalsField({ form, isNew }: SectionProps): ReactNode {
  return (
    <TextInput
      label="Decimals"
      type="number"
      min={0}
      max={6}
      required
      disabled={!isNew}
      {...form.getInputProps("decimals")}
    />
  );
}

function PostedScoreFields({ form, isNew }: SectionProps): ReactNode {
  const sumHint =
    form.values.keep === "sum" && "Each score needs an event_id, so that retries count once.";

  return (
    <>
      <NativeSelect
        label="Winner"
        data={ORDERS}
        disabled={!isNew}
        {...form.getInputProps("order")}
      />
      <DecimalsField form={form} isNew={isNew} />
      <NativeSelect label="Scores are" data={FORMATS} {...form.getInputProps("score_format")} />
      <NativeSelect
        label="A player's score that counts"
        description={sumHint}
        data={KEEPS}
        {...form.getInputProps("keep")}
      />
      <TextInput
        label="Lowest score accepted"
        type="number"
        step="any"
        placeholder="Any"
        {...form.getInputProps("min_score")}
      />
      <TextInput
        label="Highest score accepted"
        type="number"
        step="any"
        placeholder="Any"
        {...form.getInputProps("max_score")}
      />
      <NativeSelect label="Tie-break" data={SUBSCORES} {...form.getInputProps("subscore_order")} />
    </>
  );
}

function SeasonFields({ form, isNew }: SectionProps): ReactNode {
  const { aggregate } = form.values;

  return (
    <>
      <NativeSelect
        label="Combine rounds by"
        data={AGGREGATES}
        disabled={!isNew}
        {...form.getInputProps("aggregate")}
      />
      {aggregate === "points" && (
        <TextInput
          label="Points"
          description="For first place, second place and so on."
          required
          disabled={!isNew}
          {...form.getInputProps("points")}
        />
      )}
      {aggregate === "points" && <DecimalsField form={form} isNew={isNew} />}
      <TeamFields form={form} isNew={isNew} />
      <LiveField form={form} isNew={isNew} />
      {!teamOf(form.values) && !isLive(form.values) && <LimitFields form={form} isNew={isNew} />}
    </>
  );
}

function LimitFields({ form }: SectionProps): ReactNode {
  return (
    <>
      {form.values.aggregate !== "best" && (
        <TextInput
          label="Results that count"
          description="Only this many of a player's best."
          type="number"
          min={1}
          max={100}
          placeholder="All"
          {...form.getInputProps("best_of")}
        />
      )}
      <TextInput
        label="Results needed"
        description="A player with fewer holds no rank."
        type="number"
        min={1}
        placeholder="1"
        {...form.getInputProps("min_rounds")}
      />
    </>
  );
}

export function RankingSection(props: SectionProps): ReactNode {
  const { form, isNew } = props;
  const sources = (useBoards().data ?? [])
    .filter((board) => !board.source)
    .map(({ board_id }) => ({ value: board_id, label: `A season of ${board_id}` }));

  return (
    <Section
      title="Ranking"
      description="Where scores come from, the winner and the decimals never change. Ties and what counts change with the next round."
    >
      <NativeSelect
        label="Scores come from"
        data={[{ value: "", label: "Game servers" }, ...sources]}
        disabled={!isNew}
        {...form.getInputProps("source_board")}
        onChange={(event) => form.setValues(withSource(form.values, event.currentTarget.value))}
      />
      {form.values.source_board ? <SeasonFields {...props} /> : <PostedScoreFields {...props} />}
      <NativeSelect label="Ties" data={TIES} {...form.getInputProps("ties")} />
    </Section>
  );
}
