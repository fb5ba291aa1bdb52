#!/usr/bin/env bash
# run.sh redis|lavik: starts docker-compose.yml in a clean clone, and runs the system tests on it.
# Kafka gives out its own name, so /etc/hosts must have `127.0.0.1 kafka`.
set -euo pipefail
cd "$(dirname "$0")/../../.."

export COMPOSE_PROJECT_NAME=laurel-test
export COMPOSE_FILE=docker-compose.yml:test/topology/compose/publish-stores.yml
case "${1:-}" in
  redis) ;;
  lavik) COMPOSE_FILE+=:deploy/compose/lavik.yml ;;
  *) echo "Usage: $0 redis|lavik" >&2 && exit 2 ;;
esac

# Neither step replaces a file, so a clone that runs a real Laurel is left alone.
sh deploy/compose/new-secrets.sh
(set -C && echo "LAUREL_JWT_SECRET=$(openssl rand -hex 32)" >laurel.env)
set -a
source .env
source laurel.env
LAVIK_DATA_SIZE=2G
LAUREL_URL=http://127.0.0.1:8080
LAUREL_API_KEY=$LAUREL_ADMIN_KEYS
LAUREL_KAFKA_BROKERS=kafka:9092
LAUREL_MYSQL_URL=mysql://laurel:$MYSQL_PASSWORD@127.0.0.1:3306/laurel
LAUREL_REDIS_URL=redis://:$REDIS_PASSWORD@127.0.0.1:6379
LAUREL_CLICKHOUSE_URL=http://laurel:$CLICKHOUSE_PASSWORD@127.0.0.1:8123
set +a

finish() {
  [ $? = 0 ] || docker compose logs --tail 100
  docker compose down --volumes
  rm .env laurel.env
}
trap finish EXIT

npm run prepare
docker compose up --build --wait
npx vitest run --config test/topology/compose/vitest.config.ts
