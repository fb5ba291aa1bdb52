export { connect, socketPathOf } from "./connection.ts";
export { piecesOf, type Lists } from "./lists.ts";
export { migrateWarehouse } from "./migrate.ts";
export { OF_PLAYER } from "./players.ts";
export { STANDING_COLUMNS, type HeldRevision } from "./standings.ts";
export { Statements, type CallOptions, type Parameters } from "./statements.ts";
export * from "./warehouse.ts";
