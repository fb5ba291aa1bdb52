/** By pseudonym: whose place it took, and at which offset of their shard. */
export type Renamings = Map<string, { userId: string; shard: number; offset: number }>;

/** The id behind a pseudonym, as far back as renamings that pass `test` lead. */
export function formerId(
  renamings: Renamings,
  userId: string,
  test: (renaming: { shard: number; offset: number }) => boolean = () => true,
): string {
  const renaming = renamings.get(userId);
  return renaming && test(renaming) ? formerId(renamings, renaming.userId, test) : userId;
}
