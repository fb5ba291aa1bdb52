import { useSearchParameter } from "../shell/use-search-parameter.ts";

/** The player who is looked up. */
export function useChosenPlayer(): [userId: string | null, choose: (userId: string) => void] {
  return useSearchParameter("player");
}
