// Makes a project's files run one at a time while other projects' files run beside them, which
// Vitest cannot do. Each file has a process of its own, so its turn ends however that process does.
import { readlinkSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { inject } from "vitest";

const ticket = (number: number) => join(inject("queueDir"), String(number));

/** Making a link fails if it exists, so no two files get the same number. */
function takeTicket(number = 0): number {
  try {
    symlinkSync(String(process.pid), ticket(number));
    return number;
  } catch (error) {
    if (error.code !== "EEXIST") throw error;
    return takeTicket(number + 1);
  }
}

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

const number = takeTicket();
if (number > 0) {
  const ahead = Number(readlinkSync(ticket(number - 1)));
  while (isAlive(ahead)) await sleep(100);
}
