import { isLaurelError, LaurelError } from "@laurel/client";

/** A PUT does not mind an id that is in use, so a form for something new reads it first. */
export async function refuseTaken(
  reading: Promise<unknown>,
  message: string,
  field?: string,
): Promise<void> {
  try {
    await reading;
  } catch (error) {
    if (isLaurelError(error) && error.status === 404) return;
    throw error;
  }

  const errors = field ? [{ path: field, message: "Choose an id that is not in use" }] : [];
  throw new LaurelError("conflict", message, { errors });
}
