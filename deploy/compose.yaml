# Two replicas on PostgreSQL, behind HAProxy, watched by Prometheus.
# docs/containers.md tells how to make the image and the secrets.
name: lintel

x-confined: &confined
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-replica: &replica
  <<: *confined
  image: ${LINTEL_IMAGE:-lintel:0.1.0}
  secrets: [tokens, signing-key]
  # Its threads and its own memory limit follow these.
  cpus: 2
  mem_limit: 4g
  # Longer than --stop-time.
  stop_grace_period: 25s
  depends_on:
    postgres: { condition: service_healthy }

x-settings: &settings
  LINTEL_DATABASE: postgresql://lintel@postgres/lintel
  PGPASSWORD: &password ${POSTGRES_PASSWORD:?set it in deploy/.env}
  LINTEL_TOKENS: /run/secrets/tokens
  LINTEL_SIGNING_KEY: /run/secrets/signing-key

services:
  lintel-1:
    <<: *replica
    environment:
      <<: *settings
      LINTEL_ADVERTISE: lintel-1:7450
    volumes: ["lintel-1:/data"]

  lintel-2:
    <<: *replica
    environment:
      <<: *settings
      LINTEL_ADVERTISE: lintel-2:7450
    volumes: ["lintel-2:/data"]

  postgres:
    image: postgres:18
    restart: unless-stopped
    environment:
      POSTGRES_USER: lintel
      POSTGRES_PASSWORD: *password
    volumes: ["postgres:/var/lib/postgresql"]
    healthcheck:
      # Over TCP, which stays closed while the database is first made.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=lintel]
      interval: 2s
      retries: 30

  haproxy:
    <<: *confined
    image: haproxy:2.6
    # There is no TLS here, so tokens must not leave the machine.
    ports: ["127.0.0.1:7450:7450", "127.0.0.1:7451:7451"]
    volumes: ["./haproxy.cfg:/usr/local/etc/haproxy/haproxy.cfg:ro"]

  prometheus:
    <<: *confined
    image: prom/prometheus:v3.5.0
    ports: ["127.0.0.1:9090:9090"]
    volumes: ["./prometheus:/etc/prometheus:ro", "prometheus:/prometheus"]

secrets:
  tokens: { file: secrets/tokens }
  signing-key: { file: secrets/signing-key }

volumes:
  lintel-1:
  lintel-2:
  postgres:
  prometheus:
