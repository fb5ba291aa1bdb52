import type { OwnKey, Role } from "@laurel/client";

export const ROLES: Record<Role, { label: string; signedIn: string; may: string }> = {
  read: {
    label: "Read",
    signedIn: "to read only",
    may: "Reads boards, standings, rewards and reports.",
  },
  ingest: {
    label: "Ingest",
    signedIn: "to read only",
    may: "Reads, and posts scores and profiles. For game servers.",
  },
  moderator: {
    label: "Moderator",
    signedIn: "as a moderator",
    may: "Reads, corrects, bans, voids and approves. For support.",
  },
  admin: { label: "Admin", signedIn: "as an admin", may: "Does everything." },
};

export function describeBoards(boards: OwnKey["boards"]): string {
  return boards?.join(", ") ?? "All boards";
}
