export * from "./jobs.ts";
export * from "./service.ts";
export * from "./coalescer.ts";
export * from "./lists.ts";
export * from "./store-error.ts";
export * from "./poll.ts";
export * from "./node-flags.ts";
