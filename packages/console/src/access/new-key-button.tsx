import type { NewKey, Role } from "@laurel/client";
import { Button, NativeSelect, TextInput } from "@mantine/core";
import { useDisclosure, useInputState } from "@mantine/hooks";
import { Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Confirm } from "../display/confirm.tsx";
import { TIME_ZONE } from "../display/format.ts";
import { useSession } from "../session/session.ts";
import { ROLES } from "./roles.ts";

const ROLE_CHOICES = Object.entries(ROLES).map(([value, { label }]) => ({ value, label }));

export function NewKeyButton({ onMade }: { onMade: (key: NewKey) => void }): ReactNode {
  const { laurel } = useSession();
  const [opened, dialog] = useDisclosure();
  const [name, setName] = useInputState("");
  const [role, setRole] = useState<Role>("read");
  const [boards, setBoards] = useInputState("");
  const [expiry, setExpiry] = useInputState("");

  function open(): void {
    for (const set of [setName, setBoards, setExpiry]) set("");
    setRole("read");
    dialog.open();
  }

  async function make(): Promise<void> {
    const key = await laurel.keys.create({
      name,
      role,
      boards: boards.trim() ? boards.split(/[\s,]+/).filter(Boolean) : null,
      expires_at: expiry ? new Date(expiry) : null,
    });
    onMade(key);
  }

  return (
    <>
      <Button leftSection={<Plus size={16} />} onClick={open}>
        New key
      </Button>
      <Confirm
        title="Make a key"
        confirmLabel="Make key"
        ready={name.trim() !== ""}
        action={make}
        opened={opened}
        onClose={dialog.close}
      >
        <TextInput
          label="Name"
          description="Who or what will use it. The audit log shows this."
          required
          maxLength={100}
          data-autofocus
          autoComplete="off"
          value={name}
          onChange={setName}
        />
        <NativeSelect
          label="Role"
          description={ROLES[role].may}
          data={ROLE_CHOICES}
          value={role}
          onChange={(event) => setRole(event.currentTarget.value as Role)}
        />
        <TextInput
          label="Boards"
          description="Ids, or a prefix and *, with commas between. Empty for all boards."
          placeholder="game-a.*"
          autoComplete="off"
          value={boards}
          onChange={setBoards}
        />
        <TextInput
          type="datetime-local"
          label={`Expires (${TIME_ZONE})`}
          description="Empty for a key that works until it is revoked."
          max="9999-01-01T00:00"
          value={expiry}
          onChange={setExpiry}
        />
      </Confirm>
    </>
  );
}
