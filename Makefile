# Each target sets up what it needs in .venv. To choose the Python: make test PYTHON=python3.12
PYTHON ?= python3
BIN := .venv/bin
CONSTRAINTS ?= constraints.txt
# The build backend reads the first variable in older versions of pip, and the second in newer ones.
INSTALL := PIP_CONSTRAINT=$(CONSTRAINTS) PIP_BUILD_CONSTRAINT=$(CONSTRAINTS) \
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable
# As pip does for an ordinary install: where Python may not write bytecode, start-up doubles.
COMPILE := $(BIN)/python -m compileall -q rulekit

.PHONY: demo test test-all lint check clean

demo: .venv/has-rulekit
	@$(COMPILE)
	$(BIN)/rulekit run shiesta --seed 1
	@echo
	$(BIN)/rulekit run cquence --seed 1

test: .venv/has-test
	@$(COMPILE)
	$(BIN)/pytest -n auto --dist worksteal -ra $(SWEEPS)

test-all: SWEEPS = --all-games
test-all: test

lint: .venv/has-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

check: lint test

clean:
	rm -rf .venv dist .hypothesis .import_linter_cache .mypy_cache .pytest_cache .ruff_cache

.venv/has-pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
		{ echo 'rulekit needs Python 3.11 or later. Name one: make PYTHON=python3.11' >&2; exit 1; }
	$(PYTHON) -m venv .venv
	@touch $@

.venv/has-rulekit: pyproject.toml constraints.txt .venv/has-pip
	$(INSTALL) .
	@touch $@

.venv/has-test: pyproject.toml constraints.txt .venv/has-pip
	$(INSTALL) '.[test]'
	@touch $@ .venv/has-rulekit

# mypy reads the types of the optional dependencies, which the test extra brings.
.venv/has-lint: pyproject.toml constraints.txt .venv/has-pip
	$(INSTALL) '.[test,lint]'
	@touch $@ .venv/has-test .venv/has-rulekit
