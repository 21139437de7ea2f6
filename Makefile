PYTHON ?= python3
BIN := .venv/bin
LEXICON_SOURCES := core/plainsense/lexicon/compile.py $(wildcard core/plainsense/lexicon/technical/*)

.PHONY: demo test lint test-editors wheel

# `check` exits with 1 when it finds something, as it should here.
demo: .venv/installed
	$(BIN)/plainsense check examples/pump-controller.md || [ $$? -eq 1 ]

test: .venv/installed
	$(BIN)/pytest

lint: .venv/installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

test-editors: .venv/installed
	bash .ci/editors

wheel: .venv/installed
	$(BIN)/python -m build --wheel

# Installing also compiles the lexicon.
.venv/installed: pyproject.toml $(LEXICON_SOURCES)
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable '.[dev,cluster]'
	touch $@
