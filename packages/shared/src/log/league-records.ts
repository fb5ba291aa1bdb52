// What leagues add to the log: the fields of their records in the `scores` topic, and one definition.
import { z } from "zod";
import type { NextDivision } from "../ranking/index.ts";

const userId = z.string().min(1);
const division = z.int().min(0).max(31);

const carriedSchema = z.tuple([userId, division, z.int().min(0), z.boolean()]);
export type Carried = [userId: string, division: number, missed: number, isAssigned: boolean];

export function packCarried(id: string, next: NextDivision | undefined): Carried {
  return [id, next?.division ?? 0, next?.missed ?? 0, !!next?.assigned];
}

export function unpackCarried([, to, missed, isAssigned]: Carried): NextDivision | undefined {
  if (to === 0 && !isAssigned) return undefined;
  return { division: to, missed, assigned: isAssigned ? "earlier" : null };
}

/** It grows whenever the divisions that the round before leaves may have changed. */
const version = z.int().positive();

/** Part of a carry, which brings a round the divisions that the round before left. */
export const carryFields = {
  type: z.literal("carry"),
  version,
  players: z.array(carriedSchema),
  /** These players have been waiting, and are placed in this order. */
  seats: z.literal(true).optional(),
};

/** Goes to every shard, behind a carry. From the first on, a player's first score places them. */
export const carryEndFields = {
  type: z.literal("carry-end"),
  version,
  /** The round ranks teams. */
  ofTeams: z.literal(true).optional(),
};

/** Places players who have been waiting, in this order. */
export const seatFields = {
  type: z.literal("seat"),
  userIds: z.array(userId),
  /** On the last record: how many calls to place the shard had made when they were listed. */
  answers: z.int().optional(),
};

/** An operator's choice of where players are placed next, made while the round took scores. */
export const assignFields = {
  type: z.literal("assign"),
  players: z.array(z.tuple([userId, division])),
};

/** The same choice, made while no round took scores. The next round's carry brings it in. */
export const assignmentSchema = z.object({
  type: z.literal("assignment"),
  incarnation: z.string(),
  userId,
  /** Null once the player is erased. */
  division: division.nullable(),
  /** The key of the league's last round at that time, or "" before its first. */
  follows: z.string(),
});
export type AssignmentDefinition = z.output<typeof assignmentSchema>;

export function assignmentKey({ incarnation, follows, userId }: AssignmentDefinition): string {
  return `${incarnation}:${follows}:${userId}`;
}
