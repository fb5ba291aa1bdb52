import { analyticsChecks, copyAgain } from "@laurel/analytics-sync/repair";
import { checkAuditLog, checkDefinitions, checkKeys } from "@laurel/round-service/repair";
import { downstreamChecks, ledgerChecks, type Stores } from "@laurel/settlement/repair";
import {
  APPLIED_MODERATION,
  APPLIED_PROFILES,
  APPLIED_REVISIONS,
  APPLIED_SCORES,
  RESTORED_AUDIT,
  RESTORED_DEFINITIONS,
  RESTORED_DELIVERIES,
  RESTORED_KEYS,
} from "@laurel/shared/ledger";
import { checkCatchUp, checkLogFit, checkScope, type Check } from "@laurel/shared/repair";

/** Every service's checks, in the order that data flows between the stores. */
export function allChecks(stores: Stores): Check[] {
  const { warehouse } = stores;
  const analytics = warehouse && { ...stores, warehouse };

  return [
    checkLogFit(stores),
    checkCatchUp(stores, [
      RESTORED_DEFINITIONS,
      RESTORED_DELIVERIES,
      RESTORED_KEYS,
      RESTORED_AUDIT,
      APPLIED_MODERATION,
      APPLIED_PROFILES,
      APPLIED_REVISIONS,
      APPLIED_SCORES,
    ]),
    checkDefinitions(stores),
    checkKeys(stores),
    checkAuditLog(stores),
    checkScope(stores.ledger),
    ...ledgerChecks(stores),
    ...(analytics ? analyticsChecks(analytics) : []),
    ...downstreamChecks(stores, async (round, result) => {
      if (analytics) await copyAgain(analytics, round, result);
    }),
  ];
}
