PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test test-live lint bench

run: .venv/installed
	@exec $(BIN)/blog-manager serve $(ARGS)

# Tests start hundreds of processes. Many container images set this, and then each one compiles the source anew.
unexport PYTHONDONTWRITEBYTECODE

test: .venv/installed-dev
	$(BIN)/pytest -n 3 --dist worksteal $(ARGS)

test-live: .venv/installed
	@$(BIN)/python -m tests.live

lint: .venv/installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/installed-dev
	$(BIN)/python -m tests.bench $(ARGS)

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "blog-manager needs Python 3.11 or later. Name one with PYTHON=...")'
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable .
	@touch $@

.venv/installed-dev: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable '.[dev]'
	@touch $@ .venv/installed
