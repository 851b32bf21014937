# A portal for a community, on one machine. docs/deploying.md says how to use it.
name: bardo

x-bardo: &bardo
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  init: true
  restart: unless-stopped
  stop_grace_period: 30s
  env_file: .env
  environment:
    DATABASE_URL: postgres://bardo:${POSTGRES_PASSWORD:?set it in deploy/.env}@postgres/bardo
    REDIS_URL: redis://redis/0
    BARDO_PUBLIC_URL: https://${DOMAIN:?set it in deploy/.env}
    BARDO_PROCESSES: heartbeat=0,render=0
  volumes:
    - home:/var/lib/bardo

x-worker: &worker
  <<: *bardo
  deploy:
    replicas: 2
  depends_on:
    portal:
      condition: service_started

services:
  # It migrates, and runs the pages, the scheduler and all that talks to the chain.
  portal:
    <<: *bardo
    command: up --host 0.0.0.0 --market ${MARKET:-live}
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import urllib.request as web; web.urlopen("http://127.0.0.1:8000/healthz")
      start_period: 2m
    depends_on:
      postgres:
        condition: service_healthy
      redis:
        condition: service_started

  # These refuse to start, and are tried again, until the portal has migrated.
  heartbeat:
    <<: *worker
    command: run heartbeat

  render:
    <<: *worker
    command: run render
    cpu_shares: 128

  postgres:
    image: postgres:15
    restart: unless-stopped
    command: postgres -c shared_buffers=512MB
    shm_size: 256mb
    environment:
      POSTGRES_USER: bardo
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username bardo
      interval: 3s
      start_period: 1m

  # It carries only nudges, so it saves nothing.
  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, ""]

  proxy:
    image: caddy:2
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    environment:
      DOMAIN: ${DOMAIN}
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

volumes:
  home:
  postgres:
  certificates:
