import { Alert, Button } from "@mantine/core";
import { CircleAlert, History } from "lucide-react";
import type { ReactNode } from "react";

interface ProblemProps {
  title?: string;
  error: Error | null;
  onRetry?: () => void;
}

/** An error in the server's own words, which name the cause and the cure. */
export function Problem({ title, error, onRetry }: ProblemProps): ReactNode {
  if (!error) return null;

  return (
    <Alert color="red" icon={<CircleAlert />} title={title} style={{ overflowWrap: "anywhere" }}>
      <div>{error.message}</div>
      {onRetry && (
        <Button mt="sm" size="xs" variant="default" onClick={onRetry}>
          Try again
        </Button>
      )}
    </Alert>
  );
}

function bringIntoView(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: "nearest" });
}

/** Why a change was not made. In a long form or dialog it could otherwise go unseen. */
export function Refusal(props: ProblemProps): ReactNode {
  if (!props.error) return null;

  return (
    <div ref={bringIntoView} style={{ scrollMarginBlock: 72 }}>
      <Problem {...props} />
    </div>
  );
}

/** Says that what stands beside it is no longer known to be true. */
export function StaleNotice({ children }: { children: ReactNode }): ReactNode {
  return (
    <Alert color="yellow" role="status" icon={<History />} py="xs" my="xs">
      {children}
    </Alert>
  );
}
