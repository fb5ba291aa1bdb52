import { createInterface } from "node:readline/promises";
import { UserError } from "@laurel/shared/config";

/** Asks on the terminal, and fails with `otherwise` unless the answer is yes. */
export async function confirm(question: string, otherwise: string): Promise<void> {
  const prompt = createInterface({ input: process.stdin, output: process.stderr });
  const answer = await prompt.question(`${question} [y/N] `).catch(() => "");
  prompt.close();

  if (!/^y(es)?$/i.test(answer.trim())) throw new UserError(otherwise);
}
