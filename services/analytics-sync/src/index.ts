export { startReports } from "./start-reports.ts";
export { startSync } from "./start-sync.ts";
export { restartSync } from "./upkeep/resync.ts";
