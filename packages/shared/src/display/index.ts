// What the console and the command show alike. It runs in a browser, so it imports nothing of Node.
export * from "./audit-detail.ts";
export * from "./board-limit.ts";
export * from "./duration.ts";
export * from "./revisions.ts";
export * from "./zones.ts";
