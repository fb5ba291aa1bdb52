import { Problem } from "@laurel/shared/http";

/** Archiving waits no longer than this for a write that is on its way to the log. */
const MAX_LOGGING_MS = 5000;

/** Fails with a 503 if the write took so long that its round may have been archived meanwhile. */
export function checkLoggedInTime(checkedAtMs: number): void {
  if (performance.now() - checkedAtMs > MAX_LOGGING_MS) {
    throw new Problem("unavailable", "Kafka was slow, so this may not count. Send it again.");
  }
}
