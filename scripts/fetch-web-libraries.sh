#!/usr/bin/env bash
# Copies the dashboard's browser libraries from npm, as services/dashboard/web/packages.txt lists
# them. Only changing a version needs this, or Node.
set -euo pipefail
web=$(cd "$(dirname "$0")/../services/dashboard/web" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

grep -v '^#' "$web/packages.txt" | while read -r package files; do
  name=$(basename "${package%@*}")
  rm -rf package
  tar xzf "$(npm pack --silent "$package")"
  for file in $files; do
    install -D -m 644 "package/$file" "third_party/$name/$(basename "$file")"
  done
done
rm -rf "$web/third_party"
mv third_party "$web"
