-- Each change of a job's state. An unfinished job is in exactly one sorted set:
--   queued   by when its Celery message was last sent
--   waiting  by when it was accepted: it outran the short budget, and needs a slot
--   leases   by when its lease ends

local MAX_CRASHES = 3
local RESEND_MS = 2000

local function field(id, name)
  return redis.call('HGET', key('job', id), name)
end

local function set(id, ...)
  redis.call('HSET', key('job', id), ...)
end

local function is_open(id)
  local status = field(id, 'status')
  return status == 'queued' or status == 'running'
end

local function is_current(given)
  return field(given.id, 'status') == 'running' and tonumber(field(given.id, 'attempt')) == given.attempt
end

local function unschedule(id)
  for _, schedule in ipairs({'queued', 'waiting', 'leases'}) do redis.call('ZREM', key(schedule), id) end
  redis.call('UNLINK', key('draft', id, field(id, 'attempt')))
end

local function requeue(id)
  unschedule(id)
  set(id, 'status', 'queued', 'progress', 0)
  if field(id, 'long') then
    redis.call('ZADD', key('waiting'), field(id, 'created_at'), id)
  else
    redis.call('ZADD', key('queued'), 0, id)
  end
end

local function release_dataset(id, expiry)
  local dataset = field(id, 'dataset')
  if dataset and redis.call('HINCRBY', key('dataset', dataset), 'jobs', -1) == 0 then
    keep_until(key('dataset', dataset), expiry)
  end
end

local function send_webhook(id, event)
  set(id, 'event', event, 'delivery', 'pending', 'deliveries', 0)
  redis.call('ZADD', key('outbox'), now, id)
end

local function conclude(id, status, at)
  local retention = tonumber(field(id, 'retention'))
  local expiry = retention > 0 and at + retention or 0
  unschedule(id)
  set(id, 'status', status, 'completed_at', at, 'expires_at', expiry)
  redis.call('UNLINK', key('input', id))
  release_dataset(id, expiry)
  if field(id, 'webhook') then send_webhook(id, 'msg_' .. id) end
  redis.call('XADD', key('ended', id), '*', 'status', status)
  redis.call('EXPIRE', key('ended', id), 10)
  local labels = field(id, 'kind') .. ' ' .. status
  redis.call('HINCRBY', key('count', 'jobs'), labels, 1)
  redis.call('HINCRBY', key('count', 'job_ms'), labels, math.max(0, at - field(id, 'created_at')))
  for _, name in ipairs({field(id, 'idempotency') or key('job', id), key('output', id), key('job', id)}) do
    keep_until(name, expiry)
  end
end

function actions.accept(given)
  local job = given.job
  local earlier = job.idempotency and redis.call('GET', job.idempotency)
  local refusal = earlier and 'repeated'
    or redis.call('ZCARD', key('queued')) + redis.call('ZCARD', key('waiting')) >= given.max_queued and 'queue_full'
    or job.dataset and redis.call('HEXISTS', key('dataset', job.dataset), 'owner') == 0 and 'no_dataset'
  if refusal then
    redis.call('UNLINK', key('input', job.id))
    return refusal
  end
  write_chunks(key('input', job.id))
  keep_until(key('input', job.id), 0)
  for name, value in pairs(job) do set(job.id, name, value) end
  if job.idempotency then redis.call('SET', job.idempotency, job.id) end
  if job.dataset then
    redis.call('HINCRBY', key('dataset', job.dataset), 'jobs', 1)
    keep_until(key('dataset', job.dataset), 0)
  end
  redis.call('ZADD', key('jobs', job.owner), redis.call('INCR', key('sequence')), job.id)
  redis.call('ZADD', key('queued'), now, job.id)
  return 'accepted'
end

-- Without an id, takes the long job that has waited longest.
function actions.claim(given)
  local id = given.id or redis.call('ZRANGE', key('waiting'), 0, 0)[1]
  if not id or not redis.call('ZSCORE', key(given.id and 'queued' or 'waiting'), id) then return nil end
  unschedule(id)
  redis.call('HINCRBY', key('job', id), 'attempt', 1)
  set(id, 'status', 'running', 'started_at', given.at)
  redis.call('ZADD', key('leases'), now + given.lease, id)
  local workers = redis.call('ZCOUNT', key('workers'), now, '+inf')
  return {redis.call('HGETALL', key('job', id)), redis.call('ZCARD', key('leases')), workers}
