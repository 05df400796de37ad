# One machine, with every published port on loopback. docs/install.md says how to make the three secrets.
name: launchgate

x-launchgate: &launchgate
  build: .
  init: true
  environment:
    DATABASE_URL: postgres://launchgate:${POSTGRES_PASSWORD:?see docs/install.md}@postgres:5432/launchgate
    TEMPORAL_ADDRESS: temporal:7233
    TEMPORAL_UI_URL: http://127.0.0.1:8233
    LAUNCHGATE_ADMIN_KEY: ${LAUNCHGATE_ADMIN_KEY:?see docs/install.md}
    LAUNCHGATE_SECRET_KEY: ${LAUNCHGATE_SECRET_KEY:?see docs/install.md}
  volumes:
    - launchgate:/data

x-after-migration: &after-migration
  migrate: { condition: service_completed_successfully }
  temporal: { condition: service_healthy }

services:
  migrate:
    <<: *launchgate
    command: [migrate]
    depends_on:
      postgres: { condition: service_healthy }

  api:
    <<: *launchgate
    command: [api, --host, 0.0.0.0, --port, '3000']
    depends_on: *after-migration
    restart: unless-stopped
    ports:
      - 127.0.0.1:3000:3000
    healthcheck:
      test: [CMD, node, -e, "fetch('http://127.0.0.1:3000/readyz').then((reply) => process.exit(reply.ok ? 0 : 1))"]
      interval: 10s
      start_period: 30s

  worker:
    <<: *launchgate
    command: [worker]
    depends_on: *after-migration
    restart: unless-stopped
    # A worker finishes its calls in flight before it stops.
    stop_grace_period: 1m

  postgres:
    image: postgres:17-bookworm
    restart: unless-stopped
    environment:
      POSTGRES_USER: launchgate
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?see docs/install.md}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP: the server that runs while the database is first made listens only on a socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, launchgate]
      interval: 2s
      retries: 30

  # Temporal's single-process server and its UI, set up as under `launchgate dev`.
  temporal:
    image: temporalio/temporal:1.7.0
    restart: unless-stopped
    command:
      - server
      - start-dev
      - --ip=0.0.0.0
      - --db-filename=/home/temporal/temporal.db
      - --sqlite-pragma=journal_mode=WAL
      - --dynamic-config-value=history.transferProcessorMaxPollRPS=2000
      - --dynamic-config-value=history.timerProcessorMaxPollRPS=2000
      - --dynamic-config-value=system.enableActivityEagerExecution=true
      - --search-attribute=LaunchgatePlanId=Keyword
      - --search-attribute=LaunchgateTenant=Keyword
      - --search-attribute=LaunchgateCapsule=Keyword
    volumes:
      - temporal:/home/temporal
    ports:
      - 127.0.0.1:8233:8233
    healthcheck:
      test: [CMD, temporal, operator, cluster, health, --address, '127.0.0.1:7233']
      interval: 2s
      retries: 30

volumes:
  launchgate:
  postgres:
  temporal:
