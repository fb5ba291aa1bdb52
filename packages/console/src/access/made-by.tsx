import type { Actor } from "@laurel/client";
import type { ReactNode } from "react";

/** Follows the words for a change, as in "2 hidden, by support desk". */
export function MadeBy({ actor }: { actor: Actor | null | undefined }): ReactNode {
  if (!actor) return null;

  return (
    <>
      , by <bdi title={actor.key_id}>{actor.name}</bdi>
    </>
  );
}
