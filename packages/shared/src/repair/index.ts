export * from "./carry-over.ts";
export * from "./catch-up.ts";
export * from "./findings.ts";
export * from "./log-fit.ts";
export * from "./log-reach.ts";
export * from "./mirror.ts";
export * from "./scope.ts";
export * from "./spool.ts";
