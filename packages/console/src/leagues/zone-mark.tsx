import type { Entry } from "@laurel/client";
import { ArrowDown, ArrowUp } from "lucide-react";
import type { ReactNode } from "react";

/** Says in more than colour which zone of their cohort a player is in. */
export function ZoneMark({ outcome }: Pick<Entry, "outcome">): ReactNode {
  if (outcome === "promote") return <ArrowUp size={16} role="img" aria-label="Promotion zone" />;
  if (outcome === "relegate")
    return <ArrowDown size={16} role="img" aria-label="Relegation zone" />;
  return null;
}
