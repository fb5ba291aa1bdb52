# Laurel on one Docker host. See docs/deploy.md.
#
#   sh deploy/compose/new-secrets.sh
#   docker compose up --build --wait
name: laurel

x-stores: &stores
  LAUREL_KAFKA_BROKERS: kafka:9092
  LAUREL_MYSQL_URL: mysql://laurel:${MYSQL_PASSWORD:?run deploy/compose/new-secrets.sh}@mysql:3306/laurel
  LAUREL_REDIS_URL: redis://:${REDIS_PASSWORD:?run deploy/compose/new-secrets.sh}@redis:6379
  LAUREL_CLICKHOUSE_URL: http://laurel:${CLICKHOUSE_PASSWORD:?run deploy/compose/new-secrets.sh}@clickhouse:8123

x-laurel: &laurel
  image: laurel:0.2.0
  # Built by `migrate`. An image of this name in a registry would be a stranger's.
  pull_policy: never
  env_file:
    - deploy/compose/defaults.env
    # Yours, for any LAUREL_* setting that this file does not make.
    - { path: laurel.env, required: false }
  read_only: true
  cap_drop: [ALL]
  security_opt: [no-new-privileges:true]
  networks: [stores, services]

x-service: &service
  <<: *laurel
  environment:
    <<: *stores
    LAUREL_ADMIN_KEYS: ${LAUREL_ADMIN_KEYS:?run deploy/compose/new-secrets.sh}
    LAUREL_INGEST_KEYS: ${LAUREL_INGEST_KEYS:-}
    LAUREL_READ_KEYS: ${LAUREL_READ_KEYS:-}
    LAUREL_ENCRYPTION_KEYS: ${LAUREL_ENCRYPTION_KEYS:-}
  restart: unless-stopped
  stop_grace_period: 25s
  depends_on:
    migrate: { condition: service_completed_successfully }
    redis: { condition: service_healthy }
  healthcheck:
    test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8080/readyz"]
    interval: 5s
    timeout: 5s
    start_period: 60s

x-store: &store
  restart: unless-stopped
  stop_grace_period: 60s
  networks: [stores]

x-store-health: &store-health
  interval: 5s
  timeout: 5s
  start_period: 120s

