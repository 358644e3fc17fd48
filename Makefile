PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: run test lint quality screenshots clean

# The samples, or with FILES=dump.txt your own files in your real library.
run: $(VENV)/.installed
	@$(BIN)/readlist $(or $(FILES),demo)

test: $(VENV)/.dev-installed
	$(BIN)/python -m pytest -n auto $(ARGS)

lint: $(VENV)/.dev-installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

quality: $(VENV)/.dev-installed
	$(BIN)/python -m benchmarks.text_quality

# After a deliberate change to a screen: renews the snapshots and the README's picture.
screenshots: $(VENV)/.dev-installed
	READLIST_SCREENSHOT=docs/screenshot.svg $(BIN)/python -m pytest tests/tui/test_screens.py --snapshot-update

clean:
	rm -rf $(VENV) dist

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "readlist needs Python 3.11 or later; try: make PYTHON=python3.13")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.installed: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing readlist in $(VENV); this takes a minute, once."
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable .
	@touch $@

$(VENV)/.dev-installed: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable '.[dev]'
	@touch $@ $(VENV)/.installed
