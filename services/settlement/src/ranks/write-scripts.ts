// The scripts that write one shard. They move bytes and know no rules.
import { defineScript, READ_MARKER, SIZE_SPAN } from "@laurel/shared/rank-store";
import { NAME_SEPARATOR } from "@laurel/shared/ranking";

// ARGV: two that the script reads itself, and the lengths of a result key and a tie key. Then for
// each player their id, value and seek value, and in a dense round their tie's seek value. With
// groupings, the fractions of those seek values follow. Writes are few and variadic, because each
// one waits for the disk on Lavik.
const STORE_ENTRIES = `
local RESULT_LENGTH, TIE_LENGTH, SEEKS = tonumber(ARGV[3]), tonumber(ARGV[4]), IS_DENSE and 2 or 1
local STRIDE = 2 + (GROUPINGS > 0 and 2 or 1) * SEEKS

local function call_with(command, key, args)
  if #args > 0 then return redis.call(command, key, unpack(args)) end
end

local function add_pair(list, first, second)
  local length = #list
  list[length + 1], list[length + 2] = first, second
end

local function count_tie(ties, name, change, seek_value)
  local tie = ties[name] or {change = 0}
  ties[name], tie.change, tie.seek_value = tie, tie.change + change, seek_value or tie.seek_value
end

local function resize_ties(set, map, ties)
  local names, sizes, added, emptied = {}, {}, {}, {}
  for name in pairs(ties) do names[#names + 1] = name end

  for i, old in ipairs(call_with('HMGET', map, names) or {}) do
    local name = names[i]
    local new = tonumber(old or 0) + ties[name].change
    if new == 0 then emptied[#emptied + 1] = name else add_pair(sizes, name, new) end
    if new > 0 and not old then add_pair(added, ties[name].seek_value, name) end
  end
  call_with('HDEL', map, emptied)
  call_with('ZREM', set, emptied)
  call_with('HSET', map, sizes)
  call_with('ZADD', set, added)
end

-- Gives a function that finds a group by name, and one that saves the sizes of those it found.
-- A new group takes the number after the highest, and an emptied one leaves no trace.
local function open_groups(names)
  local groups, highest = {}, nil

  local function new_number()
    highest = highest or math.floor((redis.call('ZRANGE', names, -1, -1, 'WITHSCORES')[2] or 0) / ${SIZE_SPAN})
    highest = highest + 1
    assert(highest < 2^53 / ${SIZE_SPAN}, 'the groups need numbering afresh by a refill')
    return highest
  end

  local function find(name)
    if not groups[name] then
      local number, size = look_up_group(names, name)
      number = number or new_number()
      groups[name] = {number = number, digits = string.format('%d', number), size = size or 0, was = size}
    end
    return groups[name]
  end

  local function save()
    local resized, emptied = {}, {}
    for name, group in pairs(groups) do
      if group.size == 0 then
        emptied[#emptied + 1] = name
      elseif group.size ~= group.was then
        add_pair(resized, string.format('%d', group.number * ${SIZE_SPAN} + group.size), name)
      end
    end
    call_with('ZREM', names, emptied)
    call_with('ZADD', names, resized)
  end
  return find, save
end

-- \`olds\` holds the values that the players from ARGV[first] on had before.
local function store_in_grouping(grouping, first, olds, old_keys, new_keys)
  local entries, names, tie_set, tie_sizes = keys_of(grouping)
  local find_group, save_groups = open_groups(names)
  local pattern = '^' .. ('[^${NAME_SEPARATOR}]*${NAME_SEPARATOR}'):rep(grouping + 1) .. '([^${NAME_SEPARATOR}]+)'
  local stale, added, ties = {}, {}, {}

  for n, old in ipairs(olds) do
    local i = first + (n - 1) * STRIDE
    local new, fraction = ARGV[i + 1], i + 2 + SEEKS
    local left = old and old:match(pattern, RESULT_LENGTH + 1)
    local joined = new ~= '' and new:match(pattern, RESULT_LENGTH + 1)

    if left then
      local group = find_group(left)
      stale[#stale + 1], group.size = old_keys[n], group.size - 1
      if IS_DENSE then count_tie(ties, left .. '${NAME_SEPARATOR}' .. old:sub(1, TIE_LENGTH), -1) end
    end
    if joined then
      local group = find_group(joined)
      add_pair(added, group.digits .. ARGV[fraction], new_keys[n])
      group.size = group.size + 1
      if IS_DENSE then
        count_tie(ties, joined .. '${NAME_SEPARATOR}' .. new:sub(1, TIE_LENGTH), 1, group.digits .. ARGV[fraction + 1])
      end
    end
  end

  call_with('ZREM', entries, stale)
  call_with('ZADD', entries, added)
  save_groups()
  if IS_DENSE then resize_ties(tie_set, tie_sizes, ties) end
end

local function store_chunk(first, last)
  local users, stale, added, values, gone, ties, old_keys, new_keys = {}, {}, {}, {}, {}, {}, {}, {}
  for i = first, last, STRIDE do users[#users + 1] = ARGV[i] end

  local olds = call_with('HMGET', PLAYERS, users)
  for n, old in ipairs(olds) do
    local i = first + (n - 1) * STRIDE
    local user, new = ARGV[i], ARGV[i + 1]
    if old then
      old_keys[n] = old:sub(1, RESULT_LENGTH) .. user
      stale[#stale + 1] = old_keys[n]
      if IS_DENSE then count_tie(ties, old:sub(1, TIE_LENGTH), -1) end
    end

    if new == '' then
      gone[#gone + 1] = user
    else
      new_keys[n] = (#new == RESULT_LENGTH and new or new:sub(1, RESULT_LENGTH)) .. user
      add_pair(added, ARGV[i + 2], new_keys[n])
      add_pair(values, user, new)
      if IS_DENSE then count_tie(ties, new:sub(1, TIE_LENGTH), 1, ARGV[i + 3]) end
    end
  end

  call_with('ZREM', ENTRIES, stale)
  call_with('HDEL', PLAYERS, gone)
  call_with('ZADD', ENTRIES, added)
  call_with('HSET', PLAYERS, values)
  if IS_DENSE then resize_ties(TIES, TIE_SIZES, ties) end
  for grouping = 0, GROUPINGS - 1 do store_in_grouping(grouping, first, olds, old_keys, new_keys) end
end

-- Stores the entries, then sets the marker's counts and one more of its fields.
local function store_entries(field, value)
  for first = 5, #ARGV, 1000 * STRIDE do
    store_chunk(first, math.min(first + 1000 * STRIDE - 1, #ARGV))
  end
  local counts = {'size', redis.call('ZCARD', ENTRIES), 'groups', IS_DENSE and redis.call('ZCARD', TIES) or 0}
  if GROUPINGS > 0 then add_pair(counts, 'grouped', count_grouped()) end
  redis.call('HSET', MARKER, field, value, unpack(counts))
end
`;

