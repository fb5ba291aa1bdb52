# For run.sh: lets tests on the host look inside the stores.
services:
  kafka: { ports: ["127.0.0.1:9092:9092"] }
  mysql: { ports: ["127.0.0.1:3306:3306"] }
  redis: { ports: ["127.0.0.1:6379:6379"] }
  clickhouse: { ports: ["127.0.0.1:8123:8123"] }

networks:
  # Docker publishes no port of an internal network.
  stores: { internal: false }
