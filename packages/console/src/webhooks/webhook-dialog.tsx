import { type Webhook } from "@laurel/client";
import { Button, Checkbox, CopyButton, Group, Select, Stack, TextInput } from "@mantine/core";
import { useInputState } from "@mantine/hooks";
import { useQueryClient } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { useBoards } from "../boards/queries.ts";
import { Confirm } from "../display/confirm.tsx";
import { refuseTaken } from "../session/refuse-taken.ts";
import { useSession } from "../session/session.ts";
import { EVENT_LABELS, eventsOf, type EventName } from "./events.ts";

const SECRET_BYTES = 32;
const MAX_LISTED_BOARDS = 50;

function newSecret(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(SECRET_BYTES));
  return `whsec_${btoa(String.fromCharCode(...bytes))}`;
}

function SecretField(props: { value: string; onChange: (secret: string) => void }): ReactNode {
  return (
    <Stack gap={6}>
      <TextInput
        label="Signing secret"
        description="Give it to the receiver before you save. Laurel never shows it again, and needs it with every change."
        required
        autoComplete="off"
        spellCheck={false}
        value={props.value}
        onChange={(event) => props.onChange(event.currentTarget.value)}
      />
      <Group gap="xs">
        <Button size="xs" variant="default" onClick={() => props.onChange(newSecret())}>
          Make a new secret
        </Button>
        <CopyButton value={props.value}>
          {({ copied, copy }) => (
            <Button size="xs" variant="default" disabled={!props.value} onClick={copy}>
              {copied ? "Copied" : "Copy"}
            </Button>
          )}
        </CopyButton>
      </Group>
    </Stack>
  );
}

interface WebhookDialogProps {
  /** The one to change. With none, the dialog adds one. */
  webhook: Webhook | undefined;
  onClose: () => void;
}

/** Mount it to open it, so that no secret stays behind in the page. */
export function WebhookDialog({ webhook, onClose }: WebhookDialogProps): ReactNode {
  const { laurel, spansBoards } = useSession();
  const cache = useQueryClient();
  const boardIds = useBoards().data?.map(({ board_id }) => board_id) ?? [];

  const [id, setId] = useInputState(webhook?.webhook_id ?? "");
  const [url, setUrl] = useInputState(webhook?.url ?? "");
  const [boardId, setBoardId] = useState(webhook?.board_id ?? null);
  const [events, setEvents] = useState(eventsOf(webhook));
  const [secret, setSecret] = useState(() => (webhook ? "" : newSecret()));

  async function save(): Promise<void> {
    if (!webhook) {
      const message = `There is a webhook "${id.trim()}" already. Edit it, or choose another id.`;
      await refuseTaken(laurel.webhooks.get(id.trim()), message);
    }

    const plan = { url: url.trim(), secret: secret.trim(), board_id: boardId, events };
    await laurel.webhooks.put(id.trim(), plan);
    await cache.invalidateQueries({ queryKey: ["webhooks"] });
  }

  return (
    <Confirm
      title={webhook ? "Edit webhook" : "Add a webhook"}
      confirmLabel="Save webhook"
      ready={events.length > 0}
      action={save}
      opened
      onClose={onClose}
    >
      <TextInput
        label="Id"
        placeholder="payouts"
        required
        readOnly={Boolean(webhook)}
        data-autofocus={!webhook || undefined}
        autoComplete="off"
        value={id}
        onChange={setId}
      />
      <TextInput
        label="URL"
        type="url"
        placeholder="https://game.example.com/laurel"
        required
        data-autofocus
        autoComplete="off"
        value={url}
        onChange={setUrl}
      />
      <Select
        label="Board"
        placeholder={spansBoards ? "Every board" : "Choose a board"}
        required={!spansBoards}
        searchable
        clearable
        clearButtonProps={{ "aria-label": "Listen to every board" }}
        limit={MAX_LISTED_BOARDS}
        data={[...new Set(boardId ? [...boardIds, boardId] : boardIds)]}
        value={boardId}
        onChange={setBoardId}
      />
      <Checkbox.Group
        label="Send when"
        error={events.length === 0 && "Choose at least one."}
        value={events}
        onChange={(chosen) => setEvents(chosen as EventName[])}
      >
        <Stack gap={6} my={6}>
          {Object.entries(EVENT_LABELS).map(([event, label]) => (
            <Checkbox key={event} value={event} label={`${label} (${event})`} />
          ))}
        </Stack>
      </Checkbox.Group>
      <SecretField value={secret} onChange={setSecret} />
    </Confirm>
  );
}
