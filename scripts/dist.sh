#!/usr/bin/env bash
# Builds a release archive for each platform, and their checksums. `make dist` runs it.
# Usage: dist.sh VERSION FOLDER OS/ARCH…
set -euo pipefail
shopt -s nullglob
cd "$(dirname "$0")/.."

fail() {
  echo "dist: $*" >&2
  exit 2
}

[ $# -ge 3 ] || fail "give a version, a folder and at least one OS/ARCH"
version=$1 out=$2
shift 2
[[ $version =~ ^[0-9A-Za-z][0-9A-Za-z.+-]*$ ]] || fail "'$version' is not a version like 1.2.0"
for platform in "$@"; do
  [[ $platform =~ ^(linux|darwin)/(amd64|arm64)$ ]] || fail "'$platform' is not linux or darwin on amd64 or arm64, like linux/amd64"
done

# Without cgo, the Linux binary needs no C library, and any machine can build for any other.
export CGO_ENABLED=0
module=github.com/fdegym/fdegym
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# copy_notices FROM TO
copy_notices() {
  local file
  for file in "$1"/{LICEN[CS]E,UNLICENSE,Licen[cs]e,licen[cs]e,COPYING,NOTICE,PATENTS}* "$1"/*-LICENSE*; do
    if [ -f "$file" ] && [[ $file != *.go ]]; then
      mkdir -p "$2"
      cat "$file" >"$2/${file##*/}"
    fi
  done
}

# gather_licences TO takes those of Go, of each package that is linked in, and of the dashboard's libraries.
gather_licences() {
  local name root folder
  copy_notices "$(go env GOROOT)" "$1/go"
  [ -d "$1/go" ] || fail "$(go env GOROOT) has no LICENSE; build releases with a toolchain from go.dev"
  go list -deps -f '{{with .Module}}{{if not .Main}}{{.Path}}@{{.Version}}|{{.Dir}}|{{$.Dir}}{{end}}{{end}}' ./cmd/fdegym >"$work/packages"
  while IFS='|' read -r name root folder; do
    if [ ! -d "$1/$name" ]; then
      copy_notices "$root" "$1/$name"
      [ -d "$1/$name" ] || fail "$name has no licence file"
    fi
    # A module may hold borrowed code under a licence of its own.
    while [ "$folder" != "$root" ]; do
      copy_notices "$folder" "$1/$name${folder#"$root"}"
      folder=${folder%/*}
    done
  done <"$work/packages"
  for folder in services/dashboard/web/third_party/*; do
    copy_notices "$folder" "$1/dashboard/${folder##*/}"
  done
}

# The archives do not name the user who built them.
owner=(--uid 0 --gid 0)
if [[ $(tar --version) = *GNU* ]]; then
  owner=(--owner 0 --group 0)
fi

mkdir "$work/archives"
for platform in "$@"; do
  export GOOS=${platform%/*} GOARCH=${platform#*/}
  name=fdegym_${version}_${GOOS}_$GOARCH
  echo "building $name"
  top=$work/$name
  go build -ldflags "-s -w -X $module/pkg/version.Product=$version" -o "$top/fdegym" ./cmd/fdegym
  cp -R LICENSE README.md CONTRIBUTING.md docs schemas "$top"
  find "$top/schemas" -name '*.go' -delete
  gather_licences "$top/third_party"
  chmod -R u+w,go=rX "$top"
  tar -czf "$work/archives/$name.tar.gz" "${owner[@]}" --numeric-owner -C "$work" "$name"
done

sha256=(sha256sum)
command -v sha256sum >/dev/null || sha256=(shasum -a 256)
(cd "$work/archives" && "${sha256[@]}" -- *.tar.gz >SHA256SUMS)
mkdir -p "$out"
mv "$work"/archives/* "$out"
cat "$out/SHA256SUMS"
