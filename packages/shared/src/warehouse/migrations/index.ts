import { initialTables } from "./0001-initial-tables.ts";
import { groupColumns } from "./0002-groups.ts";

/** In order. Append only: the database records how many it has had. Each must bear repeating. */
export const MIGRATIONS: string[][] = [initialTables, groupColumns];
