// The other files here give the generated schemas the names and forms that the SDK exports.
import type { components } from "./generated.ts";

export type Schemas = components["schemas"];

/** The fields that a request can set. The others are ones that it may only carry back. */
export type Writable<Request> = {
  [
    Field in keyof Request as Required<Request>[Field] extends never ? never : Field
  ]: Request[Field];
};

/** A request may say `null` for "the default". In TypeScript one leaves the field out. */
export type WithoutNull<Request> = { [Field in keyof Request]: Exclude<Request[Field], null> };

/** `Base`, with the fields of `Changes` in place of its own. */
export type With<Base, Changes> = Omit<Base, keyof Changes> & Changes;

/** `Base`, with these fields present. */
export type Having<Base, Field extends keyof Base> = With<Base, Required<Pick<Base, Field>>>;

/** A route's query without what every list or report takes. */
export type Filters<Name extends keyof Schemas> = Omit<
  Schemas[Name],
  "limit" | "cursor" | "format"
>;

/**
 * An answer whose `Added` fields came after its type was released. They are optional, since an older
 * server leaves them out, and so does a program that builds such an answer for its tests.
 */
export type Grown<Base, Added extends keyof Base> = With<Base, Partial<Pick<Base, Added>>>;
