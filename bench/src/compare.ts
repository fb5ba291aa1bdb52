import { rounded } from "./figures.ts";
import type { BenchSystem, Sample } from "./system.ts";

/** Each gives how many units it did. */
interface Runners {
  baseline(): Promise<number>;
  laurel(): Promise<number>;
  turns?: number;
  /** What the report calls the baseline, where that is other work of Laurel's own. */
  against?: string;
}

/** Reports the turn with the median ratio, and gives Laurel's rate in it. */
export async function compare(
  system: BenchSystem,
  name: string,
  atLeast: number | undefined,
  { baseline, laurel, turns = 1, against: ownWork }: Runners,
): Promise<number> {
  const pairs: [theirs: Sample, ours: Sample][] = [];
  while (pairs.length < turns) {
    await system.rest();
    const theirs = await system.sample(baseline);
    // Or the second would be charged for what the first left to do, such as copying to ClickHouse.
    if (ownWork) await system.rest();
    pairs.push([theirs, await system.sample(laurel)]);
  }

  const ratioOf = ([theirs, ours]: Sample[]): number => ours!.perSecond / theirs!.perSecond;
  pairs.sort((a, b) => ratioOf(a) - ratioOf(b));
  console.error(`  ${name}, ratios: ${pairs.map((pair) => rounded(ratioOf(pair))).join(" ")}`);

  const [theirs, ours] = pairs[turns >> 1]!;
  const other = ownWork ?? "baseline";
  const against = { name: other, value: system.note(`${name} (${other})`, theirs) };
  const value = system.note(name, ours);
  system.report({ name, value, unit: "/s", against, target: atLeast ? { atLeast } : undefined });
  return value;
}
