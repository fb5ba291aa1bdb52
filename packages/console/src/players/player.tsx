import type { Entry } from "@laurel/client";
import { Avatar, Box, Group, Text } from "@mantine/core";
import type { ReactNode } from "react";

type Named = Pick<Entry, "user_id" | "profile">;

const AVATAR_COLORS = ["laurel", "cyan", "indigo", "grape", "pink", "orange", "blue", "violet"];
const letters = new Intl.Segmenter();

export function nameOf({ user_id, profile }: Named): string {
  return profile?.nickname?.trim() || user_id;
}

/** A relative address would make the browser call Laurel itself, and other schemes are no images. */
function imageUrlOf({ profile }: Named): string | undefined {
  const url = URL.canParse(profile?.avatar ?? "") ? new URL(profile?.avatar ?? "") : undefined;
  return url?.protocol === "https:" || url?.protocol === "http:" ? url.href : undefined;
}

export function PlayerId({ userId }: { userId: string }): ReactNode {
  return (
    <Box component="span" className="untrusted" maw="clamp(7rem, 30cqi, 20rem)" title={userId}>
      {userId}
    </Box>
  );
}

/** The player chose all of this, so it is only ever text and an image. */
export function Player({ entry, compact }: { entry: Named; compact?: boolean }): ReactNode {
  const name = nameOf(entry);
  const level = entry.profile?.level;

  return (
    <Group gap={compact ? "xs" : "sm"} wrap="nowrap">
      <Avatar
        aria-hidden
        size={compact ? 24 : 34}
        src={imageUrlOf(entry)}
        alt=""
        imageProps={{ referrerPolicy: "no-referrer", loading: "lazy" }}
        name={entry.user_id}
        color="initials"
        allowedInitialsColors={AVATAR_COLORS}
      >
        {letters.segment(name).containing(0)?.segment.toUpperCase()}
      </Avatar>
      <Box miw={0}>
        <Text size="sm" fw={550} lh={1.3} className="untrusted" title={name}>
          {name}
        </Text>
        {!compact && (
          <Text size="xs" c="dimmed" lh={1.3} className="untrusted">
            {name !== entry.user_id && <bdi>{entry.user_id}</bdi>}
            {name !== entry.user_id && level != null && " · "}
            {level != null && `Level ${level}`}
          </Text>
        )}
      </Box>
    </Group>
  );
}
