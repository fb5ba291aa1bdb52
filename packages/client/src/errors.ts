export type ErrorCode =
  | "invalid_request"
  | "unauthorized"
  | "forbidden"
  | "not_found"
  | "board_not_found"
  | "round_not_found"
  | "round_not_open"
  | "round_closed"
  | "round_not_settled"
  | "round_not_approved"
  | "round_archived"
  | "board_paused"
  | "derived_board"
  | "conflict"
  | "changed"
  | "too_large"
  | "request_timeout"
  | "rate_limited"
  | "internal"
  | "unavailable"
  | "rebuilding"
  | "not_yet_visible"
  // The SDK's own.
  | "network"
  | "timeout"
  | "unexpected_answer"
  | "queue_full"
  | "invalid_signature"
  // A later server may add codes.
  | (string & {});

export interface FieldError {
  path: string;
  message: string;
}

export interface ErrorDetails {
  status?: number;
  errors?: FieldError[];
  retryAfterMs?: number;
  mayHaveCounted?: boolean;
  cause?: unknown;
}

const PASSING_CODES = new Set<ErrorCode>(["network", "timeout", "round_not_open", "queue_full"]);

export class LaurelError extends Error {
  override readonly name = "LaurelError";
  readonly code: ErrorCode;
  /** The HTTP status, or 0 when there was no answer. */
  readonly status: number;
  readonly errors: FieldError[];
  readonly retryAfterMs: number | undefined;
  /** Whether some attempt got no answer or a 5xx, so that a write may count in spite of this. */
  mayHaveCounted: boolean;

  constructor(code: ErrorCode, message: string, details: ErrorDetails = {}) {
    super(message, details.cause === undefined ? undefined : { cause: details.cause });
    this.code = code;
    this.status = details.status ?? 0;
    this.errors = details.errors ?? [];
    this.retryAfterMs = details.retryAfterMs;
    this.mayHaveCounted =
      details.mayHaveCounted ?? (code === "network" || code === "timeout" || this.status >= 500);
  }

  /** Whether the same request may succeed later. */
  get retryable(): boolean {
    return PASSING_CODES.has(this.code) || [408, 429].includes(this.status) || this.status >= 500;
  }
}

/** True for a LaurelError with one of `codes`, or with any code when none is given. */
export function isLaurelError(error: unknown, ...codes: ErrorCode[]): error is LaurelError {
  return error instanceof LaurelError && (codes.length === 0 || codes.includes(error.code));
}

interface Problem {
  code?: string;
  detail?: string;
  errors?: FieldError[];
}

/** Reads a refusal. A proxy may have answered with something other than a problem document. */
export async function errorOf(response: Response): Promise<LaurelError> {
  // A body that breaks off throws here: without its code, a refusal cannot be told to be final.
  const problem = problemIn(await response.text());
  const detail = problem?.detail ?? `${response.url} answered with status ${response.status}`;

  return new LaurelError(problem?.code ?? "unexpected_answer", detail, {
    status: response.status,
    errors: problem?.errors,
    retryAfterMs: retryAfterMs(response.headers.get("retry-after")),
  });
}

function problemIn(text: string): Problem | null {
  try {
    return JSON.parse(text) as Problem | null;
  } catch {
    return null;
  }
}

function retryAfterMs(header: string | null): number | undefined {
  if (header === null) return undefined;

  const waitMs = /^\d+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now();
  return Number.isNaN(waitMs) ? undefined : Math.max(0, waitMs);
}
