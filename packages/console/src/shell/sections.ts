import {
  Activity,
  BadgeCheck,
  Eraser,
  KeyRound,
  type LucideIcon,
  ScrollText,
  Send,
  Trophy,
  Users,
} from "lucide-react";
import type { Rights } from "../session/session.ts";

interface Section {
  label: string;
  icon: LucideIcon;
  href: string;
  /** Its pages, if there are others than those under `href`. */
  paths?: RegExp;
  needs: (keyof Rights)[];
}

const WHOLE_ADMIN: Section["needs"] = ["isAdmin", "spansBoards"];

export const SECTIONS: Section[] = [
  { label: "Boards", icon: Trophy, href: "/", paths: /^\/($|boards|new-board)/, needs: [] },
  { label: "Review", icon: BadgeCheck, href: "/review", needs: [] },
  { label: "Players", icon: Users, href: "/players", needs: ["canModerate", "spansBoards"] },
  { label: "Webhooks", icon: Send, href: "/webhooks", needs: ["isAdmin"] },
  { label: "Keys", icon: KeyRound, href: "/keys", needs: WHOLE_ADMIN },
  { label: "Audit log", icon: ScrollText, href: "/audit-log", needs: ["isAdmin"] },
  { label: "Health", icon: Activity, href: "/health", needs: WHOLE_ADMIN },
  { label: "Erasure", icon: Eraser, href: "/erasure", needs: WHOLE_ADMIN },
];

export function sectionAt(path: string): Section | undefined {
  return SECTIONS.find(({ href, paths }) => paths?.test(path) ?? path.startsWith(href));
}

export function isOpenTo(rights: Rights, { needs }: Section): boolean {
  return needs.every((right) => rights[right]);
}
