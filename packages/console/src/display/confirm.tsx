import { Button, Group, Modal, Stack } from "@mantine/core";
import type { FormEvent, ReactNode } from "react";
import { Refusal } from "./problem.tsx";
import { type Action, useChange } from "./use-change.ts";

interface ConfirmProps {
  title: string;
  /** The verb on the button. */
  confirmLabel: string;
  danger?: boolean;
  /** False while the dialog's own fields are incomplete. */
  ready?: boolean;
  action: Action;
  opened: boolean;
  onClose: () => void;
  children: ReactNode;
}

function ConfirmForm(props: ConfirmProps): ReactNode {
  const { confirmLabel, danger, ready = true, action, onClose, children } = props;
  const change = useChange(confirmLabel, action, onClose);

  function submit(event: FormEvent): void {
    event.preventDefault();
    // React would pass the event on to a form that holds the dialog's button.
    event.stopPropagation();
    change.start();
  }

  return (
    <Stack component="form" onSubmit={submit} fz="sm" style={{ overflowWrap: "anywhere" }}>
      {children}
      <Refusal error={change.error} />
      <Group justify="flex-end" gap="xs">
        <Button variant="default" onClick={onClose}>
          {change.isPending ? "Carry on meanwhile" : "Cancel"}
        </Button>
        <Button
          type="submit"
          color={danger ? "red.9" : undefined}
          disabled={!ready}
          loading={change.isPending}
        >
          {confirmLabel}
        </Button>
      </Group>
    </Stack>
  );
}

/** Asks before a change, makes it, and stays open with the reason if it is refused. */
export function Confirm(props: ConfirmProps): ReactNode {
  const { title, opened, onClose } = props;

  return (
    <Modal title={title} opened={opened} onClose={onClose}>
      {opened && <ConfirmForm {...props} />}
    </Modal>
  );
}
