USABLE := -c 'import sys, ensurepip; sys.exit(sys.version_info < (3, 11))' 2>/dev/null
PYTHONS := python3 python $(addprefix python3.,11 12 13 14 15)
PYTHON ?= $(shell for name in $(PYTHONS); do $$name $(USABLE) && break; done; echo $$name)
VENV ?= .venv
BIN := $(VENV)/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
BROKEN := $(shell $(BIN)/python $(USABLE) && $(BIN)/python -c 'import pip' 2>/dev/null || echo broken)
unexport PYTHONDONTWRITEBYTECODE # The tests start Python hundreds of times.

.PHONY: play share app test test-browsers test-wheel check format catalogue types bench screenshots broken

play: $(VENV)/installed
	@$(BIN)/shutthebox

share: $(VENV)/installed
	@$(BIN)/shutthebox serve --share

app: $(VENV)/installed node_modules/installed
	@$(BIN)/python -m tools.app

SLOW := app or every_screen or several_phones

test: $(VENV)/installed-dev
	$(BIN)/python -m tests.web.browser
	$(BIN)/pytest -q -n auto --dist worksteal -m "not ($(SLOW))"

test-browsers: $(VENV)/installed-dev app
	$(BIN)/python -m tests.web.browser
	$(BIN)/pytest -q -n auto --dist worksteal -m "$(SLOW)" tests/browsers tests/app tests/web

test-wheel: $(VENV)/installed-dev
	$(BIN)/python -m tests.installed

check: $(VENV)/installed-dev node_modules/installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/python -m tests.typed
	$(BIN)/lint-imports
	npx --no-install biome ci --error-on-warnings
	npx --no-install tsc
	npx --no-install tsc --project tools
	npx --no-install tsc --project tools/app
	node --test tools/compat/faults.test.js
	node tools/compat/check.js

format: $(VENV)/installed-dev node_modules/installed
	$(BIN)/ruff format
	npx --no-install biome check --write

catalogue: $(VENV)/installed-dev
	$(BIN)/python -m tools.catalogue

types: $(VENV)/installed
	$(BIN)/python -m tools.page_types

screenshots: $(VENV)/installed-dev
	$(BIN)/python -m tests.web.screenshots $(ONLY)

bench: $(VENV)/installed-dev app
	$(BIN)/python -m bench $(ONLY)

$(VENV)/pyvenv.cfg: $(BROKEN)
	@$(PYTHON) $(USABLE) || { \
	  echo "Shut the Box needs Python 3.11 or later, with its venv module (Debian's python3-venv)."; \
	  echo "Install it, or say where it is: make PYTHON=/path/to/python3"; exit 1; } >&2
	$(PYTHON) -m venv $(if $(wildcard $@),--clear) $(VENV)

$(VENV)/installed: $(VENV)/pyvenv.cfg pyproject.toml
	$(BIN)/python -m pip install --quiet --editable .
	@touch $@

$(VENV)/installed-dev: $(VENV)/installed requirements-dev.txt
	$(BIN)/python -m pip install --quiet --requirement requirements-dev.txt
	@touch $@

node_modules/installed: package-lock.json
	npm ci --silent
	@touch $@
