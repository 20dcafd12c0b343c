-- A board hands out the shards of one `Run.spread`. Its hash holds the work and the answers not yet collected, and a
-- sorted set holds the shards being worked on, by when their lease ends. Both lapse unless the job renews them.

local function board_keys(given)
  return key('board', given.board), key('board', given.board, 'leases')
end

local function is_open(board)
  return redis.call('HEXISTS', board, 'owner') == 1
end

-- The next shard: first one whose lease ran out, then a new one within the window of uncollected answers.
local function next_shard(board, leases)
  local lost = redis.call('ZRANGEBYSCORE', leases, 0, now, 'LIMIT', 0, 1)[1]
  if lost then return tonumber(lost) end
  local state = redis.call('HMGET', board, 'next', 'count', 'collected', 'window')
  local shard = tonumber(state[1])
  if shard and shard < math.min(state[2], state[3] + state[4]) then return shard, true end
end

function actions.open(given)
  local board = board_keys(given)
  write_chunks(board)
  redis.call('HSET', board, 'owner', given.worker, 'count', given.count, 'window', given.window)
  redis.call('HSETNX', board, 'next', 0)
  redis.call('HSETNX', board, 'collected', 0)
  redis.call('PEXPIRE', board, given.lapse)
  redis.call('SADD', key('boards'), given.board)
end

-- A board of another worker that has a shard to give.
function actions.find(given)
  for _, name in ipairs(redis.call('SMEMBERS', key('boards'))) do
    local board, leases = board_keys({board = name})
    if not is_open(board) then
      redis.call('SREM', key('boards'), name)
    elseif redis.call('HGET', board, 'owner') ~= given.worker and next_shard(board, leases) then
      return name
    end
  end
end

-- A helper gets no shard while a long job waits for its slot.
function actions.take(given)
  local board, leases = board_keys(given)
  if given.helping and redis.call('EXISTS', key('waiting')) == 1 then return nil end
  local shard, is_new = next_shard(board, leases)
  if not shard or not is_open(board) then return nil end
  if is_new then redis.call('HINCRBY', board, 'next', 1) end
  redis.call('ZADD', leases, now + given.lease, shard)
  redis.call('PEXPIRE', leases, redis.call('PTTL', board))
  return shard
end

function actions.renew(given)
  local board, leases = board_keys(given)
  if not is_open(board) then return 0 end
  for _, shard in ipairs(given.shards) do redis.call('ZADD', leases, 'XX', now + given.lease, shard) end
  if given.lapse then
    redis.call('PEXPIRE', board, given.lapse)
    redis.call('PEXPIRE', leases, given.lapse)
  end
  return 1
end

-- Only the first answer for a shard is kept, so none is counted twice.
function actions.answer(given)
  local board, leases = board_keys(given)
  if is_open(board) and redis.call('ZREM', leases, given.shard) == 1 then write_chunks(board) end
end

-- Returns a shard's answer if it is there, and forgets the one before.
function actions.collect(given)
  local board = board_keys(given)
  if not is_open(board) then return nil end
  if tonumber(redis.call('HGET', board, 'collected')) < given.shard then
    redis.call('HSET', board, 'collected', given.shard)
    redis.call('HDEL', board, 'answer/' .. given.shard - 1)
  end
  return redis.call('HGET', board, 'answer/' .. given.shard)
end
