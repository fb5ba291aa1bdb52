import { AppShell, Burger, Button, Container, Group } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { Notifications } from "@mantine/notifications";
import { type MouseEvent, type ReactNode, useLayoutEffect, useRef } from "react";
import { Link, useLocation } from "wouter";
import { Brand } from "./brand.tsx";
import { Navigation } from "./navigation.tsx";
import { SchemeSwitch } from "./scheme-switch.tsx";

export function Shell({ children }: { children: ReactNode }): ReactNode {
  const [menuOpen, menu] = useDisclosure();
  const main = useRef<HTMLElement>(null);
  const [path] = useLocation();

  useLayoutEffect(() => {
    scrollTo(0, 0);
  }, [path]);

  function skipToContent(event: MouseEvent): void {
    event.preventDefault();
    main.current?.focus();
  }

  function afterNavigating(): void {
    menu.close();
    main.current?.focus({ preventScroll: true });
  }

  return (
    <AppShell
      header={{ height: 56 }}
      navbar={{ width: 216, breakpoint: "sm", collapsed: { mobile: !menuOpen } }}
      className="shell"
    >
      <Button component="a" href="#content" className="skip-link" onClick={skipToContent}>
        Skip to content
      </Button>

      <AppShell.Header>
        <Group h="100%" px="md" gap="sm">
          <Burger
            size="sm"
            hiddenFrom="sm"
            aria-label="Menu"
            aria-expanded={menuOpen}
            opened={menuOpen}
            onClick={menu.toggle}
          />
          <Link href="/" className="home-link">
            <Brand />
          </Link>
          <SchemeSwitch />
        </Group>
      </AppShell.Header>

      <AppShell.Navbar p="sm" aria-label="Main" data-open={menuOpen || undefined}>
        <Navigation onNavigate={afterNavigating} />
      </AppShell.Navbar>

      <AppShell.Main id="content" ref={main} tabIndex={-1}>
        <Container size={1240} px={{ base: "sm", sm: "xl" }} py="lg">
          {children}
        </Container>
      </AppShell.Main>
      <Notifications autoClose={8000} />
    </AppShell>
  );
}
