.DEFAULT_GOAL := help
.PHONY: help build install demo test lint validate up down chaos

PREFIX ?= $(HOME)/.local
GOLANGCI_LINT ?= golangci-lint
SEEDS ?= 0
ROUNDS ?= 1

# Where goroutines share state. The race detector needs a C compiler; without one they run plain.
CONCURRENT := ./pkg/bus/... ./pkg/customer/... ./pkg/memo/... ./pkg/model/... ./pkg/pyhost/... ./services/...
RACE = $(if $(filter 1,$(shell go env CGO_ENABLED)),-race)

help: ## list the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  make %-14s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)

build: ## build bin/fdegym
	go build -o bin/fdegym ./cmd/fdegym

install: build ## copy it to $(PREFIX)/bin
	install -d $(PREFIX)/bin
	install bin/fdegym $(PREFIX)/bin/fdegym

demo: build ## score four scripted agents, then rescore the log
	@bin/fdegym demo

test: ## run the tests
	go test $(filter-out $(shell go list $(CONCURRENT)),$(shell go list work))
	go test $(RACE) $(CONCURRENT)

lint: ## run golangci-lint, ruff and mypy
	$(GOLANGCI_LINT) run ./... ./deploy/stack/...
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
