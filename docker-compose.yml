# make env && docker compose up --build --scale worker=2
# Any further LOTWISE_* setting goes in .env.

x-lotwise: &lotwise
  build: .
  env_file: .env
  environment:
    LOTWISE_REDIS_URL: redis://:${REDIS_PASSWORD:?run `make env` to make the secrets}@redis:6379/0
    LOTWISE_API_KEYS: ${LOTWISE_API_KEYS:?run `make env` to make the secrets}
  depends_on:
    redis:
      condition: service_healthy
  init: true
  restart: unless-stopped
  stop_grace_period: 15s
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

services:
  api:
    <<: *lotwise
    command: [lotwise, api]
    ports: ["${PUBLISH:-127.0.0.1:8000}:8000"]

  worker:
    <<: *lotwise
    command: [lotwise, worker]
    healthcheck:
      test: [CMD, lotwise, check-worker]
      interval: 30s
      start_period: 5m

  redis:
    image: valkey/valkey:9
    command:
      - valkey-server
      - --requirepass
      - ${REDIS_PASSWORD:?run `make env` to make the secrets}
      - --appendonly
      - "yes"
      - --appendfsync
      - always
      - --save
      - ""
      - --maxmemory
      - ${REDIS_MEMORY:-2gb}
      - --maxmemory-policy
      - noeviction
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?run `make env` to make the secrets}
    healthcheck:
      test: [CMD-SHELL, valkey-cli ping | grep -q PONG]
      interval: 5s
      start_period: 2m
    volumes: ["data:/data"]
    restart: unless-stopped

volumes:
  data:
