# `make run` and `make test` do all their own set-up. Pass flags as: make run ARGS="--speed max"
# A system's Python is an optimised build, and a third faster than one that pyenv has compiled.
IS_USABLE := import ensurepip, sys; assert sys.version_info >= (3, 11)
PYTHON ?= $(shell /usr/bin/python3 -c '$(IS_USABLE)' 2>/dev/null && echo /usr/bin/python3 || echo python3)
BIN := .venv/bin
# Many tests wait for a server or for sound, so three workers keep two cores busy.
WORKERS ?= 3
# Naming the files spares pytest from collecting all the others.
BOTH_STACKS = $(shell grep -rl --include='test_*.py' mark.both_stacks tests)
LINTERS := mypy javascript imports ruff
BUILT := bardo_portal/built
ASSETS := $(addprefix $(BUILT)/.,engine contracts styles scripts vendor)
# It leaves the cores to the tests that listen in real time. See tests/fixtures/scheduling.py.
POLITELY := nice -n 5
SIDE_BY_SIDE := --no-print-directory --jobs
sources = $(shell find $(1) -type f -not -path '*/__pycache__/*')

# The tests start hundreds of processes, and each would compile the portal again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run setup assets test suite stack check $(LINTERS) homes wheel bench screenshots release

run: setup
	@exec $(BIN)/bardo up $(ARGS)

setup:
	@$(MAKE) $(SIDE_BY_SIDE) assets

assets: $(ASSETS) $(BUILT)/.encoder
	@:

test: setup
	@$(MAKE) $(SIDE_BY_SIDE) suite stack $(LINTERS)

suite: assets
	$(BIN)/pytest -n $(WORKERS) --dist loadgroup --no-loadscope-reorder -m "not thorough" $(ARGS)

stack: assets
	BARDO_TEST_STACK=1 $(POLITELY) $(BIN)/pytest --quiet -m both_stacks $(BOTH_STACKS)

check: setup
	@$(MAKE) $(SIDE_BY_SIDE) $(LINTERS)

mypy: assets
	$(POLITELY) $(BIN)/mypy

javascript: assets
	$(POLITELY) npm run check
	$(POLITELY) npm test

imports: assets
	$(POLITELY) $(BIN)/lint-imports

ruff: assets
	$(BIN)/ruff check
	$(BIN)/ruff format --check

# What earlier releases stored. The tests would otherwise build it when they first need it.
homes: assets
	$(POLITELY) $(BIN)/python -m tests.released

wheel: assets
	$(BIN)/python -m tests.wheel

# pyo is the C engine that the sound benchmark races against.
bench: setup
	$(BIN)/uv pip install --quiet --python $(BIN)/python pyo==1.1.0
	$(BIN)/python -m tests.bench $(ARGS)

screenshots: setup
	$(BIN)/python -m tests.screenshots

release: setup
	$(BIN)/python -m tools.release

.venv/.installed: pyproject.toml requirements.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || { echo "Bardo Portal needs Python 3.11 or newer. Name one with PYTHON=..." >&2; exit 1; }
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet uv
	$(BIN)/uv pip install --quiet --compile-bytecode --python $(BIN)/python --constraint requirements.txt --editable '.[dev]'
	@touch $@

node_modules/.installed: package-lock.json
	@command -v npm >/dev/null || { echo "Bardo Portal needs Node 20 or newer, with npm." >&2; exit 1; }
	npm ci --ignore-scripts --no-audit --no-fund
	@touch $@

# The portal runs without it, so a failed fetch is only tried again next time.
$(BUILT)/.encoder: .venv/.installed $(call sources,apps/voice/understanding) | $(BUILT)/.vendor
	-$(BIN)/bardo encoder && touch $@

$(BUILT)/.styles: $(call sources,static/css)
$(BUILT)/.scripts: $(call sources,static/js)
$(BUILT)/.contracts: $(call sources,contracts)
$(BUILT)/.engine: $(call sources,wasm static/js/sound static/css)
$(ASSETS): $(BUILT)/.%: .venv/.installed node_modules/.installed $(call sources,tools/assets)
	$(BIN)/python -m tools.assets $*
	@touch $@
