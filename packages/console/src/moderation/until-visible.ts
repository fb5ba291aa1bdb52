import { isLaurelError } from "@laurel/client";

const REST_MS = 500;

/** A change is accepted a moment before it shows. This waits, through an outage too, until it does. */
export async function untilVisible<Seen>(look: () => Promise<Seen | false>): Promise<Seen> {
  for (;;) {
    const seen = await look().catch((error: Error) => {
      if (isLaurelError(error) && error.retryable) return false as const;
      throw new Error(`It was accepted, but could not be followed. ${error.message}`);
    });
    if (seen !== false) return seen;

    await new Promise((resolve) => setTimeout(resolve, REST_MS));
  }
}
