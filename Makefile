PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt
STUDIES := $(wildcard reports/*.toml)
WINE_DIR ?= .wine
WINDOWS_TESTS := $(addprefix tests/,cli test_shell.py api/test_paths.py render \
	inputs/cards inputs/decks inputs/formats inputs/specs runs/test_folder.py runs/test_reproducible.py)

# What the bundled networks are trained on. The first rule set gets half of the games.
GAMES_WITH_PLAYERS := triad rugby lanes chaotic
RULES_triad := ff8 ff8,open ff8,open,same,plus ff8,same,plus ff8,open,elemental ff8,open,reverse \
	ff8,same,same-wall,elemental,sudden-death ff8,three-open,fallen-ace,order ff8,chaos,swap,plus
RULES_rugby := standard may-pass no-carry-on,attempt-reject no-open-kick-off,no-conceder-restarts
RULES_lanes := core blitz arena,refill=four core,draw=9,mulligan=round
RULES_chaotic := 6v6 3v3 1v1 standard
SIZE_triad := 3M
SIZE_rugby := 200k
SIZE_lanes := 300k
SIZE_chaotic := 300k
POLISH_lanes := 120k
POLISH_chaotic := 80k
CARDS_chaotic := --cards all
BUILDING_triad := --rules ff8,max-total-level=25

.PHONY: demo players reports test test-windows lint bench bench-long golden

demo: .venv/product
	$(BIN)/evenhand meta triad --cards ffxiv --rules ffxiv --player learned -n 600k --seed 1 \
		--out out/demo --force
	$(BIN)/evenhand report reports/triad.toml --effort quick --out out/demo-report --force

reports: $(STUDIES:reports/%.toml=report-%)

# The whole run stays in out/. Only the Markdown and its pictures are kept with the source.
report-%: reports/%.toml .venv/product
	$(BIN)/evenhand report $< --out out/reports/$* --force
	mkdir -p reports/$*
	rm -f reports/$*/*.png
	cp out/reports/$*/report.md out/reports/$*/*.png reports/$*/

players: $(GAMES_WITH_PLAYERS:%=player-%)

# From nothing, so that it works after a game's features change. The first, quick network builds
# the decks that the second also learns on. Rugby has no decks to build. A polish is a last
# training on the default rules alone.
player-%: TRAIN = $(BIN)/evenhand train $* $(CARDS_$*) --seed 1 --force
player-%: FIELD = $(if $(filter rugby,$*),,out/players/$*-field)
player-%: .venv/product
	$(if $(FIELD),$(TRAIN) --start nothing --effort quick --out out/players/$*-first)
	$(if $(FIELD),$(BIN)/evenhand meta $* $(CARDS_$*) $(BUILDING_$*) \
		--player learned:out/players/$*-first --effort quick --seed 1 --force --out $(FIELD))
	$(TRAIN) --start nothing -n $(SIZE_$*) --vary $(RULES_$*:%=--rules %) $(FIELD:%=--field %) \
		--out out/players/$*
	$(if $(POLISH_$*),$(TRAIN) -n $(POLISH_$*) --start out/players/$* --out out/players/$*-polished)
	cp out/players/$*$(if $(POLISH_$*),-polished)/network.npz cards/$*/

# Tests start hundreds of processes, and where Python may not write bytecode each would compile it.
test: .venv/dev
	$(BIN)/python -m compileall -q -j 0 simulator
	$(BIN)/python -m tests.precompile
	$(BIN)/python -m pytest -n auto --dist worksteal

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

bench-long: .venv/product
	$(BIN)/python -m tests.benchmarks.settling
	$(BIN)/python -m tests.benchmarks.scale long
	$(BIN)/python -m tests.benchmarks.soak

golden: .venv/dev
	$(BIN)/python -m tests.conformance.golden

$(BIN)/python:
	$(PYTHON) -m venv .venv

# pip would byte-compile on one core, and the libraries' own tests too.
.venv/product: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --no-compile -e .
	$(BIN)/python -m compileall -q -j 0 -x /tests/ .venv/lib simulator
	touch $@

$(WINE_DIR)/ready: pyproject.toml constraints.txt tests/windows/setup.sh | $(BIN)/python
	tests/windows/setup.sh $(WINE_DIR)
	touch $@

.venv/dev .venv/bench: .venv/product
	$(INSTALL) -e '.[$(@F)]'
	touch $@
