// Checks of requests that need a board or a round, and that more than one service makes.
export * from "./corrections.ts";
export * from "./scaling.ts";
export * from "./scores.ts";
export * from "./tiers.ts";
