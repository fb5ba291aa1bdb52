import type { Laurel, OwnKey } from "@laurel/client";
import { createContext, use } from "react";

/** These only hide what would be refused. The server decides. */
export interface Rights {
  isAdmin: boolean;
  /** May correct, ban, void and approve, as an admin may too. */
  canModerate: boolean;
  /** Is not limited to some boards, and so may use what concerns them all. */
  spansBoards: boolean;
}

export interface Session extends Rights {
  laurel: Laurel;
  key: OwnKey;
  signOut: () => void;
}

export function rightsOf({ role, boards }: OwnKey): Rights {
  const isAdmin = role === "admin";
  return { isAdmin, canModerate: isAdmin || role === "moderator", spansBoards: boards === null };
}

export const SessionContext = createContext<Session | null>(null);

export function useSession(): Session {
  const session = use(SessionContext);
  if (!session) throw new Error("useSession was called outside SessionGate");
  return session;
}
