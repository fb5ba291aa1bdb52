import type { Round, Webhook } from "@laurel/client";
import { Anchor, Stack } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { Send } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { Empty } from "../display/empty.tsx";
import { Loaded } from "../display/loaded.tsx";
import { Panel } from "../display/panel.tsx";
import { useSession } from "../session/session.ts";
import { WebhookDeliveries } from "../webhooks/webhook-deliveries.tsx";

const MAX_WEBHOOKS = 20;

export function DeliveriesPanel({ round }: { round: Round }): ReactNode {
  const { laurel } = useSession();

  async function readListeners({ signal }: { signal: AbortSignal }): Promise<Webhook[]> {
    const listeners: Webhook[] = [];
    for await (const webhook of laurel.webhooks.list({ limit: 100, signal })) {
      if ((webhook.board_id ?? round.board_id) === round.board_id) listeners.push(webhook);
      if (listeners.length === MAX_WEBHOOKS) break;
    }
    return listeners;
  }

  return (
    <Loaded
      query={useQuery({
        queryKey: ["webhooks", "of board", round.board_id],
        queryFn: readListeners,
      })}
    >
      {(webhooks) => (
        <Stack>
          {webhooks.map((webhook) => (
            <WebhookDeliveries key={webhook.webhook_id} webhook={webhook} round={round} />
          ))}
          {webhooks.length === 0 && (
            <Panel title="Webhooks" flush>
              <Empty icon={Send} title="No webhook listens to this board">
                <Anchor component={Link} href="/webhooks" inherit>
                  Add one
                </Anchor>{" "}
                to hear when rounds settle.
              </Empty>
            </Panel>
          )}
        </Stack>
      )}
    </Loaded>
  );
}
