import { Box, NavLink, Stack, Text } from "@mantine/core";
import { Activity, BookOpen, Eraser, LogOut, Send, Trophy, Users } from "lucide-react";
import type { ReactNode } from "react";
import { Link, useLocation } from "wouter";
import { useSession } from "../session/session.ts";

const SECTIONS = [
  { label: "Boards", icon: Trophy, href: "/", paths: /^\/($|boards|new-board)/, admin: false },
  { label: "Players", icon: Users, href: "/players", paths: /^\/players/, admin: true },
  { label: "Webhooks", icon: Send, href: "/webhooks", paths: /^\/webhooks/, admin: true },
  { label: "Health", icon: Activity, href: "/health", paths: /^\/health/, admin: true },
  { label: "Erasure", icon: Eraser, href: "/erasure", paths: /^\/erasure/, admin: true },
];

export function Navigation({ onNavigate }: { onNavigate: () => void }): ReactNode {
  const { isAdmin, signOut } = useSession();
  const [path] = useLocation();

  return (
    <Stack gap={2} h="100%">
      {SECTIONS.filter(({ admin }) => isAdmin || !admin).map(
        ({ label, icon: Icon, href, paths }) => (
          <NavLink
            key={href}
            component={Link}
            className="nav-link"
            href={href}
            label={label}
            leftSection={<Icon size={17} />}
            aria-current={paths.test(path) ? "page" : undefined}
            onClick={onNavigate}
          />
        ),
      )}

      <Box flex={1} />
      <Text size="xs" c="dimmed" px="sm" pb={4}>
        {isAdmin ? "Signed in as an admin" : "Signed in to read only"}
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
