PYTHON ?= python3
VENV ?= .venv
HOST ?= 127.0.0.1
PORT ?= 8000
# PyTorch's index of CPU builds, for tests and training. On Linux it saves the several GB of CUDA in the default build.
TORCH_INDEX ?=

BIN := $(VENV)/bin

.PHONY: run test lint benchmark

run: $(VENV)/.installed
	$(BIN)/baikelink serve --host $(HOST) --port $(PORT)

test: $(VENV)/.installed-dev
	$(BIN)/pytest -n logical --dist loadfile

lint: $(VENV)/.installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/lint-imports --no-cache
	$(BIN)/mypy

# make benchmark DATA=folder [ONLY="speed load"]
benchmark: $(VENV)/.installed-benchmark
	$(if $(DATA),,$(error Name the data folder: make benchmark DATA=folder))
	$(BIN)/python -m benchmarks "$(DATA)" $(ONLY)

$(VENV)/.installed: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("baikelink needs Python 3.11 or later: make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install -e .
	@touch $@

$(VENV)/.installed-%: $(VENV)/.installed requirements.txt
	$(if $(TORCH_INDEX),$(BIN)/pip install --index-url $(TORCH_INDEX) $(shell grep ^torch requirements.txt))
	$(BIN)/pip install -r requirements.txt -e ".[$*]"
	@touch $@
