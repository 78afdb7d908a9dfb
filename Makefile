PYTHON ?= python3
BIN := .venv/bin

.PHONY: kit test lint benchmark

kit: .venv/.installed
	$(BIN)/rollpress build content

test: .venv/.installed-dev
	$(BIN)/python -m pytest -n auto --dist loadscope

lint: .venv/.installed-dev node_modules/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent lint

# For example: make benchmark LARGE=path/to/an/srd
benchmark: .venv/.installed-dev
	$(BIN)/python -m benchmark $(if $(LARGE),--large "$(LARGE)")

node_modules/.installed: package.json
	npm install --no-package-lock --no-audit --no-fund --silent
	touch $@

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Rollpress needs Python 3.11 or later: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	touch $@

.venv/.installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[dev]'
	touch $@ .venv/.installed
