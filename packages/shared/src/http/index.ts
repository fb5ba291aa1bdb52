export { invalidField, invalidFields, Problem } from "../contracts/index.ts";
export {
  cacheControl,
  hasLapsed,
  maySeeAttributes,
  type Caller,
  type KeyHolder,
} from "./access.ts";
export { afterAnswer } from "./after-answer.ts";
export { buildApp } from "./app.ts";
export { checkBoard } from "./board-limit.ts";
export { hostServices } from "./host.ts";
export { LoadGuard } from "./load-guard.ts";
export { Repeats } from "./repeats.ts";
export { addRoute, type Call } from "./route.ts";
export { gatherMetrics } from "./scrape.ts";
export { httpSettings } from "./settings.ts";
