import { Button, Checkbox, Text, TextInput } from "@mantine/core";
import { useForm } from "@mantine/form";
import { useDisclosure } from "@mantine/hooks";
import { useQuery, useQueryClient } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Confirm } from "../display/confirm.tsx";
import { TIME_ZONE } from "../display/format.ts";
import { useWho } from "../players/who.tsx";
import { useSession } from "../session/session.ts";
import { findBan, describeReach } from "./bans.ts";
import { ReasonInput } from "./reason-input.tsx";
import { untilVisible } from "./until-visible.ts";

const NO_TERMS = { typedId: "", reason: "", since: "", expiry: "", isEverywhere: false };

/** Bans the given player or, with none given, asks whom. */
export function BanButton({ boardId, userId }: { boardId: string; userId?: string }): ReactNode {
  const { laurel, spansBoards } = useSession();
  const cache = useQueryClient();
  const [opened, dialog] = useDisclosure();
  const form = useForm({ initialValues: NO_TERMS });
  const { typedId, reason, since, expiry, isEverywhere } = form.values;
  const who = useWho(opened ? (userId ?? typedId) : "", { boardId, isExact: userId !== undefined });
  const scope = isEverywhere ? "*" : boardId;

  const { data: earlier } = useQuery({
    queryKey: ["bans", scope, "of", who.userId],
    queryFn: () => findBan(laurel, scope, who.userId),
    enabled: who.isSettled,
    gcTime: 0,
  });

  function open(): void {
    form.reset();
    dialog.open();
  }

  async function ban(): Promise<void> {
    const bannedAt = async (): Promise<string | undefined> =>
      (await findBan(laurel, scope, who.userId))?.banned_at;

    await laurel.moderation.ban(scope, who.userId, {
      reason: reason.trim() || undefined,
      since: since ? new Date(since) : undefined,
      expires_at: expiry ? new Date(expiry) : undefined,
    });
    await untilVisible(async () => ![undefined, earlier?.banned_at].includes(await bannedAt()));
    void cache.invalidateQueries({ queryKey: ["bans"] });
  }

  return (
    <>
      <Button size="xs" variant="default" onClick={open}>
        {userId ? "Ban" : "Ban a player"}
      </Button>
      <Confirm
        title="Ban a player"
        confirmLabel="Ban player"
        danger
        ready={who.isSettled}
        action={ban}
        opened={opened}
        onClose={dialog.close}
      >
        <Text size="sm">
          They will hold no rank in any unsettled or future round of{" "}
          {isEverywhere ? (
            <b>any board</b>
          ) : (
            <>
              <b>{boardId}</b> or its seasons
            </>
          )}
          .{" "}
          {since
            ? "Settled rounds since then get a new revision, unless archived."
            : "Settled rounds stay as they are."}
        </Text>
        <TextInput
          label="Player id"
          required
          readOnly={Boolean(userId)}
          data-autofocus={!userId || undefined}
          autoComplete="off"
          {...form.getInputProps("typedId")}
          value={userId ?? typedId}
        />
        {who.card}
        {earlier && (
          <Text size="sm" fw={600}>
            They are banned already, {describeReach(earlier)}. This sets a new expiry.
            {earlier.reason && ` The reason stays "${earlier.reason}", unless you give another.`}
          </Text>
        )}
        <ReasonInput data-autofocus {...form.getInputProps("reason")} />
        <TextInput
          label="Reach back to"
          description={`Also the settled rounds that ended after this, in ${TIME_ZONE}. Optional.`}
          type="datetime-local"
          {...form.getInputProps("since")}
        />
        <TextInput
          label="Expires"
          description={`In ${TIME_ZONE}. With none, it lasts until it is lifted.`}
          type="datetime-local"
          {...form.getInputProps("expiry")}
        />
        {spansBoards && (
          <Checkbox
            label="On all boards"
            {...form.getInputProps("isEverywhere", { type: "checkbox" })}
          />
        )}
      </Confirm>
    </>
  );
}
