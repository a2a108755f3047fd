# Each target makes the environment that it needs. Only Python 3.11+ is assumed.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: run test test-all test-online neural lint bench pictures

run: $(VENV)/.run
	$(BIN)/sif-explorer $(FLAGS)

test: $(VENV)/.test
	$(BIN)/python -m pytest -n 2 --dist worksteal -m "not slow" $(FLAGS)

test-all: $(VENV)/.test
	$(BIN)/python -m pytest -n 2 --dist loadfile $(FLAGS)

# Fetches every real download, about 1 GB.
test-online: $(VENV)/.test
	SIF_TEST_ONLINE=1 $(BIN)/python -m pytest tests/test_online.py $(FLAGS)

lint: $(VENV)/.lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

bench: $(VENV)/.test
	$(BIN)/python -m tools.bench $(FLAGS)

pictures: $(VENV)/.test
	$(BIN)/python -m tools.pictures

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: try make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.run: pyproject.toml requirements.txt | $(BIN)/python
	$(BIN)/python -m pip install --editable .
	@touch $@

$(VENV)/.test: pyproject.toml requirements.txt | $(BIN)/python
	$(BIN)/python -m pip install --editable '.[test]'
	@touch $@ $(VENV)/.run

$(VENV)/.lint: $(VENV)/.test
	$(BIN)/python -m pip install --editable '.[test,lint]'
	@touch $@