services:
  nginx:
    image: nginx:1.30.0-alpine
    entrypoint: [nginx, -c, /etc/laurel/nginx.conf, -p, /tmp, -e, stderr]
    user: "101:101"
    read_only: true
    cap_drop: [ALL]
    tmpfs: [/tmp]
    volumes: [./deploy/nginx:/etc/laurel:ro]
    ports: ["${LISTEN:-127.0.0.1:8080}:8080"]
    networks: [services]
    restart: unless-stopped
    stop_grace_period: 20s
    depends_on: [round-service, ingest-gateway, query-api, analytics-sync]
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8080/healthz"]
      interval: 5s

  round-service: { <<: *service, command: [serve, round-service] }
  ingest-gateway: { <<: *service, command: [serve, ingest-gateway] }
  settlement: { <<: *service, command: [serve, settlement] }
  query-api: { <<: *service, command: [serve, query-api] }
  analytics-sync: { <<: *service, command: [serve, analytics-sync] }

  migrate:
    <<: *laurel
    build: { context: ., dockerfile: deploy/Dockerfile }
    command: [migrate]
    # The repair commands, which are run in this container too, keep long lists there.
    volumes: [/tmp]
    environment:
      <<: *stores
      # With one replica, Laurel's topics are synced to disk before each acknowledgement.
      LAUREL_KAFKA_REPLICAS: "1"
    depends_on:
      kafka: { condition: service_healthy }
      mysql: { condition: service_healthy }
      clickhouse: { condition: service_healthy }

  kafka:
    <<: *store
    image: apache/kafka:4.1.2
    environment:
      # Laurel knows its log by this id. Change it whenever the volume is replaced.
      CLUSTER_ID: ${KAFKA_CLUSTER_ID:?run deploy/compose/new-secrets.sh}
      KAFKA_NODE_ID: "1"
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LISTENERS: PLAINTEXT://:9092,CONTROLLER://localhost:9093
      KAFKA_ADVERTISED_LISTENERS: PLAINTEXT://kafka:9092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_LOG_DIRS: /var/lib/kafka/data
      KAFKA_AUTO_CREATE_TOPICS_ENABLE: "false"
      KAFKA_OFFSETS_TOPIC_NUM_PARTITIONS: "1"
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: "1"
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: "1"
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: "1"
    volumes: [kafka:/var/lib/kafka/data]
    healthcheck:
      <<: *store-health
      test: [CMD, bash, -c, "exec 3<>/dev/tcp/127.0.0.1/9092"]

  mysql:
    <<: *store
    image: mysql:8.4.2
    command:
      - --innodb-buffer-pool-size=${MYSQL_BUFFER_POOL:-1G}
      - --innodb-redo-log-capacity=1G
      - --max-connections=500
      # Kafka is the log that brings a restored backup up to date.
      - --skip-log-bin
    environment:
      MYSQL_DATABASE: laurel
      MYSQL_USER: laurel
      MYSQL_PASSWORD: ${MYSQL_PASSWORD}
      MYSQL_ROOT_PASSWORD: ${MYSQL_ROOT_PASSWORD:?run deploy/compose/new-secrets.sh}
    volumes: [mysql:/var/lib/mysql]
    healthcheck:
      <<: *store-health
      # Over TCP, which the server that does the first set-up does not listen on.
      test: [CMD, mysqladmin, ping, --host=127.0.0.1]

  # It saves nothing: Laurel refills it from MySQL.
  redis:
    <<: *store
    image: redis:8.8.0-alpine
    command: [--requirepass, "${REDIS_PASSWORD}", --save, "", --appendonly, "no"]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD}
    healthcheck:
      <<: *store-health
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]

  clickhouse:
    <<: *store
    image: clickhouse/clickhouse-server:26.7.5.10
    environment:
      CLICKHOUSE_USER: laurel
      CLICKHOUSE_PASSWORD: ${CLICKHOUSE_PASSWORD}
    ulimits:
      nofile: 262144
    volumes:
      - clickhouse:/var/lib/clickhouse
      # Keeps players' ids out of its logs. The image has a file of its own in that folder.
      - ./deploy/clickhouse/logs.xml:/etc/clickhouse-server/config.d/laurel-logs.xml:ro
    healthcheck:
      <<: *store-health
      # By name, since the server that does the first set-up listens on loopback.
      test: [CMD, wget, -q, -O, /dev/null, "http://clickhouse:8123/ping"]

  prometheus:
    profiles: [monitoring]
    image: prom/prometheus:v3.5.0
    volumes: [./deploy/prometheus:/etc/prometheus:ro, prometheus:/prometheus]
    ports: ["127.0.0.1:9090:9090"]
    networks: [services]
    restart: unless-stopped
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:9090/-/ready"]
      interval: 5s

  grafana:
    profiles: [monitoring]
    image: grafana/grafana:12.3.1
    environment:
      GF_SECURITY_ADMIN_PASSWORD: ${GRAFANA_PASSWORD:?run deploy/compose/new-secrets.sh}
      GF_ANALYTICS_REPORTING_ENABLED: "false"
    volumes:
      - ./deploy/grafana/datasource.yml:/etc/grafana/provisioning/datasources/laurel.yml:ro
      - ./deploy/grafana/provider.yml:/etc/grafana/provisioning/dashboards/laurel.yml:ro
      - ./deploy/grafana/dashboard.json:/etc/laurel/dashboard.json:ro
      - grafana:/var/lib/grafana
    ports: ["127.0.0.1:3000:3000"]
    networks: [services]
    restart: unless-stopped
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:3000/api/health"]
      interval: 5s
      start_period: 60s

networks:
  services:
  # Kafka takes no password here, so only Laurel's own containers can reach the stores.
  stores: { internal: true }

volumes:
  kafka:
  mysql:
  clickhouse:
  prometheus:
  grafana:
