import type { ProfileRecord } from "../log/index.ts";
import { ERASED_TTL_SECONDS, Feed } from "./feed.ts";
import type { RankStore } from "./rank-store.ts";

/** Also the longest that a store restored from a snapshot can show an old profile. */
const PROFILE_TTL_SECONDS = 600;

export type ProfileChange = [userId: string, profile: string | null];

function profileKey(store: RankStore, userId: string): string {
  return `${store.prefix}:profile:1:${userId}`;
}

/** Each profile's JSON, `"null"` for a player just erased, or null where none is cached. */
export function readCachedProfiles(
  store: RankStore,
  userIds: string[],
): Promise<(string | null)[]> {
  return store.getAll(userIds.map((userId) => profileKey(store, userId)));
}

/** A reader only fills gaps, so that what it read a moment ago never overwrites a change. */
export async function cacheProfiles(
  store: RankStore,
  profiles: ProfileRecord[],
  mode: "replace" | "fill",
): Promise<void> {
  const options = mode === "fill" ? ["NX"] : [];

  await store.use((redis) =>
    Promise.all(
      profiles.map(({ userId, profile }) => {
        // An erased one stays long enough to keep out a reader's fill that is under way.
        const ttl = profile === null ? ERASED_TTL_SECONDS : PROFILE_TTL_SECONDS;
        return redis.call("set", [
          profileKey(store, userId),
          profile ?? "null",
          "EX",
          ttl,
          ...options,
        ]);
      }),
    ),
  );
}

/** It has one part, whose offsets are those of the profiles topic. */
export function profilesFeed(store: RankStore): Feed<ProfileChange> {
  return new Feed(store, "profiles");
}

const editionKey = (store: RankStore): string => `${store.prefix}:profiles-edition:1`;

/** Changes whenever profiles are uncached. */
export async function profilesEdition(store: RankStore): Promise<string> {
  return (await store.use((redis) => redis.get(editionKey(store)))) ?? "";
}

/** Makes readers take these profiles from MySQL again. */
export async function uncacheProfiles(store: RankStore, userIds: string[]): Promise<void> {
  await store.use((redis) => Promise.all(userIds.map((id) => redis.unlink(profileKey(store, id)))));
  await store.use((redis) => redis.set(editionKey(store), crypto.randomUUID()));
}
