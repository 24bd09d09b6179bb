PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt
STUDIES := $(wildcard reports/*.toml)
WINE_DIR ?= .wine
WINDOWS_TESTS := $(addprefix tests/,cli test_shell.py api/test_paths.py render \
	inputs/cards inputs/decks inputs/formats inputs/specs runs/test_folder.py runs/test_reproducible.py)

.PHONY: demo reports test test-windows lint bench golden

demo: .venv/product
	$(BIN)/evenhand simulate triad -n 2M --rules ff8 --rules ff8,same,plus --seed 1 --out out/demo --force
	$(BIN)/evenhand report reports/triad.toml --effort quick --out out/demo-report --force

reports: $(STUDIES:reports/%.toml=report-%)

# The whole run stays in out/. Only the Markdown and its pictures are kept with the source.
report-%: reports/%.toml .venv/product
	$(BIN)/evenhand report $< --out out/reports/$* --force
	mkdir -p reports/$*
	rm -f reports/$*/*.png
	cp out/reports/$*/report.md out/reports/$*/*.png reports/$*/

test: .venv/dev
	$(BIN)/python -m pytest -n auto

# The tests of what differs between systems, under Wine. Triple Triad is the one game compiled.
test-windows: $(WINE_DIR)/ready
	tests/windows/wine.sh $(WINE_DIR) -m pytest $(WINDOWS_TESTS) -k "not (chaotic or lanes or rugby)"

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports

bench: .venv/bench
	$(BIN)/python -m tests.benchmarks.run $(GAMES)
	$(BIN)/python -m tests.benchmarks.scale
	$(BIN)/python -m tests.benchmarks.calibration

golden: .venv/dev
	$(BIN)/python -m tests.conformance.golden

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/product: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) -e .
	touch $@

$(WINE_DIR)/ready: pyproject.toml constraints.txt tests/windows/setup.sh | $(BIN)/python
	tests/windows/setup.sh $(WINE_DIR)
	touch $@

.venv/dev .venv/bench: .venv/product
	$(INSTALL) -e '.[$(@F)]'
	touch $@
