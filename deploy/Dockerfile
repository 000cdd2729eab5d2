# From the repository's root: docker build -f deploy/Dockerfile -t fdegym .
FROM golang:1.26-trixie AS build
WORKDIR /src
ENV CGO_ENABLED=0 GOWORK=off
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN go build -trimpath -o /fdegym ./cmd/fdegym

FROM debian:trixie-slim
# What lies under /usr is what agents have to work with. curl also serves Compose's health checks.
# Debian keeps only the newest version of a package, so a pinned one would soon fail to install.
# hadolint ignore=DL3008
RUN apt-get update \
    && apt-get install -y --no-install-recommends bubblewrap ca-certificates curl git procps python3 sqlite3 tini \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --home-dir /data --create-home fdegym
COPY --from=build /fdegym /usr/local/bin/fdegym
USER 10001:10001
WORKDIR /data
ENV FDEGYM_DATA=/data FDEGYM_ADMIN_ADDR=:9100
EXPOSE 7878 9100
ENTRYPOINT ["tini", "--", "fdegym"]
CMD ["serve"]
