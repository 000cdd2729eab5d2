#!/usr/bin/env bash
# Type-checks the Python source. Scenarios reuse module names, so each folder is its own run.
# With arguments, checks only those scenario folders.
set -euo pipefail
shopt -s nullglob
root=$(cd "$(dirname "$0")/.." && pwd)
mypy=${MYPY:-mypy}

# check FOLDER IMPORT_PATH [FILE…]
check() {
  local folder=$1 imports=$2
  shift 2
  [ $# -gt 0 ] || return 0
  MYPYPATH="$folder:$imports" "$mypy" --config-file "$root/mypy.ini" --no-error-summary \
    --explicit-package-bases --cache-dir "${MYPY_CACHE_DIR:-$root/.mypy_cache}" "$@"
}

# check_tree FOLDER IMPORT_PATH
check_tree() {
  local files
  mapfile -t files < <(find "$1" -name '*.py' -not -name 'test_*')
  check "$1" "$2" "${files[@]}"
}

check_scenario() {
  local case=$1 shared="$root/scenarios:$root/pkg/pyhost/python"
  local system="$case/workspace/system:$root/pkg/workspace/assets"
  check "$case" "$shared" "$case"/*.py "$case"/{services,solutions,bypasses,probes,alternates}/*.py
  check_tree "$case/workspace/system" "$system"
  for overlay in "$case"/solutions/overlays/*/system; do
    check_tree "$overlay" "$system"
  done
}

if [ $# -eq 0 ]; then
  check "$root/scenarios" "" "$root"/scenarios/fdekit/*.py
  while read -r folder; do
    check_tree "$folder" ""
  done < <(find "$root/pkg" "$root/services" "$root/benchmarks" -name '*.py' -not -path '*/testdata/*' -printf '%h\n' | sort -u)
  while read -r file; do
    set -- "$@" "$(dirname "$file")"
  done < <(find "$root/scenarios" "$root/internal" -name engagement.json -not -path '*/testdata/*')
fi
for case in "$@"; do
  check_scenario "$(cd "$case" && pwd)"
done
