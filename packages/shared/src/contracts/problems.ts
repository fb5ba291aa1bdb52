import { z } from "zod";
import { IN_PLAIN_WORDS } from "./plain-words.ts";

export const PROBLEM_STATUS = {
  invalid_request: 400,
  unauthorized: 401,
  forbidden: 403,
  not_found: 404,
  board_not_found: 404,
  round_not_found: 404,
  method_not_allowed: 405,
  request_timeout: 408,
  round_not_open: 409,
  round_closed: 409,
  round_not_settled: 409,
  round_not_approved: 409,
  round_archived: 409,
  board_paused: 409,
  derived_board: 409,
  conflict: 409,
  changed: 412,
  too_large: 413,
  rate_limited: 429,
  internal: 500,
  unavailable: 503,
  rebuilding: 503,
  not_yet_visible: 503,
} as const;

export type ProblemCode = keyof typeof PROBLEM_STATUS;

export const MAX_ERRORS = 20;
const MAX_ECHOED_CHARACTERS = 300;

const fieldError = z.object({
  path: z.string().meta({ examples: ["scores.3.score"] }),
  message: z.string(),
});
export type FieldError = z.output<typeof fieldError>;

export const problemSchema = z
  .object({
    status: z.int(),
    code: z.string().describe("Stable. Later versions may add codes."),
    detail: z.string().describe("The cause and the cure, for people."),
    errors: z.array(fieldError).optional().describe("The first 20 faults of a bad request."),
  })
  .meta({ id: "Problem" });
export type ProblemDocument = z.output<typeof problemSchema>;

/** A refusal that the caller is meant to see. Throw it from a handler. */
export class Problem extends Error {
  readonly status: number;
  readonly errors?: FieldError[];
  readonly retryAfterSeconds?: number;

  constructor(
    readonly code: ProblemCode,
    detail: string,
    more: { errors?: FieldError[]; retryAfterSeconds?: number } = {},
  ) {
    // Refusals are most common under overload, when a stack trace is least affordable.
    const { stackTraceLimit } = Error;
    Error.stackTraceLimit = 0;
    super(detail);
    Error.stackTraceLimit = stackTraceLimit;

    this.status = PROBLEM_STATUS[code];
    this.errors = more.errors;

    const isPassing = this.status === 429 || this.status === 503;
    this.retryAfterSeconds = more.retryAfterSeconds ?? (isPassing ? 1 : undefined);
  }

  toJSON(): ProblemDocument {
    return { status: this.status, code: this.code, detail: this.message, errors: this.errors };
  }
}

/** A 400 for one field, such as `invalidField("schedule.cron", "must have five parts")`. */
export function invalidField(path: string, message: string): Problem {
  return invalidFields([{ path, message }]);
}

/** `count` is how many there are, if `faults` has only the first of them. */
export function invalidFields(faults: FieldError[], count: number = faults.length): Problem {
  const errors = faults.slice(0, MAX_ERRORS).map(({ path, message }) => ({
    path: path.slice(0, MAX_ECHOED_CHARACTERS),
    message: message.slice(0, MAX_ECHOED_CHARACTERS),
  }));
  const first = `${errors[0]?.path || "The body"}: ${errors[0]?.message}`;
  const rest = count > 1 ? ` (and ${count - 1} more)` : "";

  return new Problem("invalid_request", first + rest, { errors });
}

/** Parses what a caller sent, or throws the 400 that names each fault. */
export function parseInput<Schema extends z.ZodType>(
  schema: Schema,
  input: unknown,
): z.output<Schema> {
  const result = schema.safeParse(input, IN_PLAIN_WORDS);
  if (result.success) return result.data;

  const { issues } = result.error;
  const count = issues.reduce(
    (sum, issue) => sum + (issue.code === "unrecognized_keys" ? issue.keys.length : 1),
    0,
  );
  throw invalidFields(issues.slice(0, MAX_ERRORS).flatMap(describeIssue), count);
}

function describeIssue(issue: z.core.$ZodIssue): FieldError[] {
  if (issue.code === "unrecognized_keys") {
    const message = "is not a known field; check its spelling";
    return issue.keys
      .slice(0, MAX_ERRORS)
      .map((key) => ({ path: [...issue.path, key].join("."), message }));
  }

  return [{ path: issue.path.join("."), message: issue.message }];
}