end

function actions.renew(given)
  if not is_current(given) then return 0 end
  set(given.id, 'progress', given.progress)
  redis.call('ZADD', key('leases'), now + given.lease, given.id)
  return 1
end

function actions.give_back(given)
  if not is_current(given) then return end
  if given.long then set(given.id, 'long', 1) end
  requeue(given.id)
end

function actions.succeed(given)
  if not is_current(given) then return 0 end
  local id, draft = given.id, key('draft', given.id, given.attempt)
  if redis.call('EXISTS', draft) == 1 then redis.call('RENAME', draft, key('output', id)) end
  write_chunks(key('output', id), {record = key('archive', id), model = key('archive', id)})
  redis.call('HSET', key('archive', id), 'owner', field(id, 'owner'))
  set(id, 'progress', 1, 'contents', given.contents)
  conclude(id, 'succeeded', given.at)
  return 1
end

function actions.fail(given)
  if not is_current(given) then return 0 end
  set(given.id, 'error', given.error)
  conclude(given.id, 'failed', given.at)
  return 1
end

function actions.cancel(given)
  if is_open(given.id) then conclude(given.id, 'canceled', given.at) end
end

function actions.delete(given)
  local id = given.id
  actions.cancel(given)
  redis.call('ZREM', key('jobs', given.owner), id)
  redis.call('ZREM', key('outbox'), id)
  local idempotency = field(id, 'idempotency') or key('job', id)
  redis.call('UNLINK', idempotency, key('job', id), key('output', id), key('archive', id))
end

function actions.redeliver(given)
  if field(given.id, 'event') then send_webhook(given.id, field(given.id, 'event')) end
end

-- Takes back the jobs whose lease ran out. Returns their ids.
function actions.expire_leases(given)
  local expired = redis.call('ZRANGEBYSCORE', key('leases'), 0, now)
  for _, id in ipairs(expired) do
    redis.call('HINCRBY', key('count', 'events'), 'lease_expired', 1)
    if redis.call('HINCRBY', key('job', id), 'crashes', 1) < MAX_CRASHES then
      requeue(id)
    else
      set(id, 'error', given.error)
      conclude(id, 'failed', given.at)
    end
  end
  return expired
end

-- The queue is first in, first out. So when it holds fewer messages than there are queued jobs, the oldest are lost.
function actions.lost_messages(given)
  local missing = redis.call('ZCARD', key('queued')) - redis.call('LLEN', given.queue)
  if missing <= 0 then return {} end
  local lost = redis.call('ZRANGEBYSCORE', key('queued'), 0, now - RESEND_MS, 'LIMIT', 0, missing)
  for _, id in ipairs(lost) do redis.call('ZADD', key('queued'), now, id) end
  return lost
end

-- Takes the webhooks that are due, and keeps those in `sending`, each for one more lease.
function actions.take_webhooks(given)
  for _, id in ipairs(given.sending) do
    local due = redis.call('ZSCORE', key('outbox'), id)
    if due and tonumber(due) < now + given.lease / 2 then redis.call('ZADD', key('outbox'), now + given.lease, id) end
  end
  local due = redis.call('ZRANGEBYSCORE', key('outbox'), 0, now, 'LIMIT', 0, 500)
  for _, id in ipairs(due) do
    if field(id, 'event') then
      redis.call('ZADD', key('outbox'), now + given.lease, id)
    else
      redis.call('ZREM', key('outbox'), id)
    end
  end
  return due
end

function actions.record_delivery(given)
  local id = given.id
  if field(id, 'delivery') ~= 'pending' then return end
  redis.call('HINCRBY', key('job', id), 'deliveries', 1)
  redis.call('HINCRBY', key('count', 'events'), given.error and 'webhook_failed' or 'webhook_delivered', 1)
  set(id, 'delivery_error', given.error or '')
  if given.retry_in then
    redis.call('ZADD', key('outbox'), now + given.retry_in, id)
  else
    set(id, 'delivery', given.error and 'failed' or 'delivered')
    redis.call('ZREM', key('outbox'), id)
  end
end
