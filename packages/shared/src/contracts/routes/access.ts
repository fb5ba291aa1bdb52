import { auditEntrySchema, auditLogQuery } from "../audit.ts";
import {
  keyParams,
  keyRequest,
  keySchema,
  keysQuery,
  newKeySchema,
  ownKeySchema,
} from "../keys.ts";
import { listOf } from "../lists.ts";
import type { Route } from "./route.ts";

export const accessRoutes = {
  listKeys: {
    method: "GET",
    path: "/v1/keys",
    access: "admin",
    summary: "List managed keys, oldest first",
    query: keysQuery,
    answer: listOf(keySchema),
  },
  createKey: {
    method: "POST",
    path: "/v1/keys",
    access: "admin",
    summary: "Make a key. Each request makes another",
    body: keyRequest,
    statuses: [201],
    answer: newKeySchema,
    problems: ["conflict"],
  },
  getKey: {
    method: "GET",
    path: "/v1/keys/{key_id}",
    access: "admin",
    summary: "Read a managed key",
    params: keyParams,
    answer: keySchema,
    problems: ["not_found"],
  },
  revokeKey: {
    method: "DELETE",
    path: "/v1/keys/{key_id}",
    access: "admin",
    summary: "Revoke a key for good",
    params: keyParams,
    statuses: [204],
    problems: ["not_found"],
  },
  getOwnKey: {
    method: "GET",
    path: "/v1/me",
    access: "read",
    withoutBoard: "shared",
    summary: "Read the name, role and boards of the key that asks",
    answer: ownKeySchema,
  },
  listAuditLog: {
    method: "GET",
    path: "/v1/audit-log",
    access: "admin",
    withoutBoard: "checked",
    summary: "List who changed what, newest first",
    query: auditLogQuery,
    answer: listOf(auditEntrySchema),
  },
} satisfies Record<string, Route>;
