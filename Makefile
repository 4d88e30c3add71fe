PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.installed
# One more than the cores, because browser tests spend much of their time waiting.
WORKERS ?= $(shell $(PYTHON) -c "import os; print(os.cpu_count() + 1)")
PYTEST := $(BIN)/pytest --numprocesses $(WORKERS) --dist worksteal
DENO_FMT := $(BIN)/deno fmt --quiet --line-width 110 static/css static/js

.PHONY: run dev format test test-postgres lint bench faults pictures constraints

run: $(READY)
	$(BIN)/pointwright serve $(ARGS)

# With a database of its own. /components/ shows every component.
dev: export POINTWRIGHT_DATA = .dev-data
dev: $(READY)
	$(BIN)/pointwright migrate --verbosity 0
	$(BIN)/python -m django runserver --settings config.development $(ARGS)

test: $(READY)
	$(PYTEST) $(ARGS)

# All that touches a database, on a PostgreSQL server that is started for it.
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

$(READY): pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Pointwright needs Python 3.11 or later.")'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable '.[dev]'
	touch $@
