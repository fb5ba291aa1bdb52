import type { Erasure } from "@laurel/client";
import { Badge, Button, Group, List, SimpleGrid, Stack, Text, TextInput } from "@mantine/core";
import { useDisclosure, useInputState } from "@mantine/hooks";
import { useQuery } from "@tanstack/react-query";
import { Eraser } from "lucide-react";
import type { FormEvent, ReactNode } from "react";
import { useSearchParams } from "wouter";
import { Confirm } from "../display/confirm.tsx";
import type { Column } from "../display/data-table.tsx";
import { Empty } from "../display/empty.tsx";
import { Facts } from "../display/facts.tsx";
import { formatDateTime, formatNumber } from "../display/format.ts";
import { Loaded } from "../display/loaded.tsx";
import { PageHeading } from "../display/page-heading.tsx";
import { PagedTable } from "../display/paged-table.tsx";
import { Panel } from "../display/panel.tsx";
import { useWho } from "../players/who.tsx";
import { useSession } from "../session/session.ts";

const REFRESH_MS = 1000;

function RequestPanel({ onRequested }: { onRequested: (erasureId: string) => void }): ReactNode {
  const { laurel } = useSession();
  const [opened, dialog] = useDisclosure();
  const [typedId, setTypedId] = useInputState("");
  const [repeatedId, setRepeatedId] = useInputState("");
  const { userId, isSettled, card } = useWho(opened ? typedId : "");

  function ask(event: FormEvent): void {
    event.preventDefault();
    setRepeatedId("");
    dialog.open();
  }

  async function erase(): Promise<string> {
    const { erasure_id } = await laurel.moderation.erase(userId);
    setTypedId("");
    onRequested(erasure_id);
    return `Requested, under the id ${erasure_id}.`;
  }

  return (
    <Panel title="Erase a player">
      <Group component="form" gap="xs" align="flex-end" onSubmit={ask}>
        <TextInput
          flex={1}
          label="Player id"
          required
          autoComplete="off"
          value={typedId}
          onChange={setTypedId}
        />
        <Button type="submit" color="red.9">
          Erase
        </Button>
      </Group>
      <List size="sm" c="dimmed" mt="md" spacing={4}>
        <List.Item>
          Their profile, attributes, history and unsettled scores go, on every board.
        </List.Item>
        <List.Item>
          In settled rounds a pseudonym keeps their place, so no rank or reward moves.
        </List.Item>
        <List.Item>Kafka keeps its records for as long as its retention says.</List.Item>
      </List>

      <Confirm
        title="Erase this player?"
        confirmLabel="Erase for good"
        danger
        ready={isSettled && repeatedId.trim() === userId.trim()}
        action={erase}
        opened={opened}
        onClose={dialog.close}
      >
        <Text size="sm">
          <b>
            <bdi>{userId}</bdi>
          </b>{" "}
          will be erased from every board. This cannot be undone.
        </Text>
        {card}
        <TextInput
          label="Type the player's id to confirm"
          data-autofocus
          autoComplete="off"
          value={repeatedId}
          onChange={setRepeatedId}
        />
      </Confirm>
    </Panel>
  );
}

function Status({ status }: Erasure): ReactNode {
  const isDone = status === "done";
  return (
    <Badge color={isDone ? undefined : "orange"} miw="max-content">
      {isDone ? "Done" : "In progress"}
    </Badge>
  );
}

function factsOf(erasure: Erasure): [string, ReactNode][] {
  return [
    [
      "Status",
      <span role="status">
        <Status {...erasure} />
      </span>,
    ],
    ["Requested", formatDateTime(erasure.requested_at)],
    ["Finished", formatDateTime(erasure.done_at)],
    ["Rounds", formatNumber(erasure.rounds)],
  ];
}

function Progress({ erasureId }: { erasureId: string }): ReactNode {
  const { laurel } = useSession();
  const query = useQuery({
    queryKey: ["erasure", erasureId],
    queryFn: ({ signal }) => laurel.moderation.erasure(erasureId, { signal }),
    refetchInterval: ({ state }) => (state.data?.status === "done" ? false : REFRESH_MS),
  });

  return <Loaded query={query}>{(erasure) => <Facts facts={factsOf(erasure)} />}</Loaded>;
}

function ProgressPanel(props: { erasureId: string; onChoose: (id: string) => void }): ReactNode {
  const [typed, setTyped] = useInputState(props.erasureId);

  function check(event: FormEvent): void {
    event.preventDefault();
    props.onChoose(typed.trim());
  }

  return (
    <Panel title="Progress">
      <Group component="form" gap="xs" align="flex-end" mb="md" onSubmit={check}>
        <TextInput
          flex={1}
          label="Erasure id"
          required
          autoComplete="off"
          value={typed}
          onChange={setTyped}
        />
        <Button type="submit" variant="default">
          Check
        </Button>
      </Group>
      {props.erasureId ? (
        <Progress erasureId={props.erasureId} />
      ) : (
        <Text size="sm" c="dimmed">
          Each request gets an id. Keep it with the player's ticket, to show later that it was done.
        </Text>
      )}
    </Panel>
  );
}

const COLUMNS: Column<Erasure>[] = [
  { heading: "Requested", kind: "prose", cell: ({ requested_at }) => formatDateTime(requested_at) },
  { heading: "Id", kind: "prose", cell: ({ erasure_id }) => erasure_id },
  { heading: "Status", cell: (erasure) => <Status {...erasure} /> },
  {
    heading: "Rounds",
    kind: "number",
    secondary: true,
    cell: ({ rounds }) => formatNumber(rounds),
  },
];

function RequestsPanel(): ReactNode {
  const { laurel } = useSession();

  return (
    <Panel
      title="Requests"
      description="Those that settlement has taken up. They name no player, since they outlast the erasure."
      flush
    >
      <PagedTable
        label="Erasures"
        queryKey={["erasures"]}
        read={(page) => laurel.moderation.erasures(page)}
        refreshMs={2 * REFRESH_MS}
        columns={COLUMNS}
        empty={<Empty icon={Eraser} title="No requests so far" />}
      />
    </Panel>
  );
}

export function ErasurePage(): ReactNode {
  const [search, setSearch] = useSearchParams();
  const erasureId = search.get("id") ?? "";
  const follow = (id: string): void => setSearch({ id });

  return (
    <Stack gap="lg">
      <PageHeading title="Erasure" description="For players who ask to be forgotten." />
      <SimpleGrid cols={{ base: 1, md: 2 }}>
        <RequestPanel onRequested={follow} />
        <ProgressPanel key={erasureId} erasureId={erasureId} onChoose={follow} />
      </SimpleGrid>
      <RequestsPanel />
    </Stack>
  );
}
