import { randomBytes } from "node:crypto";
import { LedgerStandings } from "@laurel/shared/ledger";
import { pagesOf, StandingsDigest } from "@laurel/shared/ranking";
import { StoreError } from "@laurel/shared/runtime";
import type { Stores } from "../stores.ts";
import { readErasureMarks } from "../tables/progress.ts";
import { deleteCopies, listCopies, type Copy } from "../tables/round-copies.ts";
import { StandingWriter } from "../tables/standing-rows.ts";
import { dayOf } from "./day.ts";
import { readBack } from "./read-back.ts";
import { isWhole, type SettledRound } from "./rules.ts";

function newCopy({ round, result, current }: SettledRound): Copy {
  return {
    // As many random bits as a JavaScript number holds.
    copyId: Number(randomBytes(8).readBigUInt64BE() >> 11n),
    copiedAt: Math.max(Date.now(), (current?.copiedAt ?? 0) + 1),
    day: dayOf(round.startsAt, round.timezone),
    round,
    revision: result,
  };
}

/** Gives the digest of MySQL's rows, or undefined if a newer revision took them away meanwhile. */
async function write(
  { ledger, signal }: Stores,
  writer: StandingWriter,
  { round, result }: SettledRound,
  copy: Copy,
): Promise<string | undefined> {
  const standings = new LedgerStandings(ledger, round, result.storedDraft);
  const digest = new StandingsDigest();

  try {
    for await (const page of pagesOf(standings, result.total)) {
      signal.throwIfAborted();
      digest.add(page);
      await writer.add(copy, page);
    }
  } catch (error) {
    if (error instanceof StoreError || signal.aborted) throw error;
    return undefined;
  }
  return digest.finish();
}

/**
 * Copies revisions from MySQL, and shows readers those that read back right. It gives their round
 * keys. A crash at any step leaves only rows that nobody sees, which a later sweep deletes.
 */
export async function copyRounds(stores: Stores, rounds: SettledRound[]): Promise<Set<string>> {
  if (rounds.length === 0) return new Set();

  const { ledger, warehouse } = stores;
  const roundKeys = rounds.map(({ round }) => round.key);
  const marksBefore = await readErasureMarks(ledger, roundKeys);
  const copies = rounds.map(newCopy);
  await listCopies(warehouse, copies);

  const writer = new StandingWriter(warehouse);
  const digests: (string | undefined)[] = [];
  for (const [i, round] of rounds.entries()) {
    digests.push(await write(stores, writer, round, copies[i]!));
  }
  await writer.flush();

  // An erasure after this read finds all the rows in place. One before it may have missed some.
  const marksAfter = await readErasureMarks(ledger, roundKeys);
  const contents = await readBack(
    warehouse,
    copies.map(({ copyId, revision }) => ({ copyId, total: revision.total })),
  );

  const whole: Copy[] = [];
  const spoiled: number[] = [];
  for (const [i, copy] of copies.entries()) {
    const attempt = {
      publishedDigest: copy.revision.digest,
      writtenDigest: digests[i],
      metErasure: marksBefore.get(copy.round.key) !== marksAfter.get(copy.round.key),
    };

    if (isWhole(contents[i]!, attempt)) whole.push({ ...copy, spread: contents[i]!.spread });
    else spoiled.push(copy.copyId);
  }

  await listCopies(warehouse, whole);
  await deleteCopies(stores, spoiled);
  return new Set(whole.map(({ round }) => round.key));
}
