#!lua flags=allow-oom
-- The start of every script. Scripts run in a full Redis too, so that accepted jobs can still end.

local actions = {}

local function key(...)
  return 'lotwise:' .. table.concat({...}, ':')
end

-- Leases and timers go by Redis's clock, so the workers' clocks need not agree.
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)

-- Writes the chunks that came with the call. `targets` maps the start of a chunk's name to the hash that takes it.
local function write_chunks(target, targets)
  for index = 3, #ARGV, 2 do
    redis.call('HSET', (targets or {})[string.match(ARGV[index], '^[^/]*')] or target, ARGV[index], ARGV[index + 1])
  end
end

-- Keeps a key until a time, or for ever when the time is 0.
local function keep_until(name, expiry)
  if expiry > 0 then redis.call('PEXPIREAT', name, expiry) else redis.call('PERSIST', name) end
end
