import type { Void, VoidPlan } from "@laurel/client";
import { Button, Group, Modal, SimpleGrid, Stack, Text, Textarea, TextInput } from "@mantine/core";
import { isNotEmpty, useForm } from "@mantine/form";
import { randomId, useDisclosure } from "@mantine/hooks";
import { useMutation, useQueryClient } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { Facts } from "../display/facts.tsx";
import { formatDateTime, TIME_ZONE } from "../display/format.ts";
import { Refusal } from "../display/problem.tsx";
import { useChange } from "../display/use-change.ts";
import { useSession } from "../session/session.ts";
import { ReasonInput } from "./reason-input.tsx";
import { describeCounts, describeNarrowing, describeSkipped } from "./void-text.ts";

const EMPTY_DRAFT = { from: "", to: "", where: "", players: "", reason: "" };
type Draft = typeof EMPTY_DRAFT;

const COUNT_WITHIN_MS = 3_600_000;

function linesOf(text: string): string[] {
  return text.split("\n").flatMap((line) => line.trim() || []);
}

function attributesOf(text: string): [name: string, value: string][] {
  return linesOf(text).map((line) => {
    const at = line.indexOf("=");
    return [line.slice(0, Math.max(at, 0)).trim(), line.slice(at + 1).trim()];
  });
}

function whereFault(text: string): string | null {
  const names = attributesOf(text).map(([name]) => name);
  if (names.includes("")) return "Write each like build=1.4.2";
  return new Set(names).size < names.length
    ? "Name each once, and make a void for each value"
    : null;
}

function endFault(to: string, { from }: Draft): string | null {
  if (new Date(to) > new Date()) return "It may not lie ahead";
  return new Date(to) <= new Date(from) ? "It must be after the start" : null;
}

function planOf({ from, to, where, players, reason }: Draft, board_id: string): VoidPlan {
  const [attributes, userIds] = [attributesOf(where), linesOf(players)];
  return {
    board_id,
    reason: reason.trim(),
    from: new Date(from),
    to: new Date(to),
    where: attributes.length > 0 ? Object.fromEntries(attributes) : undefined,
    user_ids: userIds.length > 0 ? userIds : undefined,
  };
}

interface ReviewProps {
  counted: Void;
  plan: VoidPlan;
  onBack: () => void;
  onDone: () => void;
}

function Review({ counted, plan, onBack, onDone }: ReviewProps): ReactNode {
  const { laurel } = useSession();
  const cache = useQueryClient();
  async function makeVoid(): Promise<void> {
    await laurel.moderation.void(plan);
    void cache.invalidateQueries({ queryKey: ["voids", plan.board_id] });
  }
  // The list of voids follows it from there.
  const voiding = useChange("Asking for the void", makeVoid, onDone);

  return (
    <Stack fz="sm" style={{ overflowWrap: "anywhere" }}>
      <Text fw={600}>This would void {describeCounts(counted)}.</Text>
      <Facts
        facts={[
          ["From", formatDateTime(counted.from)],
          ["Until", formatDateTime(counted.to)],
          ["Which", describeNarrowing(counted)],
          ["Reason", counted.reason],
        ]}
      />
      {counted.skipped_rounds.length > 0 && <Text size="sm">{describeSkipped(counted)}</Text>}
      <Text size="sm">
        Each player's other scores count instead, and settled rounds get a new revision. It cannot
        be undone.
      </Text>
      <Refusal error={voiding.error} />
      <Group justify="flex-end" gap="xs">
        {/* The button that had the focus is gone. A stray Enter here only goes back. */}
        <Button variant="default" autoFocus onClick={onBack}>
          Back
        </Button>
        <Button
          color="red.9"
          loading={voiding.isPending}
          disabled={counted.scores === 0}
          onClick={voiding.start}
        >
          Void these scores
        </Button>
      </Group>
    </Stack>
  );
}

function Steps({ boardId, onDone }: { boardId: string; onDone: () => void }): ReactNode {
  const { laurel } = useSession();
  // One id for every attempt, so that trying again after an error voids once.
  const [id] = useState(() => randomId("console-"));
  const form = useForm({
    initialValues: EMPTY_DRAFT,
    validate: {
      to: endFault,
      where: whereFault,
      reason: isNotEmpty("Say why, for the audit trail"),
    },
  });

  const counting = useMutation({
    async mutationFn(plan: VoidPlan): Promise<Void> {
      const { repeated } = await laurel.moderation.void({ ...plan, dry_run: true });
      if (repeated) throw new Error("Your earlier attempt went through. Close this to see it.");
      const counted = await laurel.moderation.waitForVoid(id, { timeoutMs: COUNT_WITHIN_MS });
      if (counted.status === "failed") throw new Error("The scores could not be counted.");
      return counted;
    },
  });
  if (counting.isSuccess) {
    return (
      <Review
        counted={counting.data}
        plan={counting.variables}
        onBack={counting.reset}
        onDone={onDone}
      />
    );
  }

  const count = (draft: Draft): void => counting.mutate({ ...planOf(draft, boardId), id });
  const timeProps = { type: "datetime-local", step: 1, required: true };

  return (
    <form onSubmit={form.onSubmit(count)} autoComplete="off">
      <Stack>
        <Text size="sm">Takes the scores that finished between these times, in {TIME_ZONE}.</Text>
        <SimpleGrid cols={{ base: 1, xs: 2 }}>
          <TextInput label="From" data-autofocus {...timeProps} {...form.getInputProps("from")} />
          <TextInput label="Until" {...timeProps} {...form.getInputProps("to")} />
        </SimpleGrid>
        <Textarea
          label="Only with these attributes"
          description="One on each line. Leave it empty for all scores."
          placeholder="build=1.4.2"
          {...form.getInputProps("where")}
        />
        <Textarea
          label="Only these players"
          description="One id on each line. Leave it empty for everybody."
          {...form.getInputProps("players")}
        />
        <ReasonInput placeholder="Build 1.4.2 doubled scores" {...form.getInputProps("reason")} />
        <Refusal error={counting.error} />
        <Button type="submit" ml="auto" loading={counting.isPending}>
          Count them
        </Button>
      </Stack>
    </form>
  );
}

export function VoidButton({ boardId }: { boardId: string }): ReactNode {
  const [opened, dialog] = useDisclosure();

  return (
    <>
      <Button size="xs" variant="default" onClick={dialog.open}>
        Void scores
      </Button>
      <Modal title="Void scores" size="lg" opened={opened} onClose={dialog.close}>
        {opened && <Steps boardId={boardId} onDone={dialog.close} />}
      </Modal>
    </>
  );
}
