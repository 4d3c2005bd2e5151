# One replica, with Prometheus and Grafana. docs/operations.md shows the .env file it needs.
# `--profile rooms` adds rooms on PostgreSQL, as docs/rooms.md describes.
services:
  ronda:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    image: ronda:1.2.0
    # The name exists only in a local build, and must never be fetched from a registry.
    pull_policy: build
    environment:
      RONDA_STATE_KEYS: ${RONDA_STATE_KEYS:?set it in deploy/.env}
      RONDA_API_KEYS: ${RONDA_API_KEYS:?set it in deploy/.env}
      RONDA_WORKERS: ${RONDA_WORKERS:-1}
    ports:
      - 127.0.0.1:50051:50051
      - 127.0.0.1:8080:8080
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    stop_grace_period: 30s
    restart: unless-stopped

  prometheus:
    image: prom/prometheus:v3.5.0
    volumes:
      - ./prometheus:/etc/prometheus:ro
      - prometheus:/prometheus
    ports:
      - 127.0.0.1:9090:9090
    restart: unless-stopped

  grafana:
    image: grafana/grafana:12.1.0
    environment:
      GF_SECURITY_ADMIN_PASSWORD: ${GRAFANA_PASSWORD:?set it in deploy/.env}
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/dashboards/ronda.json
      GF_ANALYTICS_REPORTING_ENABLED: "false"
    volumes:
      - ./grafana/provisioning:/etc/grafana/provisioning:ro
      - ./grafana/dashboards:/etc/grafana/dashboards:ro
      - grafana:/var/lib/grafana
    ports:
      - 127.0.0.1:3000:3000
    restart: unless-stopped

  rooms:
    profiles: [rooms]
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    image: ronda-rooms:1.2.0
    pull_policy: build
    # It calls the referee with the first of its keys.
    entrypoint: [sh, -c, 'RONDA_API_KEY=$${RONDA_API_KEYS%%[, ]*} exec ronda-rooms "$$@"', sh]
    command:
      - --host=0.0.0.0
      - --referee=ronda:50051
      - --database=postgresql://rooms@postgres:5432/rooms
    environment:
      RONDA_API_KEYS: ${RONDA_API_KEYS:?set it in deploy/.env}
      PGPASSWORD: ${POSTGRES_PASSWORD:-}
    healthcheck:
      test: [CMD, python, -c, "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8090); c.request('GET', '/health'); raise SystemExit(c.getresponse().status != 200)"]
    depends_on:
      ronda: {condition: service_started}
      postgres: {condition: service_healthy}
    ports:
      - 127.0.0.1:8090:8090
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    restart: unless-stopped

  postgres:
    profiles: [rooms]
    image: postgres:17
    environment:
      POSTGRES_USER: rooms
      # It refuses to start without one. `:?` would ask for it without the profile too.
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-}
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=rooms]
      interval: 2s
      start_period: 60s
    volumes:
      - postgres:/var/lib/postgresql/data
    restart: unless-stopped

volumes:
  postgres:
  prometheus:
  grafana:
