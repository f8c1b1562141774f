PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin

.PHONY: demo test slow live lint docs expected fixtures sweep fuzz bench

demo: $(VENV)/.test
	$(BIN)/python -m tests.tools.demo build/demo

test: $(VENV)/.test
	$(BIN)/pytest -q -n auto --maxprocesses 8 -m "not slow and not live"

slow: $(VENV)/.test
	$(BIN)/pytest -q -n auto --maxprocesses 8 -m slow

live: $(VENV)/.test $(VENV)/.browser
	$(BIN)/pytest -q -m live

lint: $(VENV)/.lint
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy

docs: $(VENV)/.docs
	$(BIN)/sphinx-build -n -W --keep-going -q docs build/docs
	@echo "Open build/docs/index.html"

expected: $(VENV)/.test
	$(BIN)/python -m tests.tools.expected_rows

fixtures: $(VENV)/.test
	$(BIN)/python -m tests.tools.make_fixtures $(ONLY)

sweep: $(VENV)/.test
	$(BIN)/python -m tests.tools.sweep
	$(BIN)/python -m tests.tools.lost_pages
	$(BIN)/python -m tests.tools.mutations 600

fuzz: $(VENV)/.fuzz
	$(BIN)/python -m tests.tools.fuzz $(ONLY) 600

bench: $(VENV)/.bench
	$(BIN)/python -m tests.bench $(INPUTS) $(ONLY)

# Each stamp stands for the extra of its name.
$(VENV)/.%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable ".[$*]"
	@touch $@

$(BIN)/pip:
	$(PYTHON) -m venv $(VENV)