export const APPLY = defineScript(
  "write",
  `${READ_MARKER}${STORE_ENTRIES}
local from, to = tonumber(ARGV[1]), tonumber(ARGV[2])
if state == 'missing' then return 0 end
if state == 'broken' or offset < from then
  redis.call('HSET', MARKER, 'state', 'broken')
  return 0
end
if offset < to then store_entries('offset', ARGV[2]) end
return 1`,
);

export const CREATE = defineScript(
  "write",
  `${READ_MARKER}
if state == 'missing' then redis.call('HSET', MARKER, 'state', 'whole', 'offset', '-1', 'size', '0') end`,
);

export const BEGIN_REFILL = defineScript(
  "write",
  `redis.call('UNLINK', unpack(KEYS))
redis.call('HSET', KEYS[3], 'state', 'refilling', 'offset', ARGV[1], 'size', '0', 'refill', ARGV[2] .. ':0')`,
);

// The marker names the refill and its next chunk, so one that was overtaken or rolled back stops.
// A chunk that is older than the live batches stops it too, since it might undo them.
export const REFILL = defineScript(
  "write",
  `${READ_MARKER}${STORE_ENTRIES}
if state ~= 'refilling' or marker[5] ~= ARGV[1] or offset > tonumber(ARGV[2]) then return 0 end

local name, chunk = ARGV[1]:match('(.*):(%d+)')
if #ARGV == 4 then store_entries('state', 'whole') else store_entries('refill', name .. ':' .. (chunk + 1)) end
return 1`,
);
