PYTHON ?= python3
BIN := .venv/bin
# These files record what is installed: only what serving needs, or the development tools too.
SERVING := .venv/.serving
READY := .venv/.installed
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt --editable
# One more than the cores, because browser tests spend much of their time waiting.
WORKERS ?= $(shell $(PYTHON) -c "import os; print(os.cpu_count() + 1)")
# With a fixed hash seed, sets have the same order in every run, and so do seeded choices from them.
PYTEST := env PYTHONHASHSEED=0 $(BIN)/pytest --numprocesses $(WORKERS) --dist worksteal
DENO_FMT := $(BIN)/deno fmt --quiet --line-width 110 static/css static/js

.PHONY: run dev format test test-all test-postgres lint bench faults pictures constraints

run: $(SERVING)
	$(BIN)/pointwright serve $(ARGS)

# The development server has a database of its own, and /components/ shows every component.
dev: export POINTWRIGHT_DATA = .dev-data
dev: $(READY)
	$(BIN)/pointwright migrate --verbosity 0
	$(BIN)/python -m django runserver --settings config.development $(ARGS)

# The tests that need no browser, subprocess or long fuzzing.
test: $(READY)
	$(PYTEST) -m "not slow" $(ARGS)

test-all: $(READY)
	$(PYTEST) $(ARGS)

# The tests that use a database, on a temporary PostgreSQL server.
test-postgres: $(READY)
	$(BIN)/python -m tests.postgres $(PYTEST) -m database $(ARGS)

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/djangofmt --check templates
	$(DENO_FMT) --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	$(BIN)/python -m django makemigrations --check --dry-run --settings tests.settings

format: $(READY)
	$(BIN)/ruff format .
	$(BIN)/djangofmt templates
	$(DENO_FMT)

bench: $(READY)
	$(BIN)/python -m tests.bench $(ARGS)

faults: $(READY)
	$(BIN)/python -m tests.faults $(ARGS)

pictures: $(READY)
	$(BIN)/python -m tests.pictures

# Needs uv. Run it after changing a dependency.
constraints:
	uv pip compile --universal --python-version 3.11 --extra dev --no-header --no-annotate --quiet \
		pyproject.toml -o constraints.txt

# An existing .venv is kept: making it again with another Python would break it.
$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Pointwright needs Python 3.11 or later.")'
	$(PYTHON) -m venv .venv

$(SERVING): pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) .
	touch $@

$(READY): pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) '.[dev]'
	touch $@ $(SERVING)
