import type { Delivery, Round, Webhook } from "@laurel/client";
import { Badge, Button, Text } from "@mantine/core";
import { useMutation, useQueryClient } from "@tanstack/react-query";
import { Send } from "lucide-react";
import type { ReactNode } from "react";
import type { Column } from "../display/data-table.tsx";
import { Empty } from "../display/empty.tsx";
import { formatZonedTime, NOTHING } from "../display/format.ts";
import { PagedTable } from "../display/paged-table.tsx";
import { Panel } from "../display/panel.tsx";
import { Problem } from "../display/problem.tsx";
import { REFRESH_MS } from "../rounds/queries.ts";
import { RoundLink } from "../rounds/round-link.tsx";
import { useSession } from "../session/session.ts";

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
  const cache = useQueryClient();
  const { board_id, round_id } = round ?? {};
  const queryKey = ["deliveries", webhook.webhook_id, board_id, round_id];

  const retry = useMutation({
    mutationFn: (deliveryId: string) => laurel.webhooks.retry(webhook.webhook_id, deliveryId),
    onSuccess: () => cache.invalidateQueries({ queryKey }),
  });

  const columns: Column<Delivery>[] = [
    ...(round ? [] : [ROUND_COLUMN]),
    { heading: "Revision", cell: ({ revision }) => <b>{revision}</b> },
    { heading: "Event", secondary: true, cell: ({ event }) => event },
    { heading: "Status", cell: (delivery) => <Outcome {...delivery} /> },
    { heading: "Attempts", secondary: true, cell: ({ attempts }) => attempts },
    {
      heading: "Last answer",
      kind: "prose",
      cell: (delivery) => delivery.last_error ?? delivery.last_status ?? NOTHING,
    },
    {
      heading: "Action",
      kind: "number",
      cell: ({ delivery_id }) => (
        <Button size="compact-xs" variant="default" onClick={() => retry.mutate(delivery_id)}>
          Resend
        </Button>
      ),
    },
  ];

  return (
    <Panel
      title={`Webhook ${webhook.webhook_id}`}
      description={<span className="untrusted">{webhook.url}</span>}
      flush
    >
      <Problem error={retry.error} />
      <PagedTable
        label={`Deliveries to ${webhook.webhook_id}`}
        queryKey={queryKey}
        read={(page) =>
          laurel.webhooks.deliveries(webhook.webhook_id, { ...page, board_id, round_id })
        }
        refreshMs={REFRESH_MS}
        columns={columns}
        keyOf={({ delivery_id }) => delivery_id}
        empty={
          <Empty
            icon={Send}
            title={round ? "Nothing was sent for this round" : "Nothing was sent yet"}
          />
        }
      />
    </Panel>
  );
}
