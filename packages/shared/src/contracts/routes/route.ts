import type { z } from "zod";
import type { ProblemCode } from "../problems.ts";
import type { Access } from "../roles.ts";

/** A route as plain data, so that any one service can describe the whole API. */
export interface Route {
  method: "GET" | "PUT" | "PATCH" | "POST" | "DELETE";
  /** With parameters as `{name}`. */
  path: string;
  access: Access;
  /**
   * A caller who is limited to some boards may name no other in any field called `board_id`. Their
   * request that names none is refused, unless this says why it is safe:
   * - `shared`: what it touches belongs to every board, as profiles do;
   * - `checked`: the handler goes by `caller.boards`, to filter a list or through `checkBoard`.
   */
  withoutBoard?: "shared" | "checked";
  /** In an overload, reads that players may make are refused first, unless they have this. */
  neverShed?: true;
  summary: string;
  params?: z.ZodObject;
  query?: z.ZodObject;
  /** A request with no body is read as `{}`. */
  body?: z.ZodType;
  maxBodyBytes?: number;
  /** The first is what the route answers unless its handler says otherwise. */
  statuses?: readonly number[];
  /** The JSON answer. It is documented and typed, and not checked at run time. */
  answer?: z.ZodType;
  /** Its answer has an `ETag`. Unless it is a GET, it takes one back as `If-Match`. */
  tagged?: true;
  /** Media types that the route can answer with, other than JSON. */
  media?: readonly string[];
  /** Refusals besides those that any route may give. */
  problems?: readonly ProblemCode[];
}
