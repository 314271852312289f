# `make help` lists the targets. environment.md describes what they install.

export GOTOOLCHAIN := go1.27.3
export GOEXPERIMENT := simd
# With cgo, GoMLX's CUDA loader brings in the C linker, which adds a third to every cell's time.
export CGO_ENABLED ?= 0
export FIEDLERNN_CACHE ?= $(CURDIR)/.cache
ifneq ($(wildcard data/suitesparse),)
export FIEDLERNN_DATA ?= $(CURDIR)/data
endif

NOTEBOOKS := go run ./internal/cmd/notebooks
PAPER := 01 02 03 04 05 06
TUNING := 07 08 09 10
VISION := 11 12 13
SIZE ?= full
SUITES ?= $(notdir $(wildcard internal/bench/*))
PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64

# A golangci-lint on the PATH serves if it is this version and can read Go 1.27.
LINT_VERSION := 2.15.0
LINT := $(if $(findstring $(LINT_VERSION) built with go1.27,$(shell golangci-lint version 2>/dev/null)),,.tools/lint-$(LINT_VERSION)/)golangci-lint

.DEFAULT_GOAL := help
.NOTPARALLEL:
.PHONY: help install setup paper lab vision notebooks refresh studies vision-studies data network \
	test race check lint variants check-notebooks browser-test gpu-check bench dist release-check clean

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  %-16s %s\n", $$1, $$2 }' Makefile

paper: ## Rebuild the first paper's figures and tables in out/, and print a scoreboard
	@$(NOTEBOOKS) run -size $(SIZE) $(PAPER)
	@go run ./internal/cmd/scoreboard out/tables

lab: ## Open the notebooks in JupyterLab; ARGS go to it
	@$(NOTEBOOKS) lab $(ARGS)

install: ## Install the command where `go install` puts it
	go install ./cmd/fiedlernn

vision: ## Run VN-Solver's notebooks into out/
	@$(NOTEBOOKS) run -size $(SIZE) $(VISION)

notebooks: ## Run the notebooks in NB, such as NB="03 07", or all, into out/; SIZE is small, full or long
	@$(NOTEBOOKS) run -size $(SIZE) $(ARGS) $(NB)

refresh: ## The same, and replace the notebooks' saved outputs
	@$(NOTEBOOKS) run -size $(SIZE) -refresh $(ARGS) $(NB)

studies: ## Run the long studies, resumably; refresh notebooks 01 to 10 and figures/paper
	@$(NOTEBOOKS) run -size long -refresh $(PAPER) $(TUNING)
	mkdir -p figures/paper
	cp out/figures/fig[1-9]* out/figures/control* out/tables/table[1-6]* out/tables/control* figures/paper/

vision-studies: ## Run VN-Solver's long studies, resumably, into out/tables
	go run ./internal/cmd/vnsolver -preset long $(ARGS)

data: ## Download the SuiteSparse corpus into FIEDLERNN_DATA, or data/
	go run ./internal/cmd/fetchdata $(ARGS)

network: ## Retrain the graph network that the library embeds
	go run ./internal/cmd/trainnet $(ARGS)

setup: ## Install the kernel and Jupyter into .tools; the targets above do so themselves
	@$(NOTEBOOKS) setup

test: ## Run the Go tests
	go test ./...

# Left out: a test that counts bytes, which the detector adds to, and an exhaustive one that it slows to over a minute.
race: ## Run the tests of the partitioner and the run cache under the race detector
	CGO_ENABLED=1 go test -race -short -skip 'Garbage|EveryTinyGraph' ./fiedlernn $(addprefix ./fiedlernn/,graph graphio coarsen refine) \
		./internal/parallel ./internal/multilevel ./notebooks/lab

check: lint variants check-notebooks browser-test ## Run the next four, and compare the GPU, or else the CPU, with the CPU
	go run ./internal/cmd/gpucheck

lint: $(filter .tools/%,$(LINT)) ## Run go vet and golangci-lint
	go vet -tags browser,release ./...
	$(LINT) run --allow-parallel-runners --build-tags browser,release

.tools/lint-$(LINT_VERSION)/golangci-lint:
	GOBIN="$(CURDIR)/$(@D)" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$(LINT_VERSION)

variants: ## Build without the SIMD experiment, and vet with the xla tag
	GOEXPERIMENT= CGO_ENABLED=1 go build ./...
	GOEXPERIMENT= CGO_ENABLED=1 go vet -tags xla ./internal/device

check-notebooks: ## Run every notebook at small size into out/check
	@$(NOTEBOOKS) run -size small -out out/check -jobs 2

browser-test: ## Drive the live controls in JupyterLab with Chromium
	go test -count=1 -tags browser ./internal/browsertest

gpu-check: ## Build dist/gpucheck, which needs no Go, and compare a GPU with the CPU
	CGO_ENABLED=0 go build -ldflags=-s -o dist/gpucheck ./internal/cmd/gpucheck
	dist/gpucheck $(ARGS)

bench: ## Time the product beside its peers; SUITES chooses among internal/bench/*
	@test -n "$(FIEDLERNN_PEERS)" || $(NOTEBOOKS) peers
	@for suite in $(SUITES); do \
		FIEDLERNN_PEERS="$(or $(FIEDLERNN_PEERS),$(CURDIR)/.tools/peers)" go run ./internal/bench/$$suite $(ARGS) || exit; echo; \
	done

dist: ## Build the command for each of PLATFORMS as dist/fiedlernn-OS-ARCH.tar.gz
	@for platform in $(PLATFORMS); do \
		os=$${platform%/*} arch=$${platform#*/}; name=fiedlernn-$$os-$$arch; echo dist/$$name.tar.gz; \
		CGO_ENABLED=0 GOOS=$$os GOARCH=$$arch go build -buildvcs=auto -trimpath -ldflags=-s -o dist/$$name/ ./cmd/fiedlernn && \
		cp -R README.md docs dist/$$name/ && tar -czf dist/$$name.tar.gz -C dist $$name || exit; \
	done

release-check: dist ## Then run the command from its archive, and from a go install of the last commit
	go test -count=1 -tags release ./internal/shipping

clean: ## Remove out/ and dist/, but not the data, the cache or the tools
	rm -rf out dist
