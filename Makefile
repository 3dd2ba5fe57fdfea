# `make play` and `make test` each do all their own set-up, in .venv.

PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt
HEADERS := $(shell find src -name '*.pxd')

.PHONY: play test lint build dev clean

play: build
	@$(BIN)/tablier play $(GAME)

test: lint
	$(BIN)/pytest -n auto

lint: dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

build: .venv/built
dev: build .venv/dev

clean:
	rm -rf .venv build dist src/*.egg-info
	find src -name '*.so' -delete

.venv/tools: constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Tablier needs Python 3.11 or later: try make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	$(PIP) 'setuptools>=77' cython
	@touch $@

.venv/installed: .venv/tools pyproject.toml
	@echo "Compiling the engine. The first time takes a minute or two."
	$(PIP) --no-build-isolation --editable .
	@touch $@

.venv/built: .venv/installed $(HEADERS) $(HEADERS:.pxd=.py)
	$(BIN)/python setup.py --quiet build_ext --inplace
	@touch $@

.venv/dev: .venv/installed
	$(PIP) --no-build-isolation --editable '.[dev]'
	@touch $@
