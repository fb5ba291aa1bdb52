// The table round_revision: of each round and number, the first revision in the log.
import type { Ledger, Sql } from "@laurel/shared/ledger";
import { revisionSchema, type Revision } from "@laurel/shared/log";
import { PAGE_ROWS } from "./bulk.ts";

const INTO_REVISIONS = "INTO round_revision (round_key, revision, definition) VALUES ?";

const rowOf = (revision: Revision): unknown[] => [
  revision.roundKey,
  revision.revision,
  JSON.stringify(revision),
];

/** Leaves out one whose round has a revision with its number. */
export async function addRevisions(sql: Sql, revisions: Revision[]): Promise<void> {
  if (revisions.length > 0)
    await sql.run(`INSERT IGNORE ${INTO_REVISIONS}`, [revisions.map(rowOf)]);
}

export async function replaceRevision(sql: Sql, revision: Revision): Promise<void> {
  await sql.run(
    `INSERT ${INTO_REVISIONS} ON DUPLICATE KEY UPDATE definition = VALUES(definition)`,
    [[rowOf(revision)]],
  );
}

export async function* allRevisions(ledger: Ledger): AsyncGenerator<Revision[]> {
  const select = "SELECT definition FROM round_revision ORDER BY round_key, revision";

  for await (const page of ledger.pages<{ definition: unknown }>(select, [], PAGE_ROWS)) {
    // One that cannot be read is given as it is, so that `verify` finds it to differ.
    yield page.map(
      ({ definition }) => revisionSchema.safeParse(definition).data ?? (definition as Revision),
    );
  }
}
