-- A dataset's `jobs` field counts the unfinished jobs that use it. It neither expires nor can be deleted under them.

function actions.commit(given)
  local dataset = key('dataset', given.id)
  write_chunks(dataset)
  redis.call('HSET', dataset, 'owner', given.owner)
  keep_until(dataset, given.expiry)
end

function actions.delete(given)
  local dataset = key('dataset', given.id)
  if tonumber(redis.call('HGET', dataset, 'jobs') or 0) > 0 then return 0 end
  redis.call('UNLINK', dataset)
  return 1
end
