.DEFAULT_GOAL := help
.PHONY: help build install demo test race recipes bench lint validate up down chaos

PREFIX ?= $(HOME)/.local
GOLANGCI_LINT ?= golangci-lint
SEEDS ?= 0
ROUNDS ?= 1

# Where goroutines share state. The race detector needs a C compiler; without one they run plain.
CONCURRENT := ./pkg/bus/... ./pkg/memo/... ./pkg/pyhost/... ./services/dispatcher/...
RACE = $(if $(filter 1,$(shell go env CGO_ENABLED)),-race)
# So do these, but the providers' SDKs and SQLite take minutes to compile for the race detector.
CONCURRENT_AND_HEAVY := ./pkg/model/... ./pkg/steps/... ./services/... ./internal/viewer/... ./cmd/...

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
	@go test -vet=off $(filter-out $(shell go list $(CONCURRENT)),$(shell go list work))
	@go test -vet=off $(RACE) $(CONCURRENT)

race: ## run the other concurrent packages, and the whole binary, under the race detector
	go test -vet=off -race -timeout 30m $(CONCURRENT_AND_HEAVY)

recipes: ## try the manual's recipes with the real pandas, DuckDB, MCP client and agent programs
	python3 -m venv bin/recipes && bin/recipes/bin/pip install -q -r scripts/recipes-requirements.txt
	RECIPES_PYTHON=$(CURDIR)/bin/recipes/bin/python go test -vet=off -tags recipes,programs -timeout 30m \
		-run 'Recipes|Manual|OtherReaders' ./internal/cli/logcmd ./internal/cli/stepcmd ./services/adapter/internal/program

bench: ## measure the sandbox, an idle run, exports, rescoring 10 million events, and the dashboard
	go test -vet=off -run '^$$' -bench . ./pkg/sandbox
	go test -vet=off -run '^$$' -bench IdleRun -benchtime 21x ./internal/admission
	go test -vet=off -run '^$$' -bench . -benchtime 1x -timeout 0 -p 1 ./internal/cli/logcmd ./internal/cli/scorecmd ./internal/viewer

lint: ## run golangci-lint, ruff and mypy
	$(GOLANGCI_LINT) run --build-tags chaos,programs,recipes ./... ./deploy/stack/...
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
