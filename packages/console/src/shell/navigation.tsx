import { Box, NavLink, Stack, Text } from "@mantine/core";
import { BookOpen, LogOut } from "lucide-react";
import type { ReactNode } from "react";
import { Link, useLocation } from "wouter";
import { ROLES } from "../access/roles.ts";
import { useSession } from "../session/session.ts";
import { isOpenTo, sectionAt, SECTIONS } from "./sections.ts";

export function Navigation({ onNavigate }: { onNavigate: () => void }): ReactNode {
  const { key, signOut, ...rights } = useSession();
  const [path] = useLocation();

  return (
    <Stack gap={2} h="100%">
      {SECTIONS.filter((section) => isOpenTo(rights, section)).map(
        ({ label, icon: Icon, href }) => (
          <NavLink
            key={href}
            component={Link}
            className="nav-link"
            href={href}
            label={label}
            leftSection={<Icon size={17} />}
            aria-current={sectionAt(path)?.href === href ? "page" : undefined}
            onClick={onNavigate}
          />
        ),
      )}

      <Box flex={1} />
      <Text size="xs" c="dimmed" px="sm" pb={4} lineClamp={5} style={{ overflowWrap: "anywhere" }}>
        Signed in {ROLES[key.role].signedIn}
        {key.boards && `, on ${key.boards.join(", ")}`}
        <br />
        <bdi>{key.name}</bdi>
      </Text>
      <NavLink
        className="nav-link"
        href="/docs"
        target="_blank"
        label="API reference"
        leftSection={<BookOpen size={17} />}
      />
      <NavLink
        component="button"
        className="nav-link"
        label="Sign out"
        leftSection={<LogOut size={17} />}
        onClick={signOut}
      />
    </Stack>
  );
}
