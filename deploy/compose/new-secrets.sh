#!/bin/sh
# Writes the .env that docker-compose.yml needs, with a random value for each secret.
set -eu
cd "$(dirname "$0")/../.."

if [ -e .env ]; then
  echo ".env exists, and the stores may know its passwords. It was left as it is." >&2
  exit 1
fi

random_hex() {
  od -An -v -N"$1" -tx1 /dev/urandom | tr -d ' \n'
}

umask 077
for name in LAUREL_ADMIN_KEYS LAUREL_INGEST_KEYS LAUREL_READ_KEYS LAUREL_ENCRYPTION_KEYS \
  MYSQL_PASSWORD MYSQL_ROOT_PASSWORD REDIS_PASSWORD CLICKHOUSE_PASSWORD GRAFANA_PASSWORD; do
  echo "$name=$(random_hex 24)"
done >.env
# Kafka wants 16 bytes in base64, which is 22 characters with the last one's low bits clear.
echo "KAFKA_CLUSTER_ID=$(random_hex 11 | cut -c2-)A" >>.env

echo "Wrote .env. The API keys are in it."
