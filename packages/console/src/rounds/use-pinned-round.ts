import { useCallbackRef } from "@mantine/hooks";
import { useEffect } from "react";
import { useSearch } from "wouter/use-browser-location";
import { useSearchParameter } from "../shell/use-search-parameter.ts";

/** Parameters that mean nothing without their round. */
const OF_ONE_ROUND = ["player", "view", "page"];

/** Puts the shown round in the address beside those, so that a copied link leads to the same place. */
export function usePinnedRound(shownId: string | undefined): string | null {
  const search = new URLSearchParams(useSearch());
  const [pinnedId, setPinnedId] = useSearchParameter("round");
  const pin = useCallbackRef(setPinnedId);
  const wanted = OF_ONE_ROUND.some((name) => search.has(name)) ? (pinnedId ?? shownId) : undefined;

  useEffect(() => {
    // One who clears the search in an earlier round stays in that round.
    if (pinnedId === null ? wanted : !wanted && pinnedId === shownId) pin(wanted ?? "");
  }, [wanted, pinnedId, shownId, pin]);
  return pinnedId;
}
