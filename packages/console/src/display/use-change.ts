import { notifications } from "@mantine/notifications";
import { useMutation } from "@tanstack/react-query";
import { useEffect, useRef } from "react";

export interface Change {
  start: () => void;
  isPending: boolean;
  error: Error | null;
}

/** What an action gives, if anything, is told to the person once it is done. */
export type Action = () => Promise<string | void>;

async function followInNotice(title: string, running: ReturnType<Action>): Promise<void> {
  const id = notifications.show({
    title,
    message: "Not done yet",
    loading: true,
    autoClose: false,
  });
  const ending = await running.then(
    (outcome) => ({ message: outcome ?? "Done", autoClose: true }),
    (error: Error) => ({ title: `${title}: failed`, message: error.message, color: "red" }),
  );
  notifications.update({ id, loading: false, ...ending });
}

/** Makes a change from a dialog. If that is closed meanwhile, a notice tells how the change ends. */
export function useChange(title: string, action: Action, onDone: () => void): Change {
  const running = useRef<ReturnType<Action>>(undefined);
  const { mutate, isPending, error } = useMutation({
    mutationFn: () => (running.current = action()).finally(() => (running.current = undefined)),
  });

  useEffect(() => () => void (running.current && followInNotice(title, running.current)), [title]);

  function finish(outcome: string | void): void {
    if (outcome) notifications.show({ title, message: outcome });
    onDone();
  }

  function start(): void {
    if (!running.current) mutate(undefined, { onSuccess: finish });
  }
  return { start, isPending, error };
}
