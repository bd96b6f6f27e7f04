PYTHON ?= python3
BIN := .venv/bin
# Each run ends with its slowest tests, and with every skipped test and the reason.
PYTEST := $(BIN)/pytest --dist loadfile --no-loadscope-reorder --durations 15 -rfEs --no-fold-skipped

.PHONY: setup demo test test-quick lint bench eval screenshot schema lock installs wine release-data

.venv/installed: pyproject.toml requirements.lock
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet uv
	$(BIN)/uv pip install --quiet --python $(BIN)/python --compile-bytecode --constraints requirements.lock --editable '.[dev]'
	touch $@

# Where PYTHONDONTWRITEBYTECODE is set, each process would otherwise compile the source anew.
setup: .venv/installed
	$(BIN)/python -m compileall -q service tui workers
	$(BIN)/wayline doctor --fix

demo: setup
	$(BIN)/wayline demo

test: setup
	$(PYTEST) --numprocesses 3

test-quick: setup
	$(PYTEST) --numprocesses 2 -m quick

lint: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy --config-file .typing/platforms.toml --platform win32
	$(BIN)/mypy --config-file .typing/platforms.toml --platform darwin
	$(BIN)/lint-imports --no-cache

bench: setup
	$(BIN)/python -m tests.benchmarks $(ONLY)

eval: setup
	$(BIN)/python -m tests.evals

screenshot: setup
	$(BIN)/python -m tests.screenshot docs/screenshot.svg

installs: .venv/installed
	$(BIN)/python -m tests.installs

wine: setup
	$(BIN)/pytest tests/wine.py

release-data: setup
	$(BIN)/python -m tests.releases.record

schema: .venv/installed
	$(BIN)/python -m wayline.service.api.export > schema.graphql
	$(BIN)/python -m wayline.service.client.generator schema.graphql

lock:
	$(BIN)/uv pip compile --quiet --universal --no-header --no-annotate --python-version 3.11 --extra dev pyproject.toml --output-file requirements.lock
