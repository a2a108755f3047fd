# Each target makes the environment that it needs. Only Python 3.11+ is assumed.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
TORCH := torch==2.13.0
# requirements.txt has the allowed ranges, and the lock file the versions that were tested.
LOCK := requirements.lock
INSTALL := $(BIN)/python -m pip install --constraint $(LOCK) --editable

.PHONY: run test test-slow test-all test-online neural lint lint-web lock bench page pictures

run: $(VENV)/.run
	$(BIN)/sif-explorer $(FLAGS)

test: $(VENV)/.test
	$(BIN)/python -m pytest -n 2 --dist worksteal -m "not slow" $(FLAGS)

test-slow: $(VENV)/.test
	$(BIN)/python -m pytest -n 2 --dist loadfile -m slow $(FLAGS)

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
		|| echo "$(TORCH) is not available here, so pip will choose a version."
	$(INSTALL) '.[neural]'

lint: $(VENV)/.lint lint-web
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

# Only this target needs Node. The files in unchecked.txt are older than the check; never add one.
WEB_LINT := tools/web_lint
WEB_FILES = $(filter-out $(shell cat $(WEB_LINT)/unchecked.txt), \
	$(wildcard $(shell git ls-files --cached --others --exclude-standard '*.js' '*.css')))
lint-web: $(WEB_LINT)/node_modules
	$</.bin/prettier --print-width 100 --check $(WEB_FILES)
	$</.bin/eslint --config $(WEB_LINT)/eslint.config.js --max-warnings 0 $(WEB_FILES)

$(WEB_LINT)/node_modules: $(WEB_LINT)/package-lock.json
	npm ci --prefix $(WEB_LINT) --no-audit --no-fund
	@touch $@

# Refreshes the lock file to the newest allowed versions, for every platform. torch is left out,
# because its build depends on the machine.
lock: $(BIN)/python
	$(BIN)/python -m pip install uv
	echo torch > $(VENV)/unlocked.txt
	$(BIN)/uv pip compile pyproject.toml --all-extras --excludes $(VENV)/unlocked.txt --universal \
		--python-version 3.11 --upgrade --no-annotate --custom-compile-command 'make lock' \
		--quiet --output-file $(LOCK)

bench: $(VENV)/.test
	$(BIN)/python -m tools.bench $(FLAGS)

page: $(VENV)/.run
	mkdir -p site
	$(BIN)/sif-explorer page --lesson --out site/index.html $(FLAGS)

pictures: $(VENV)/.test
	$(BIN)/python -m tools.pictures

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: try make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.run: pyproject.toml requirements.txt $(LOCK) | $(BIN)/python
	$(INSTALL) .
	@touch $@

$(VENV)/.test: pyproject.toml requirements.txt $(LOCK) | $(BIN)/python
	$(INSTALL) '.[test]'
	@touch $@ $(VENV)/.run

$(VENV)/.lint: $(VENV)/.test
	$(INSTALL) '.[test,lint]'
	@touch $@
