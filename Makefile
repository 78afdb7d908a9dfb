PYTHON ?= python3
BIN := .venv/bin

.PHONY: kit test lint wheels benchmark

# If Pango cannot be fetched, setup says why, and all but the PDFs is still built.
kit: .venv/.installed
	-$(BIN)/rollpress setup
	$(BIN)/rollpress build content

test: .venv/.installed-dev
	$(BIN)/rollpress setup
	$(BIN)/python -m pytest -n auto --dist loadscope

lint: .venv/.installed-dev node_modules/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent lint

# Fails if a dependency would have to be compiled on any of these.
PLATFORMS := x86_64-pc-windows-msvc x86_64-apple-darwin aarch64-apple-darwin x86_64-manylinux_2_28 aarch64-manylinux_2_28
wheels: .venv/.installed-dev
	for python in 3.11 3.14; do for platform in $(PLATFORMS); do \
	  echo "Python $$python on $$platform"; \
	  MACOSX_DEPLOYMENT_TARGET=14.0 $(BIN)/uv pip compile pyproject.toml --quiet --only-binary :all: \
	    --python $(BIN)/python --python-version $$python --python-platform $$platform >/dev/null || exit 1; \
	done; done

# For example: make benchmark WITH="--large path/to/an/srd --game path/to/a/game"
benchmark: .venv/.installed-dev
	$(BIN)/python -m benchmark $(if $(LARGE),--large "$(LARGE)") $(WITH)

node_modules/.installed: package.json
	npm install --no-package-lock --no-audit --no-fund --silent
	touch $@

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Rollpress needs Python 3.11 or later: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --prefer-binary --disable-pip-version-check --editable .
	touch $@

.venv/.installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --prefer-binary --disable-pip-version-check --editable '.[dev]'
	touch $@ .venv/.installed
