#!/usr/bin/env bash
# Fuzzes every target in turn, since go test takes one at a time. Its arguments go to go test.
set -euo pipefail
cd "$(dirname "$0")/.."

grep -r --include '*_test.go' -oE '^func Fuzz[A-Za-z0-9_]+' cmd internal pkg services | sort | while IFS=': ' read -r file _ target; do
  echo "== $target in ${file%/*}"
  go test -vet=off -run '^$' -fuzz "^$target\$" "$@" "./${file%/*}"
done
