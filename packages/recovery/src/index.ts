// The repairs that span the services: each offers its own part, and this package puts them in order.
export * from "./checks.ts";
export * from "./inspect.ts";
export * from "./new-log.ts";
export * from "./stores.ts";
