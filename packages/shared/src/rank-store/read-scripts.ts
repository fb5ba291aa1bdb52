// The scripts that read one shard. Each reply starts with the shard's marker.
import { defineScript } from "./rank-store.ts";
import { READ_MARKER, type ShardMarker } from "./shard.ts";

export type MarkerReply = [state: ShardMarker["state"], offset: number, size: number];
export type WholeMarkerReply = [...MarkerReply, refill: string];
export type LookUpReply = [...MarkerReply, players: (string | null)[]];
export type ProbeReply = [...MarkerReply, counts: number[], windows: string[], totals: number[]];
export type GroupsReply = [...MarkerReply, namesAndScores: string[]];

/** A control character, so in no user id, and above the 7 bits of the rest of a sort key. */
export const KEY_SEPARATOR = "\u0080";

export const SHOW_MARKER = defineScript(
  "read",
  `${READ_MARKER}
return {state, offset, size, marker[5] or ''}`,
);

/** Takes user ids, and gives each one's value in the shard's `players` map. */
export const LOOK_UP = defineScript(
  "read",
  `${READ_MARKER}
if state ~= 'whole' then return {state, offset, size} end

local players = {}
for first = 1, #ARGV, 1000 do
  local found = redis.call('HMGET', PLAYERS, unpack(ARGV, first, math.min(first + 999, #ARGV)))
  for _, value in ipairs(found) do players[#players + 1] = value end
end
return {state, offset, size, players}`,
);

/**
 * Takes a seek value, a key, a window and, in a round with groupings, a group for each probe. It
 * counts by seeking and ZRANK, not by ZCOUNT or BYLEX, which Lavik answers by scanning.
 */
export const PROBE = defineScript(
  "read",
  `${READ_MARKER}
if state ~= 'whole' then return {state, offset, size} end

local call, byte, format = redis.call, string.byte, string.format

-- Compares from the byte \`from\` on, and also gives where the two differ. Lua's own < follows the locale.
local function precedes(a, b, from)
  local length = math.min(#a, #b)
  for i = from, length do
    local x, y = byte(a, i), byte(b, i)
    if x ~= y then return x < y, i end
  end
  return #a < #b, length + 1
end

local function seek(set, from)
  local member = call('ZRANGE', set, from, '+inf', 'BYSCORE', 'LIMIT', '0', '1')[1]
  if member then return call('ZRANK', set, member), member end
  return call('ZCARD', set)
end

-- Where a key stands, at the index \`stop\` at most. Among equal seek values, bisect by index.
local function index_of(set, value, key, stop)
  local low, member = seek(set, value)
  if low >= stop or member == key then return low end
  local is_before, low_differs = precedes(member, key, 1)
  if not is_before then return low end

  local own = call('ZRANK', set, key)
  if own and own >= low and own < stop then return own end

  -- What both bounds have in common with the key, every member between them has too.
  local high, high_differs = seek(set, '(' .. value), 1
  low = low + 1
  while low < high do
    local middle = math.floor((low + high) / 2)
    local index = format('%d', middle)
    local from = math.min(low_differs, high_differs)
    local is_before, differs = precedes(call('ZRANGE', set, index, index)[1], key, from)
    if is_before then low, low_differs = middle + 1, differs else high, high_differs = middle, differs end
  end
  return low
end

-- A run is the part of a set that a probe counts in: all of it, or one group.
local board = {set = ENTRIES, number = '', start = 0, stop = size}
local board_ties = {set = TIES, number = '', start = 0, stop = tonumber(marker[4] or 0)}
local runs = {[''] = board, ties = board_ties}

-- A group comes as the digit of its grouping and its name.
local function find_run(group, of_ties)
  local entries, names, ties = keys_of(tonumber(group:sub(1, 1)))
  local number, members = look_up_group(names, group:sub(2))
  if not number then return {start = 0, stop = 0} end

  local set, digits = of_ties and ties or entries, format('%d', number)
  local start = seek(set, digits)
  local stop = of_ties and seek(set, format('%d', number + 1)) or start + members
  return {set = set, number = digits, start = start, stop = stop}
end

local counts, windows, totals = {}, {}, {}
for i = 1, #ARGV, GROUPINGS > 0 and 4 or 3 do
  local key, window, group = ARGV[i + 1], ARGV[i + 2], GROUPINGS > 0 and ARGV[i + 3] or ''
  local name = window == 'ties' and window .. group or group
  local run = runs[name] or find_run(group, window == 'ties')
  runs[name] = run

  local is_first = key == '' or run.start == run.stop
  local index = is_first and run.start or index_of(run.set, run.number .. ARGV[i], key, run.stop)
  counts[#counts + 1] = index - run.start
  if group ~= '' then totals[#totals + 1] = run.stop - run.start end

  if window ~= '' and window ~= 'ties' then
    local from, to = window:match('(%S+) (%S+)')
    local first, last = math.max(index + from, run.start), math.min(index + to, run.stop) - 1
    -- One string costs both sides much less than a list of them.
    windows[#windows + 1] = last < first and ''
      or table.concat(call('ZRANGE', run.set, format('%d', first), format('%d', last)), '${KEY_SEPARATOR}')
  end
end
return {state, offset, size, counts, windows, totals}`,
);

/** Takes a grouping, and the first and last index of the groups to list. */
export const LIST_GROUPS = defineScript(
  "read",
  `${READ_MARKER}
if state ~= 'whole' then return {state, offset, size} end

local _, names = keys_of(tonumber(ARGV[1]))
return {state, offset, size, redis.call('ZRANGE', names, ARGV[2], ARGV[3], 'WITHSCORES')}`,
);
