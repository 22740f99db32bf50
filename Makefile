# Every target builds what it needs in .venv, with the versions in constraints.txt.
PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
LOCALES := bot/text/locales
CORE := compile_core.py hatch_build.py $(wildcard bot/search/core/*.py)

.PHONY: run web demo test test-slow test-browser lint bench fit messages constraints

run: $(VENV)/.run
	@$(BIN)/canfield $(ARGS)

web: $(VENV)/.run
	@$(BIN)/canfield web $(ARGS)

demo: $(VENV)/.demo
	@$(BIN)/canfield demo $(ARGS)

test: $(VENV)/.test
	$(BIN)/python -m pytest -q -n auto --dist worksteal $(ARGS)

test-slow: $(VENV)/.test
	$(BIN)/python -m pytest -q -n 3 --dist worksteal -m slow $(ARGS)

test-browser: $(VENV)/.dev node_modules
	$(BIN)/python -m pytest -q -m browser $(ARGS)

lint: $(VENV)/.dev node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent lint

bench: $(VENV)/.test
	$(BIN)/python -m benchmarks $(ARGS)

# Teaches the coach each game again by self-play. It takes a few minutes a game: name some with ARGS=klondike.
fit: $(VENV)/.run
	$(BIN)/python -m bot.coach.fit $(ARGS)

# Brings the catalogues up to date with the source. With NEW=it, it starts one for that language instead.
messages: $(VENV)/.test
	@mkdir -p build
	$(BIN)/pybabel -q extract --no-default-keywords -k msg -k msg_as:1c,2 -k plural:1,2 -c Translators: --strip-comment-tags \
		--add-location file --project Canfield -w 120 -o build/messages.pot bot
	$(BIN)/pybabel -q $(if $(NEW),init -l $(NEW),update --ignore-obsolete --ignore-pot-creation-date) \
		-w 120 -i build/messages.pot -d $(LOCALES)

# Pins whatever is newest today.
constraints:
	$(PYTHON) -m venv --clear build/newest
	build/newest/bin/python -m pip install -q '.[dev]'
	build/newest/bin/python -m pip list --format freeze --exclude canfield --exclude pip --exclude setuptools >constraints.txt

# The page's linter and type checker, and Discord's SDK. Playing needs none of them.
node_modules: package.json
	npm install --no-audit --no-fund
	@touch $@

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Canfield needs Python 3.11 or later. Name one: make PYTHON=python3.12")'
	@$(PYTHON) -m venv $(VENV) || { rm -rf $(VENV); exit 1; }

$(VENV)/.%: pyproject.toml constraints.txt $(CORE) $(wildcard $(LOCALES)/*/*/*.po) | $(BIN)/python
	@echo "Installing into $(VENV)" >&2
	@$(BIN)/python -m pip install -q --disable-pip-version-check -c constraints.txt -e '.$(if $(filter run,$*),,[$*])' >&2
	@touch $@
