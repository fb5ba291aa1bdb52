// One shard in the ranking store, format 1. Its keys share a hash tag:
//
//   rank:1:{round:shard}           sorted set of sort keys, scored by their seek values
//   …:players                      user id → see `playerValue`
//   …:marker                       state, last offset applied, and how many members there should be
//   …:groups, …:group-sizes        dense rounds only: each distinct score, and how many hold it
//
// Each grouping has these too, however many groups it has:
//
//   …:by:N                         the same sort keys, scored by their group's number and their
//                                  seek fraction, so that each group is one run of the set
//   …:by:N:names                   sorted set of the groups' names, scored by number and size
//   …:by:N:ties, …:by:N:tie-sizes  dense rounds only: each group's distinct scores, behind its name
import type { RoundDefinition } from "../log/index.ts";
import {
  groupingsOf,
  groupNamesOf,
  MAX_GROUPINGS,
  NAME_SEPARATOR,
  resultKey,
  resultKeyLength,
  type Grouped,
  type Result,
  type Rules,
} from "../ranking/index.ts";
import { upTo } from "../runtime/index.ts";

export type StoredRules = Pick<RoundDefinition, "key" | "rules" | "timeScale">;

const HAS_ATTRIBUTES = "+";

/** A name's score is its group's number times this, plus the group's size. */
export const SIZE_SPAN = 2 ** 26;

/** The sort key without the id, "+" if the score has attributes, and the name of each group. */
export function playerValue(rules: Rules, entry: Result & Grouped): string {
  let value = resultKey(rules, entry) + (entry.attributes ? HAS_ATTRIBUTES : "");
  for (const name of groupNamesOf(rules, entry)) value += NAME_SEPARATOR + (name ?? "");
  return value;
}

export interface StoredPlayer {
  key: string;
  hasAttributes: boolean;
  /** In the order of `groupingsOf`. Empty for no group. */
  groupNames: string[];
}

export function playerOfValue(rules: Rules, userId: string, value: string): StoredPlayer {
  const length = resultKeyLength(rules);
  const [flag, ...groupNames] = value.slice(length).split(NAME_SEPARATOR);
  const key = value.slice(0, length) + userId;
  return { key, hasAttributes: flag === HAS_ATTRIBUTES, groupNames };
}

/** The member that stands for a distinct score within a group. */
export function tieInGroup(name: string, tieKey: string): string {
  return name + NAME_SEPARATOR + tieKey;
}

const baseKey = (prefix: string, roundKey: string, shard: number): string =>
  `${prefix}:rank:1:{${roundKey}:${shard}}`;

function keysOfGrouping(base: string, isDense: boolean, index: number): string[] {
  const endings = isDense ? ["", ":names", ":ties", ":tie-sizes"] : ["", ":names"];
  return endings.map((ending) => `${base}:by:${index}${ending}`);
}

function keysOfShard(base: string, isDense: boolean, groupings: number): string[] {
  return [
    ...[base, `${base}:players`, `${base}:marker`],
    ...(isDense ? [`${base}:groups`, `${base}:group-sizes`] : []),
    ...upTo(groupings).flatMap((index) => keysOfGrouping(base, isDense, index)),
  ];
}

/** Whatever the round's rules are. */
export function everyShardKey(prefix: string, roundKey: string, shard: number): string[] {
  return keysOfShard(baseKey(prefix, roundKey, shard), true, MAX_GROUPINGS);
}

/** A pattern for what follows the prefix in a shard's keys. A round key has 16 characters. */
export const ANY_SHARD_KEY = `:rank:1:{${"?".repeat(16)}:*`;

export function roundKeyIn(shardKey: string): string {
  return shardKey.slice(shardKey.lastIndexOf("{") + 1).slice(0, 16);
}

/** The keys that a script is given. They tell it the round's groupings, and whether it is dense. */
export function shardKeys(prefix: string, { key, rules }: StoredRules, shard: number): string[] {
  const base = baseKey(prefix, key, shard);
  return keysOfShard(base, rules.ties === "dense", groupingsOf(rules).length);
}

/** Those of a shard's keys that belong to one grouping. */
export function groupingKeys(shardKeys: string[], rules: Rules, index: number): string[] {
  return keysOfGrouping(shardKeys[0]!, rules.ties === "dense", index);
}

export interface ShardMarker {
  /** Only a `whole` shard may be read. A `broken` one lost a key or missed a batch. */
  state: "whole" | "refilling" | "broken" | "missing";
  /** See `markerOffset`. */
  offset: number;
  size: number;
}

/** The start of every script: names the keys, and checks the marker against what is there. */
export const READ_MARKER = `
local ENTRIES, PLAYERS, MARKER, TIES, TIE_SIZES = KEYS[1], KEYS[2], KEYS[3], KEYS[4], KEYS[5]
local IS_DENSE = TIES == ENTRIES .. ':groups'
local BOARD_KEYS, GROUPING_KEYS = IS_DENSE and 5 or 3, IS_DENSE and 4 or 2
local GROUPINGS = (#KEYS - BOARD_KEYS) / GROUPING_KEYS

-- A grouping's entries and names and, in a dense round, its ties and their sizes. The first is 0.
local function keys_of(grouping)
  local first = BOARD_KEYS + grouping * GROUPING_KEYS + 1
  return unpack(KEYS, first, first + GROUPING_KEYS - 1)
end

-- The members of all the groupings' keys together, which a lost key makes fewer.
local function count_grouped()
  local count = 0
  for grouping = 0, GROUPINGS - 1 do
    local entries, names, ties, tie_sizes = keys_of(grouping)
    count = count + redis.call('ZCARD', entries) + redis.call('ZCARD', names)
    if IS_DENSE then count = count + redis.call('ZCARD', ties) + redis.call('HLEN', tie_sizes) end
  end
  return count
end

-- A group's number and size, or nothing if the shard has none of its entries.
local function look_up_group(names, name)
  local score = redis.call('ZSCORE', names, name)
  if score then return math.floor(score / ${SIZE_SPAN}), score % ${SIZE_SPAN} end
end

local marker = redis.call('HMGET', MARKER, 'state', 'offset', 'size', 'groups', 'refill', 'grouped')
local state, offset, size = marker[1] or 'missing', tonumber(marker[2] or -1), tonumber(marker[3] or 0)

local function holds(set, map, count)
  return redis.call('ZCARD', set) == count and redis.call('HLEN', map) == count
end
if state ~= 'missing' then
  local intact = holds(ENTRIES, PLAYERS, size)
    and (not IS_DENSE or holds(TIES, TIE_SIZES, tonumber(marker[4] or 0)))
    and count_grouped() == tonumber(marker[6] or 0)
  if not intact then state = 'broken' end
end
`;
