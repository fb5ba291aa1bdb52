// Only the repair commands load this file, and so the services' code.
export { allChecks } from "@laurel/recovery";
export * from "./compare.ts";
export * from "./new-log.ts";
export * from "./session.ts";
