# Wayline for a team, on one host. ../deploy.md says how to start it.
name: wayline

x-wayline: &wayline
  # The image's entry point is an init, tini, which collects the browser's orphans.
  restart: unless-stopped
  stop_grace_period: 30s
  logging: &logging
    driver: local

x-server: &server
  <<: *wayline
  build:
    context: ../..
    dockerfile: workers/runner/Dockerfile
    args:
      EXTRAS: server,agents
  env_file:
    - path: server.env
      required: false
  environment:
    WAYLINE_PORT: "8470"
    WAYLINE_DATABASE_URL: postgresql://wayline@postgres:5432/wayline
    PGPASSWORD: &postgres-password ${POSTGRES_PASSWORD:?set it in .env, to the output of openssl rand -hex 24}
    WAYLINE_REDIS_URL: redis://:${VALKEY_PASSWORD:?set it in .env, to the output of openssl rand -hex 24}@valkey:6379
    WAYLINE_MASTER_KEY: ${WAYLINE_MASTER_KEY:?set it in .env, to the output of openssl rand -base64 32}
    WAYLINE_EVIDENCE_URL: ${WAYLINE_EVIDENCE_URL:-/evidence}
  networks: [default, servers]
  depends_on:
    postgres:
      condition: service_healthy
    valkey:
      condition: service_healthy

x-checks: &checks
  interval: 15s
  timeout: 15s
  retries: 4
  start_period: 2m

services:
  service:
    <<: *server
    command: [serve, --host, 0.0.0.0]
    ports:
      - ${WAYLINE_PUBLISH:-127.0.0.1:8470}:8470
    volumes:
      - service:/data
      - evidence:/evidence
    healthcheck:
      <<: *checks
      test:
        - CMD
        - python
        - -c
        - |
          from http.client import HTTPConnection
          service = HTTPConnection("127.0.0.1", 8470)
          service.request("GET", "/healthz")
          raise SystemExit(service.getresponse().status != 200)

  worker:
    <<: *server
    command: [worker]
    volumes:
      - evidence:/evidence
    healthcheck:
      <<: *checks
      test: [CMD-SHELL, find /data/worker.alive -mmin -1 | grep -q .]

  runner:
    <<: *wayline
    build:
      context: ../..
      dockerfile: workers/runner/Dockerfile
    command: [runner]
    env_file:
      - path: runner.env
        required: false
    environment:
      WAYLINE_URL: http://service:8470
      # The service issues it once it runs: docker compose exec service wayline token create main --role runner
      WAYLINE_TOKEN: ${WAYLINE_RUNNER_TOKEN:-}
      WAYLINE_LABELS: ${WAYLINE_RUNNER_LABELS:-role=synthetic-runner}
    volumes:
      - runner:/data
    depends_on: [service]
    healthcheck:
      <<: *checks
      test: [CMD, wayline, runner, status, --check]

  postgres:
    image: postgres:17
    restart: unless-stopped
    logging: *logging
    shm_size: 256mb
    environment:
      POSTGRES_USER: wayline
      POSTGRES_DB: wayline
      POSTGRES_PASSWORD: *postgres-password
    volumes:
      - postgres:/var/lib/postgresql/data
    networks: [servers]
    healthcheck:
      <<: *checks
      # Over TCP, because the server that first creates the database answers only on a socket.
      test: [CMD, pg_isready, --quiet, --host, 127.0.0.1, --port, "5432", --username, wayline]

  valkey:
    image: valkey/valkey:9
    restart: unless-stopped
    logging: *logging
    # It only wakes workers, so it saves nothing.
    command: [valkey-server, --port, "6379", --save, "", --requirepass, "${VALKEY_PASSWORD:?}"]
    environment:
      REDISCLI_AUTH: ${VALKEY_PASSWORD:?}
    networks: [servers]
    healthcheck:
      <<: *checks
      test: [CMD, valkey-cli, -e, -p, "6379", ping]

networks:
  servers:
    internal: true

volumes:
  service:
  evidence:
  runner:
  postgres:
