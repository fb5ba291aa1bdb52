import { Anchor } from "@mantine/core";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { roundPath } from "../shell/paths.ts";

interface RoundLinkProps {
  to: { board_id: string; round_id: string };
  userId?: string;
  /** The round's id, unless given. */
  children?: ReactNode;
}

export function RoundLink({ to, userId, children = to.round_id }: RoundLinkProps): ReactNode {
  return (
    <Anchor
      component={Link}
      href={roundPath(to.board_id, to.round_id, userId)}
      inherit
      fw={550}
      style={{ whiteSpace: "normal" }}
    >
      {children}
    </Anchor>
  );
}
