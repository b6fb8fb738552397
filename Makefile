PYTHON ?= python3
BIN := .venv/bin
BIOME := npx --yes @biomejs/biome@2.6.12
# Every script but those of .ci/unlinted.txt: take one off that list when you rewrite it.
SCRIPTS = $(filter-out $(shell cat .ci/unlinted.txt),$(shell find m11 docs -name '*.js'))

.PHONY: site serve test lint bench pins

site: .venv/site.stamp
	$(BIN)/m11 build -d site

# --dirty runs again only the page that was saved; a change to m11 runs them all.
serve: .venv/site.stamp
	$(BIN)/mkdocs serve --dirty

test: .venv/dev.stamp
	$(BIN)/python -m pytest -n logical

lint: .venv/dev.stamp
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIOME) ci --config-path=.ci/biome.json --error-on-warnings $(SCRIPTS)

bench: .venv/dev.stamp
	$(BIN)/python tests/bench/course.py
	$(BIN)/python tests/bench/paths.py

# In an environment of its own: the pins to be replaced may no longer install.
pins:
	$(PYTHON) -m venv .cache/uv
	.cache/uv/bin/python -m pip install --quiet --upgrade uv
	.cache/uv/bin/python .ci/pins.py $(ARGS)

.venv/site.stamp: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "m11 needs Python 3.11+: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet -c constraints.txt -e .
	$(BIN)/python -m compileall -q m11
	touch $@

.venv/dev.stamp: .venv/site.stamp
	$(BIN)/python -m pip install --quiet -c constraints.txt -e '.[dev]'
	touch $@
