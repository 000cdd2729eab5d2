# A cluster on one machine. See docs/operations.md.
#
#   deploy/passwords.sh
#   docker compose -f deploy/compose.yaml up -d --build
name: fdegym

x-service: &service
  build: {context: .., dockerfile: deploy/Dockerfile}
  restart: unless-stopped
  stop_grace_period: 40s # FDEGYM_DRAIN, and time to report what was cut off
  cap_drop: [ALL]
  depends_on:
    nats: {condition: service_healthy}
  healthcheck:
    test: [CMD, curl, -fsS, "http://127.0.0.1:9100/readyz"]
    interval: 5s
    start_period: 1m

# Bubblewrap makes namespaces and mounts a /proc, which Docker's default profiles forbid. Without
# these three options the sandbox is Landlock, if the host's kernel has it.
x-sandboxing: &sandboxing
  <<: *service
  security_opt: [seccomp=unconfined, apparmor=unconfined, systempaths=unconfined]
  pids_limit: 8192

# These are passed on where they are set, in the shell or in deploy/.env.
x-model-keys: &model-keys
  OPENAI_API_KEY:
  OPENAI_BASE_URL:
  ANTHROPIC_API_KEY:
  ANTHROPIC_BASE_URL:
  OPENROUTER_API_KEY:

services:
  nats:
    image: nats:2.15-alpine
    command: [--config, /etc/nats/server.conf]
    restart: unless-stopped
    environment:
      CLIENT_PASSWORD: ${CLIENT_PASSWORD:?run deploy/passwords.sh}
      DISPATCHER_PASSWORD: ${DISPATCHER_PASSWORD:?}
      ADAPTER_PASSWORD: ${ADAPTER_PASSWORD:?}
      STAKEHOLDER_PASSWORD: ${STAKEHOLDER_PASSWORD:?}
      GRADER_PASSWORD: ${GRADER_PASSWORD:?}
      RECORDER_PASSWORD: ${RECORDER_PASSWORD:?}
    volumes:
      - ./nats/server.conf:/etc/nats/server.conf:ro
      - ./stack/local/users.conf:/etc/nats/users.conf:ro
      - nats:/data
    ports: ["127.0.0.1:4222:4222"]
    healthcheck:
      test: [CMD, wget, -q, --spider, "http://127.0.0.1:8222/healthz"]
      interval: 5s

  clickhouse:
    image: clickhouse/clickhouse-server:26.7
    restart: unless-stopped
    environment:
      CLICKHOUSE_RECORDER_PASSWORD: ${CLICKHOUSE_RECORDER_PASSWORD:?}
      CLICKHOUSE_CLIENT_PASSWORD: ${CLICKHOUSE_CLIENT_PASSWORD:?}
      CLICKHOUSE_READER_PASSWORD: ${CLICKHOUSE_READER_PASSWORD:?}
    volumes:
      - ./clickhouse/users.xml:/etc/clickhouse-server/users.d/fdegym.xml:ro
      - clickhouse:/var/lib/clickhouse
    ports: ["127.0.0.1:9000:9000"]
    ulimits: {nofile: 262144}
    healthcheck:
      test: [CMD, wget, -q, --spider, "http://127.0.0.1:8123/ping"]
      interval: 5s
      start_period: 1m

  recorder:
    <<: *service
    command: [serve, recorder]
    depends_on:
      nats: {condition: service_healthy}
      clickhouse: {condition: service_healthy}
    environment:
      FDEGYM_NATS_URL: nats://recorder:${RECORDER_PASSWORD}@nats:4222
      FDEGYM_CLICKHOUSE_URL: clickhouse://recorder:${CLICKHOUSE_RECORDER_PASSWORD}@clickhouse:9000/fdegym

  dispatcher:
    <<: *service
    command: [serve, dispatcher]
    environment:
      FDEGYM_NATS_URL: nats://dispatcher:${DISPATCHER_PASSWORD}@nats:4222

  stakeholder:
    <<: *service
    command: [serve, stakeholder]
    environment:
      <<: *model-keys
      FDEGYM_NATS_URL: nats://stakeholder:${STAKEHOLDER_PASSWORD}@nats:4222

  adapter:
    <<: *sandboxing
    command: [serve, adapter]
    environment:
      <<: *model-keys
      FDEGYM_NATS_URL: nats://adapter:${ADAPTER_PASSWORD}@nats:4222

  grader:
    <<: *sandboxing
    command: [serve, grader]
    environment:
      <<: *model-keys
      FDEGYM_NATS_URL: nats://grader:${GRADER_PASSWORD}@nats:4222

  dashboard:
    <<: *service
    command: [serve, dashboard]
    depends_on:
      recorder: {condition: service_healthy} # it makes the tables
    environment:
      FDEGYM_NATS_URL: nats://client:${CLIENT_PASSWORD}@nats:4222
      FDEGYM_CLICKHOUSE_URL: clickhouse://client:${CLICKHOUSE_CLIENT_PASSWORD}@clickhouse:9000/fdegym
      FDEGYM_DASHBOARD_ADDR: 0.0.0.0:7878
      FDEGYM_DASHBOARD_TOKEN: ${DASHBOARD_TOKEN:?}
    volumes: [dashboard:/data]
    ports: ["127.0.0.1:7878:7878"]

  grafana:
    image: grafana/grafana:12.2.0
    profiles: [grafana]
    restart: unless-stopped
    environment:
      GF_PLUGINS_PREINSTALL_SYNC: grafana-clickhouse-datasource
      GF_SECURITY_ADMIN_PASSWORD: ${GRAFANA_PASSWORD:?}
      CLICKHOUSE_READER_PASSWORD: ${CLICKHOUSE_READER_PASSWORD:?}
    volumes:
      - ./grafana/datasource.yaml:/etc/grafana/provisioning/datasources/fdegym.yaml:ro
      - ./grafana/provider.yaml:/etc/grafana/provisioning/dashboards/fdegym.yaml:ro
      - ./grafana/dashboard.json:/etc/grafana/dashboards/fdegym.json:ro
    ports: ["127.0.0.1:3000:3000"]

volumes:
  nats:
  clickhouse:
  dashboard:
