.DEFAULT_GOAL := help
.PHONY: help build install dist demo test test-install race fuzz fixture recipes bench lint validate up down chaos

PREFIX ?= $(HOME)/.local
GOLANGCI_LINT ?= golangci-lint
SEEDS ?= 0
ROUNDS ?= 1
FUZZTIME ?= 15s
FUZZFLAGS ?=
VERSION ?= $(shell sed -n 's/^var Product = "\(.*\)"/\1/p' pkg/version/version.go)
PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64
DIST ?= dist
BENCH ?= .

# Where goroutines share state. The race detector needs a C compiler; without one they run plain.
CONCURRENT := ./pkg/bus/... ./pkg/memo/... ./pkg/pyhost/... ./services/dispatcher/...
CGO = $(shell CGO_ENABLED= go env CGO_ENABLED)
RACE = $(if $(filter 1,$(CGO)),-race)
# So do these, but the providers' SDKs and SQLite take minutes to compile for the race detector.
CONCURRENT_AND_HEAVY := ./pkg/model/... ./pkg/steps/... ./services/... ./internal/viewer/... ./cmd/...

MEASURE = BENCH_PEER=$(CURDIR)/bin/peer go test -vet=off -run '^$$' -timeout 0 -p 1 -bench '$(BENCH)'
# Those of benchmarks/ that take seconds get five rounds, and the others one.
SHORT_BENCHMARKS := Turn|Recording
LONG_BENCHMARKS := Tenfold|WaitingRuns|Rescoring|LargeLog

help: ## list the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  make %-14s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)

build: ## build bin/fdegym
	go build -o bin/fdegym ./cmd/fdegym

install: build ## copy it to $(PREFIX)/bin
	install -d $(PREFIX)/bin
	install bin/fdegym $(PREFIX)/bin/fdegym

dist: ## build release archives and their checksums in dist/; VERSION=1.2.0, PLATFORMS=linux/amd64
	@scripts/dist.sh '$(VERSION)' '$(DIST)' $(PLATFORMS)

demo: build ## score four scripted agents, then rescore the log
	@bin/fdegym demo

test: ## run the tests
	@go test -vet=off $(filter-out $(shell go list $(CONCURRENT)),$(shell go list work))
	@CGO_ENABLED=$(CGO) go test -vet=off $(RACE) $(CONCURRENT)

test-install: ## install from an archive and from a clone, and run the demo as an ordinary user
	go test -vet=off -tags release -count 1 -timeout 30m -v ./deploy/release

race: ## run the other concurrent packages, and the whole binary, under the race detector
	CGO_ENABLED=1 go test -vet=off -race -timeout 30m $(CONCURRENT_AND_HEAVY)

fuzz: ## fuzz each parser in turn; FUZZTIME=10m for longer
	@scripts/fuzz.sh -fuzztime $(FUZZTIME) -fuzzminimizetime 100x $(FUZZFLAGS)

# Workers are named after their host, so the runs get a host name of their own.
fixture: ## keep a log in today's formats, which every later version must open
	unshare --map-root-user --uts sh -c 'hostname fixture && go test -vet=off -count 1 ./internal/formats -run TestTodaysFormats -keep'

recipes: ## try the manual's recipes with the real pandas, DuckDB, MCP client and agent programs
	python3 -m venv bin/recipes && bin/recipes/bin/pip install -q -r scripts/recipes-requirements.txt
	RECIPES_PYTHON=$(CURDIR)/bin/recipes/bin/python go test -vet=off -tags recipes,programs -timeout 30m \
		-run 'Recipes|Manual|OtherReaders' ./internal/cli/logcmd ./internal/cli/stepcmd ./services/adapter/internal/program

bench: ## measure against Inspect AI and the bare work, in about an hour; BENCH=Turns picks by name
	python3 -m venv bin/peer && bin/peer/bin/pip install -q -r benchmarks/peer/requirements.txt
	$(MEASURE) -benchtime 5x -skip '$(LONG_BENCHMARKS)' ./benchmarks
	$(MEASURE) -benchtime 1x -skip '$(SHORT_BENCHMARKS)' ./benchmarks ./internal/cli/logcmd ./internal/viewer
	$(MEASURE) -benchtime 21x ./internal/admission
	$(MEASURE) ./pkg/sandbox

lint: ## run golangci-lint, ruff and mypy
	$(GOLANGCI_LINT) run --build-tags chaos,programs,recipes,release ./... ./deploy/stack/...
	ruff check
	ruff format --check
	scripts/typecheck.sh

validate: build ## run admission on every bundled task; SEEDS=0,1,2 for more worlds
	bin/fdegym validate --world-seed $(SEEDS)

up: build bin/stack ## start NATS, ClickHouse and the services on loopback; then source .stack/env
	@bin/stack up

down: bin/stack ## stop them; their data stays in .stack
	@bin/stack down

chaos: ## kill, freeze and cut off parts of a real cluster; ROUNDS=20 for more seeds
	go test -tags chaos -count 1 -timeout 0 -v ./deploy/stack/chaos -seeds $(ROUNDS)

.PHONY: bin/stack
bin/stack:
	go build -o $@ ./deploy/stack
