export * from "./access.ts";
export { checkDefinitions } from "./check-definitions.ts";
export * from "./new-log.ts";
