# Needs only Python 3.11 or later. Pass options as in: make play ARGS="--board split42"
PYTHON ?= python3
BIN := .venv/bin
RIG := tests/emulator/rig
PYODIDE := desktop/site-runtime

.PHONY: install watch setup doctor uninstall play test test-emulator bench campaigns soak lint sheets proofs animation dist site

install watch setup doctor uninstall play: .venv/.play
	$(BIN)/kmk-mines $@ $(ARGS)

test: .venv/.dev $(PYODIDE)/node_modules
	$(BIN)/pytest -n auto $(ARGS)

test-emulator: .venv/.dev $(RIG)/node_modules
	$(BIN)/pytest -n auto -m emulator tests/emulator $(ARGS)

bench: .venv/.dev $(RIG)/node_modules
	$(BIN)/python -m tests.bench $(ARGS)

campaigns: .venv/.dev
	$(BIN)/python -m tests.safety $(ARGS)
	$(if $(ARGS),,$(BIN)/pytest -n auto -m long)

soak: .venv/.dev $(RIG)/node_modules
	$(BIN)/python -m tests.bench.soak $(ARGS)

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

sheets: .venv/.dev
	$(BIN)/python -m kmk_mines_desktop.sheets

proofs: sheets
	$(BIN)/python -m kmk_mines_desktop.sheets.proofs dist/proofs

animation: .venv/.play
	$(BIN)/python -m kmk_mines_desktop.run.animation docs/split72.txt

dist: .venv/.dev
	$(BIN)/pyproject-build --wheel --no-isolation --outdir dist
	$(BIN)/python -m kmk_mines_desktop.builder.bundle dist

site: .venv/.play $(PYODIDE)/node_modules
	$(BIN)/python -m kmk_mines_desktop.site dist/site $(ARGS)

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/.play: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/.dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@touch $@ .venv/.play

# Without Node.js the emulator's tests skip themselves, and say what they need.
$(RIG)/node_modules: $(RIG)/package-lock.json
	if command -v npm >/dev/null; then cd $(RIG) && npm ci --silent; fi

# So do the site's.
$(PYODIDE)/node_modules: $(PYODIDE)/package-lock.json
	if command -v npm >/dev/null; then cd $(PYODIDE) && npm ci --silent; fi
