#!/bin/sh
# Writes new passwords to deploy/.env, which the Compose and Kubernetes files read. It never
# replaces that file.
set -euC
umask 077
cd "$(dirname "$0")"
for name in CLIENT_PASSWORD DISPATCHER_PASSWORD ADAPTER_PASSWORD STAKEHOLDER_PASSWORD GRADER_PASSWORD \
  RECORDER_PASSWORD ROUTE_PASSWORD CLICKHOUSE_RECORDER_PASSWORD CLICKHOUSE_CLIENT_PASSWORD \
  CLICKHOUSE_READER_PASSWORD GRAFANA_PASSWORD DASHBOARD_TOKEN; do
  # NATS would read a value that begins with a digit as a number.
  echo "$name=p$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')"
done >.env
