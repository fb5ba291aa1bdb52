// For the tests that walk every route of the API.
import { api, system } from "./index.ts";

const document = await api.get("/openapi.json");

/** By method and path, such as "GET /v1/boards". */
export const OPERATIONS = Object.fromEntries(
  Object.keys(document.paths).flatMap((path) =>
    Object.entries(document.paths[path]).map(([method, operation]) => [
      `${method.toUpperCase()} ${path}`,
      operation,
    ]),
  ),
);

/** Whether the query or the body of a route can name a board. */
export function takesBoard(route: string): boolean {
  const { parameters, requestBody } = OPERATIONS[route];
  const inQuery = parameters.some(
    ({ name, in: place }) => name === "board_id" && place === "query",
  );
  return inQuery || namesBoard(requestBody);
}

function namesBoard(schema): boolean {
  if (typeof schema !== "object" || schema === null || schema.readOnly) return false;
  if (schema.$ref) return namesBoard(document.components.schemas[schema.$ref.split("/").at(-1)]);

  const field = schema.properties?.board_id;
  return (field && !field.readOnly) || Object.values(schema).some(namesBoard);
}

/** Gives the status and headers alone, as a stream's body never ends. */
export async function probe(
  route: string,
  names: object,
  key: string | null,
  { query = "", body }: { query?: string; body?: object } = {},
) {
  const [method, pattern] = route.split(" ");
  const values = { user_id: "me", ...names };
  const path = pattern.replace(/\{(\w+)\}/g, (_, name) => values[name] ?? "none");

  // Input is checked before the board is looked up, so a route for players needs all of its own.
  const search = query || (path.match(/leaderboards.*segments$/) ? "?attribute=city" : "");

  const response = await fetch(`${system.url}${path}${search}`, {
    method,
    headers: key === null ? {} : { authorization: `Bearer ${key}` },
    body: JSON.stringify(path.endsWith("/lookup") ? { user_ids: ["me"] } : body),
  });
  await response.body?.cancel();
  return response;
}
