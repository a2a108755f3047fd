# Each target makes the environment that it needs. Only Python 3.11+ is assumed.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
TORCH := torch==2.13.0

.PHONY: run test test-all test-online neural lint bench page pictures

run: $(VENV)/.run
	$(BIN)/sif-explorer $(FLAGS)

test: $(VENV)/.test
	$(BIN)/python -m pytest -n 2 --dist worksteal -m "not slow" $(FLAGS)

test-all: $(VENV)/.test
	$(BIN)/python -m pytest -n 2 --dist loadfile $(FLAGS)

# Fetches every real download, about 1 GB.
test-online: $(VENV)/.test
	SIF_TEST_ONLINE=1 $(BIN)/python -m pytest tests/test_online.py $(FLAGS)

# Transformers and the paper's rivals. On Linux, pip's usual torch brings gigabytes of CUDA, so
# uv, which knows where the CPU build is, goes first. A torch that is already installed is kept.
neural: $(VENV)/.run
	$(BIN)/python -m pip show --quiet torch 2>/dev/null \
		|| { $(BIN)/python -m pip install uv && UV_HTTP_RETRIES=0 \
			$(BIN)/uv pip install --python $(BIN)/python --torch-backend cpu $(TORCH); } \
		|| $(BIN)/python -m pip install $(TORCH) \
		|| echo "$(TORCH) is not to be had here, so pip will choose a version."
	$(BIN)/python -m pip install --editable '.[neural]'

lint: $(VENV)/.lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

bench: $(VENV)/.test
	$(BIN)/python -m tools.bench $(FLAGS)

page: $(VENV)/.run
	mkdir -p site
	$(BIN)/sif-explorer page --out site/index.html $(FLAGS)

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
