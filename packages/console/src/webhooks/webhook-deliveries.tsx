import type { Delivery, Round, Webhook } from "@laurel/client";
import { Badge, Button, Switch, Text } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { useQueryClient } from "@tanstack/react-query";
import { Send } from "lucide-react";
import type { ReactNode } from "react";
import { Confirm } from "../display/confirm.tsx";
import type { Column } from "../display/data-table.tsx";
import { Empty } from "../display/empty.tsx";
import { formatZonedTime, NOTHING } from "../display/format.ts";
import { PagedTable } from "../display/paged-table.tsx";
import { Panel } from "../display/panel.tsx";
import { REFRESH_MS } from "../rounds/queries.ts";
import { RoundLink } from "../rounds/round-link.tsx";
import { useSession } from "../session/session.ts";
import { useSearchChoice } from "../shell/use-search-parameter.ts";

function Outcome({ status, delivered_at, next_attempt_at }: Delivery): ReactNode {
  const isDelivered = status === "delivered";
  const time = isDelivered ? delivered_at : next_attempt_at;

  return (
    <>
      <Badge color={isDelivered ? "laurel" : "orange"} miw="max-content">
        {isDelivered ? "Delivered" : "Pending"}
      </Badge>
      <Text size="xs" c="dimmed" style={{ whiteSpace: "normal" }}>
        {time && `${isDelivered ? "At" : "Next try"} ${formatZonedTime(time)}`}
      </Text>
    </>
  );
}

function ResendButton(props: { webhookId: string; delivery: Delivery }): ReactNode {
  const { webhookId, delivery } = props;
  const { laurel } = useSession();
  const cache = useQueryClient();
  const [opened, dialog] = useDisclosure();

  async function resend(): Promise<void> {
    await laurel.webhooks.retry(webhookId, delivery.delivery_id);
    void cache.invalidateQueries({ queryKey: ["deliveries", webhookId] });
  }

  return (
    <>
      <Button size="compact-xs" variant="default" onClick={dialog.open}>
        Resend
      </Button>
      <Confirm
        title="Send this again?"
        confirmLabel="Send now"
        action={resend}
        opened={opened}
        onClose={dialog.close}
      >
        <Text size="sm">
          <b>{webhookId}</b> will be told of revision {delivery.revision} of round{" "}
          <b>{delivery.round_id}</b>, under the same delivery id as before.
        </Text>
      </Confirm>
    </>
  );
}

const ROUND_COLUMN: Column<Delivery> = {
  heading: "Round",
  cell: (delivery) => (
    <>
      <RoundLink to={delivery} />
      <Text size="xs" c="dimmed" className="untrusted" w={0} miw="100%" title={delivery.board_id}>
        {delivery.board_id}
      </Text>
    </>
  ),
};

/** What a webhook was sent: of one round, or of all. */
export function WebhookDeliveries({
  webhook,
  round,
}: {
  webhook: Webhook;
  round?: Round;
}): ReactNode {
  const { laurel } = useSession();
  const { board_id, round_id } = round ?? {};
  const [chosen, choose] = useSearchChoice("deliveries", ["all", "pending"]);
  const status = round || chosen === "all" ? undefined : chosen;

  const filter = !round && (
    <Switch
      label="Only pending"
      checked={status !== undefined}
      onChange={({ currentTarget }) => choose(currentTarget.checked ? "pending" : "all")}
    />
  );
  const whenEmpty = round ? "Nothing was sent for this round" : "Nothing was sent yet";

  const columns: Column<Delivery>[] = [
    ...(round ? [] : [ROUND_COLUMN]),
    { heading: "Revision", cell: ({ revision }) => <b>{revision}</b> },
    { heading: "Event", secondary: true, cell: ({ event }) => event },
    { heading: "Status", cell: (delivery) => <Outcome {...delivery} /> },
    { heading: "Attempts", secondary: true, cell: ({ attempts }) => attempts },
    {
      heading: "Last answer",
      secondary: !round,
      kind: "prose",
      cell: (delivery) => delivery.last_error ?? delivery.last_status ?? NOTHING,
    },
    {
      heading: "Action",
      kind: "action",
      cell: (delivery) => <ResendButton webhookId={webhook.webhook_id} delivery={delivery} />,
    },
  ];

  return (
    <Panel
      title={`Webhook ${webhook.webhook_id}`}
      description={<span className="untrusted">{webhook.url}</span>}
      actions={filter}
      flush
    >
      <PagedTable
        label={`Deliveries to ${webhook.webhook_id}`}
        queryKey={["deliveries", webhook.webhook_id, board_id, round_id, status]}
        read={(page) =>
          laurel.webhooks.deliveries(webhook.webhook_id, { ...page, board_id, round_id, status })
        }
        refreshMs={REFRESH_MS}
        columns={columns}
        keyOf={({ delivery_id }) => delivery_id}
        empty={<Empty icon={Send} title={status ? "No delivery is pending" : whenEmpty} />}
      />
    </Panel>
  );
}
