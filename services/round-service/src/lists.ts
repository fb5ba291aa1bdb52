import { z } from "zod";

/** Where a list that is ordered by a time, then a key, goes on from. */
export const timePosition = z.tuple([z.int(), z.string().max(32)]);
