# Every target sets up its own .venv. Choose the interpreter with: make PYTHON=python3.12 test
PYTHON ?= $(shell for each in python3 python python3.14 python3.13 python3.12 python3.11; do \
	$$each -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null \
	&& echo $$each && break; done)
VENV := .venv
BIN := $(VENV)/bin
LOWEST := build/lowest
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --editable

.PHONY: demo play lab reports manual docs test verify lowest wheel lint lint-python lint-page bench clean

demo: $(VENV)/installed
	@mkdir -p demo
	$(BIN)/cardlab gin compare heuristic simple --matches 100k --seed 1 \
		--report demo/gin.html --overwrite
	@echo
	$(BIN)/cardlab rinjonas compare heuristic simple --matches 360k --seed 1 \
		--report demo/rinjonas.html --overwrite
	@printf '\nOpen these reports in a browser:\n'
	@printf '  %s\n' "$(CURDIR)/demo/gin.html" "$(CURDIR)/demo/rinjonas.html"
	@printf '\nWhile you read, advice is compiled, so that your first question need not wait.\n'
	$(BIN)/cardlab gin advise 7H 8H 9H KS KC 2C 3C 4C 6S QD 5D --seed 1 > demo/gin-advice.txt
	$(BIN)/cardlab rinjonas advise JH AH 9H 7H AS TS 8S TC 7C KD QD 8D --turned 9H --seed 1 \
		> demo/rinjonas-advice.txt

# make play GAME=rinjonas
GAME ?= gin
play: $(VENV)/installed
	$(BIN)/cardlab $(GAME) play

lab: $(VENV)/installed-lab
	$(BIN)/python -m jupyterlab notebooks/start-here.ipynb --ServerApp.root_dir=.

reports: $(VENV)/installed
	$(BIN)/cardlab report seeds --out reports --overwrite

# Rewrites the outputs that the README and docs/ show, and the reference that comes from the code.
manual: $(VENV)/installed-dev
	$(BIN)/python -m tests.manual.refresh

docs: $(VENV)/installed-docs
	rm -rf build/manual && mkdir -p build/manual
	cp -R README.md CHANGELOG.md CONTRIBUTING.md docs reports build/manual
	$(BIN)/mkdocs build
	@echo "The site is in build/site. To read it, run: $(BIN)/mkdocs serve"

# Tests start hundreds of processes, which need cached bytecode. Neighbours share their set-up.
test: $(VENV)/installed-dev
	PYTHONDONTWRITEBYTECODE= $(BIN)/python -m pytest --numprocesses auto --maxprocesses 8 --dist worksteal

verify: $(VENV)/installed-dev $(VENV)/installed-learn lowest
	$(BIN)/python -m pytest -m verify --numprocesses auto --maxprocesses 8

# The quick tests at the lowest declared versions that have wheels for this Python.
lowest: $(VENV)/installed-dev
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python $(LOWEST)
	$(BIN)/uv pip install --quiet --python $(LOWEST) --resolution lowest-direct \
		--only-binary :all: --requirements pyproject.toml --extra dev --extra cluster --extra lab
	$(BIN)/uv pip install --quiet --python $(LOWEST) --no-deps --editable .
	$(LOWEST)/bin/python -m pytest --numprocesses auto --maxprocesses 8

wheel: $(VENV)/installed-dev
	$(BIN)/python -m pytest -m wheel

lint: lint-python lint-page

lint-python: $(VENV)/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# The table's JavaScript. Only this needs Node.
lint-page: node_modules/installed
	node_modules/.bin/biome check --error-on-warnings
	node_modules/.bin/tsc

bench: $(VENV)/installed-bench
	$(BIN)/python benchmarks/speed.py
	$(BIN)/python benchmarks/waiting.py
	$(BIN)/python benchmarks/memory.py
	$(BIN)/python benchmarks/overheads.py
	$(BIN)/python benchmarks/questions.py
	$(BIN)/python benchmarks/table.py
	$(BIN)/python benchmarks/frames.py
	$(BIN)/python benchmarks/stream.py
	$(BIN)/python benchmarks/environments.py

clean:
	rm -rf $(VENV) node_modules build demo dist *.egg-info
	rm -rf .hypothesis .import_linter_cache .mypy_cache .pytest_cache .ruff_cache
	find . -name __pycache__ -type d -prune -exec rm -rf {} +

# package.json names exact versions, and so do those packages: a lock file would add nothing.
node_modules/installed: package.json
	$(if $(shell command -v npm),,$(error The page's checkers need Node.js, with npm))
	npm install --no-package-lock --no-audit --no-fund --ignore-scripts
	@touch $@

# pip comes last in a new environment, so one that was left half made is made again.
$(BIN)/pip:
	$(if $(PYTHON),,$(error Python 3.11 or later is needed; name it as PYTHON=/path/to/python))
	$(PYTHON) -m venv $(VENV)

$(VENV)/installed: pyproject.toml | $(BIN)/pip
	@echo "Installing cardlab into $(VENV), which takes a minute or two."
	$(INSTALL) .
	@touch $@

$(VENV)/installed-%: pyproject.toml | $(BIN)/pip
	@echo "Installing cardlab[$*] into $(VENV), which takes a minute or two."
	$(INSTALL) '.[$*]'
	@touch $(VENV)/installed $@
