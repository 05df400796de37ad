# One machine, with every published port on loopback. docs/deploy.md says how to make the three secrets.
name: launchgate

x-launchgate: &launchgate
  build: .
  cap_drop: [ALL]
  security_opt: [no-new-privileges:true]
  # For OTEL_ variables, and those that the configuration names.
  env_file:
    - { path: .env, required: false }
  environment:
    DATABASE_URL: postgres://launchgate:${POSTGRES_PASSWORD:?see docs/deploy.md}@postgres:5432/launchgate
    TEMPORAL_ADDRESS: temporal:7233
    TEMPORAL_UI_URL: http://127.0.0.1:8233
    LAUNCHGATE_ADMIN_KEY: ${LAUNCHGATE_ADMIN_KEY:?see docs/deploy.md}
    LAUNCHGATE_SECRET_KEY: ${LAUNCHGATE_SECRET_KEY:?see docs/deploy.md}
  volumes:
    - launchgate:/data
    - ${CONFIG_DIR:-./deploy/compose/plain}:/etc/launchgate:ro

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
    command: [api, --config=/etc/launchgate/launchgate.yaml, --host=0.0.0.0, --port=3000]
    depends_on: *after-migration
    restart: unless-stopped
    stop_grace_period: 45s
    ports:
      - 127.0.0.1:3000:3000
    healthcheck:
      test: [CMD, node, -e, "fetch('http://127.0.0.1:3000/readyz').then((reply) => process.exit(reply.ok ? 0 : 1))"]
      interval: 10s
      start_period: 30s

  worker:
    <<: *launchgate
    command: [worker, --config=/etc/launchgate/launchgate.yaml, --host=0.0.0.0, --port=3001]
    depends_on: *after-migration
    restart: unless-stopped
    # A worker finishes its calls in flight before it stops, and a step may take 5m by default.
    stop_grace_period: 5m30s
    healthcheck:
      test: [CMD, node, -e, "fetch('http://127.0.0.1:3001/readyz').then((reply) => process.exit(reply.ok ? 0 : 1))"]
      interval: 10s
      start_period: 30s

  postgres:
    image: postgres:17-bookworm
    restart: unless-stopped
    environment:
      POSTGRES_USER: launchgate
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?see docs/deploy.md}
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

  # One broker, with no authentication. Nothing waits for it: events are kept in Postgres until it is there.
  kafka:
    profiles: [kafka]
    image: apache/kafka:4.1.0
    restart: unless-stopped
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@127.0.0.1:9093
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_INTER_BROKER_LISTENER_NAME: CONTAINERS
      KAFKA_LISTENERS: CONTAINERS://:19092,HOST://:9092,CONTROLLER://:9093
      KAFKA_ADVERTISED_LISTENERS: CONTAINERS://kafka:19092,HOST://127.0.0.1:9092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: CONTAINERS:PLAINTEXT,HOST:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: 1
      KAFKA_LOG_DIRS: /var/lib/kafka/data
    volumes:
      - kafka:/var/lib/kafka/data
    ports:
      - 127.0.0.1:9092:9092

  kafka-topic:
    profiles: [kafka]
    image: apache/kafka:4.1.0
    depends_on: [kafka]
    restart: on-failure
    entrypoint: [/opt/kafka/bin/kafka-topics.sh]
    command: [--bootstrap-server=kafka:19092, --create, --if-not-exists, --topic=launchgate.events, --partitions=6]

  prometheus:
    profiles: [monitoring]
    image: prom/prometheus:v3.5.0
    restart: unless-stopped
    volumes:
      - ./deploy/monitoring/prometheus.yml:/etc/prometheus/prometheus.yml:ro
      - ./deploy/monitoring/alerts.yml:/etc/prometheus/alerts.yml:ro
      - prometheus:/prometheus
    ports:
      - 127.0.0.1:9090:9090

  # Read-only, and with no account: all that it shows comes from the mounted files.
  grafana:
    profiles: [monitoring]
    image: grafana/grafana:12.1.0
    depends_on: [prometheus]
    restart: unless-stopped
    environment:
      GF_AUTH_ANONYMOUS_ENABLED: 'true'
      GF_AUTH_DISABLE_LOGIN_FORM: 'true'
      GF_SECURITY_DISABLE_INITIAL_ADMIN_CREATION: 'true'
      GF_ANALYTICS_REPORTING_ENABLED: 'false'
    volumes:
      - ./deploy/monitoring/grafana/provisioning:/etc/grafana/provisioning:ro
      - ./deploy/monitoring/grafana/dashboards:/etc/grafana/dashboards:ro
    ports:
      - 127.0.0.1:3300:3000

volumes:
  kafka:
  prometheus:
  launchgate:
  postgres:
  temporal:
