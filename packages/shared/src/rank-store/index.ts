export * from "./feed.ts";
export * from "./profiles.ts";
export * from "./rank-store.ts";
export * from "./shard.ts";
export * from "./shard-reader.ts";
