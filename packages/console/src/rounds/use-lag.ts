import { useQuery } from "@tanstack/react-query";
import { useSession } from "../session/session.ts";
import { REFRESH_MS } from "./queries.ts";

/** A busy system is always a moment behind. */
export const NOTABLE_LAG_SECONDS = 5;

/** How far settlement is behind: 0 if not notably, and null if Laurel cannot tell. */
export function useLag(enabled: boolean): number | null | undefined {
  const { laurel } = useSession();
  const { data, error } = useQuery({
    queryKey: ["lag"],
    queryFn: ({ signal }) => laurel.lag({ signal }),
    refetchInterval: REFRESH_MS,
    gcTime: 0,
    enabled,
  });

  if (!enabled || data?.measured === false) return 0;
  const seconds = error ? null : data?.lag_seconds;
  return seconds && seconds < NOTABLE_LAG_SECONDS ? 0 : seconds;
}
