import type { Member } from "@laurel/client";
import type { DurationWriter } from "./scores.ts";
import { formatUsedColumns } from "./standings.ts";
import { decimalsIn } from "./text.ts";

export function formatMembers(members: Member[], duration: DurationWriter): string {
  const decimals = Math.max(...members.map(({ score }) => decimalsIn(score)));

  return formatUsedColumns(members, [
    ["Member", ({ user_id }) => user_id],
    ["Nickname", ({ profile }) => profile?.nickname],
    ["Score", ({ score }) => duration?.(score) ?? score.toFixed(decimals)],
    ["Subscore", ({ subscore }) => subscore],
    ["Counts", ({ counts }) => (counts ? "yes" : "no")],
  ]);
}
