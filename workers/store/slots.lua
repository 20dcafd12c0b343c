-- Which workers are alive, and who holds each one's slots for long work. Both are sorted by when they lapse.

local function count_live(name)
  redis.call('ZREMRANGEBYSCORE', name, 0, now)
  return redis.call('ZCARD', name)
end

function actions.announce(given)
  redis.call('ZADD', key('workers'), now + given.lapse, given.worker)
end

function actions.live_workers()
  return redis.call('ZRANGE', key('workers'), 0, count_live(key('workers')))
end

-- Takes or renews a slot. Returns how many of the worker's slots are then busy, or 0 when none was free.
function actions.hold(given)
  local slots = key('slots', given.worker)
  if count_live(slots) >= given.capacity and not redis.call('ZSCORE', slots, given.holder) then return 0 end
  redis.call('ZADD', slots, now + given.lapse, given.holder)
  redis.call('PEXPIRE', slots, given.lapse)
  return redis.call('ZCARD', slots)
end

function actions.count_free(given)
  if tonumber(redis.call('ZSCORE', key('workers'), given.worker) or 0) < now then return 0 end
  return given.capacity - count_live(key('slots', given.worker))
end
