import type { Webhook } from "@laurel/client";
import { Anchor, Button, Group, Stack, Text } from "@mantine/core";
import { useQuery, useQueryClient } from "@tanstack/react-query";
import { Plus, Send } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Link } from "wouter";
import { Confirm } from "../display/confirm.tsx";
import type { Column } from "../display/data-table.tsx";
import { Empty } from "../display/empty.tsx";
import { NOTHING } from "../display/format.ts";
import { Loaded } from "../display/loaded.tsx";
import { PageHeading } from "../display/page-heading.tsx";
import { PagedTable } from "../display/paged-table.tsx";
import { Panel } from "../display/panel.tsx";
import { useSession } from "../session/session.ts";
import { useSearchParameter } from "../shell/use-search-parameter.ts";
import { eventsOf } from "./events.ts";
import { WebhookDeliveries } from "./webhook-deliveries.tsx";
import { WebhookDialog } from "./webhook-dialog.tsx";

type Dialog = { kind: "save"; webhook?: Webhook } | { kind: "delete"; webhook: Webhook };

function ChosenDeliveries({ webhookId }: { webhookId: string }): ReactNode {
  const { laurel } = useSession();
  const query = useQuery({
    queryKey: ["webhooks", "one", webhookId],
    queryFn: ({ signal }) => laurel.webhooks.get(webhookId, { signal }),
  });

  return <Loaded query={query}>{(webhook) => <WebhookDeliveries webhook={webhook} />}</Loaded>;
}

const MAX_COUNTED = 100;

/** How many deliveries have not succeeded yet, as a way to them. */
function Pending({ webhookId }: { webhookId: string }): ReactNode {
  const { laurel } = useSession();
  const { data, error } = useQuery({
    queryKey: ["deliveries", webhookId, "count"],
    queryFn: async ({ signal }) =>
      laurel.webhooks.deliveries(webhookId, { status: "pending", limit: MAX_COUNTED, signal }),
    refetchInterval: 10_000,
  });
  if (!data || error) return NOTHING;
  if (data.items.length === 0) return "None";

  const search = new URLSearchParams({ id: webhookId, deliveries: "pending" });
  return (
    <Anchor component={Link} href={`/webhooks?${search}`} inherit fw={650} c="var(--fall)">
      {data.items.length}
      {data.next_cursor && "+"} pending
    </Anchor>
  );
}

function Actions(props: { webhook: Webhook; onOpen: (dialog: Dialog) => void }): ReactNode {
  const { webhook, onOpen } = props;
  const button = (label: string, kind: Dialog["kind"]): ReactNode => (
    <Button
      size="compact-xs"
      variant="default"
      aria-label={`${label} ${webhook.webhook_id}`}
      onClick={() => onOpen({ kind, webhook })}
    >
      {label}
    </Button>
  );

  return (
    <Group gap={6} justify="flex-end" wrap="nowrap">
      {button("Edit", "save")}
      {button("Delete", "delete")}
    </Group>
  );
}

export function WebhooksPage(): ReactNode {
  const { laurel } = useSession();
  const cache = useQueryClient();
  const [chosenId, choose] = useSearchParameter("id");
  const [dialog, setDialog] = useState<Dialog>();
  const close = (): void => setDialog(undefined);

  async function remove({ webhook_id }: Webhook): Promise<void> {
    await laurel.webhooks.delete(webhook_id);
    if (chosenId === webhook_id) choose("");
    await cache.invalidateQueries({ queryKey: ["webhooks", "list"] });
  }

  const columns: Column<Webhook>[] = [
    {
      heading: "Webhook",
      kind: "prose",
      cell: ({ webhook_id }) => (
        <Anchor component="button" inherit fw={550} ta="left" onClick={() => choose(webhook_id)}>
          {webhook_id}
        </Anchor>
      ),
    },
    { heading: "URL", kind: "prose", secondary: true, cell: ({ url }) => url },
    {
      heading: "Board",
      kind: "prose",
      secondary: true,
      cell: ({ board_id }) => board_id ?? "Every board",
    },
    { heading: "Pending", cell: ({ webhook_id }) => <Pending webhookId={webhook_id} /> },
    {
      heading: "Events",
      secondary: true,
      cell: (webhook) => eventsOf(webhook).map((event) => <div key={event}>{event}</div>),
    },
    {
      heading: "Action",
      kind: "action",
      cell: (webhook) => <Actions webhook={webhook} onOpen={setDialog} />,
    },
  ];

  const add = (
    <Button leftSection={<Plus size={16} />} onClick={() => setDialog({ kind: "save" })}>
      Add a webhook
    </Button>
  );

  return (
    <Stack gap="lg">
      <PageHeading
        title="Webhooks"
        description="Signed requests that tell your servers when a round's results are final."
        actions={add}
      />
      <Panel title="Receivers" description="Pick one to see what it was sent." flush>
        <PagedTable
          label="Webhooks"
          queryKey={["webhooks", "list"]}
          read={(page) => laurel.webhooks.list(page)}
          columns={columns}
          keyOf={({ webhook_id }) => webhook_id}
          empty={<Empty icon={Send} title="No webhooks yet" />}
        />
      </Panel>
      {chosenId && <ChosenDeliveries key={chosenId} webhookId={chosenId} />}

      {dialog?.kind === "save" && <WebhookDialog webhook={dialog.webhook} onClose={close} />}
      {dialog?.kind === "delete" && (
        <Confirm
          title="Delete this webhook?"
          confirmLabel="Delete webhook"
          danger
          action={() => remove(dialog.webhook)}
          opened
          onClose={close}
        >
          <Text size="sm">
            <b>{dialog.webhook.webhook_id}</b> will hear of no more rounds, and its pending
            deliveries will never be sent.
          </Text>
        </Confirm>
      )}
    </Stack>
  );
}
