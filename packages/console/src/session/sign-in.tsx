import { Button, Center, Code, PasswordInput, Stack, Text, Title } from "@mantine/core";
import { useDocumentTitle } from "@mantine/hooks";
import { type FormEvent, type ReactNode, useState, useTransition } from "react";
import { Problem } from "../display/problem.tsx";
import { Brand } from "../shell/brand.tsx";

interface SignInProps {
  error: Error | null;
  onSubmit: (key: string) => Promise<void>;
}

export function SignIn({ error, onSubmit }: SignInProps): ReactNode {
  const [key, setKey] = useState("");
  const [checking, startChecking] = useTransition();
  useDocumentTitle("Sign in · Laurel");

  function submit(event: FormEvent): void {
    event.preventDefault();
    startChecking(() => onSubmit(key.trim()));
  }

  return (
    <Center component="main" mih="100dvh" p="md">
      <Stack component="form" className="panel" w={400} p="xl" gap="lg" onSubmit={submit}>
        <Brand />
        <div>
          <Title order={1}>Sign in</Title>
          <Text size="sm" c="dimmed" mt={4}>
            The key's role decides what you can see and change.
          </Text>
        </div>
        <PasswordInput
          label="API key"
          description="It is kept in this tab until you close it or sign out."
          autoComplete="current-password"
          required
          withAsterisk={false}
          value={key}
          onChange={(event) => setKey(event.currentTarget.value)}
        />
        <Problem error={error} />
        <Button type="submit" loading={checking}>
          Sign in
        </Button>
        <Text size="xs" c="dimmed">
          On your own machine, <Code>npm start</Code> prints a link that signs you in.
        </Text>
      </Stack>
    </Center>
  );
}
