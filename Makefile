PYTHON ?= python3
NEWEST_PYTHON ?= 3.15
PORT ?= 8000
BIN := .venv/bin
# Not taken from the environment, where some shells keep the machine's name as HOST.
HOST := 127.0.0.1
# Installing compiles the solver's kernel, the rules and the log, so a change to them installs again.
INSTALLED_FROM := pyproject.toml config/build_hook.py config/cython_source.py games/compiled.py \
	$(wildcard games/solver/kernel/*.py games/rules/*.py games/log/*.py)

.PHONY: run test test-all test-lowest test-newest image-test lock lint format messages bench bench-boards bench-fair-play bench-solver bench-table

run: .venv/.run
	@$(BIN)/freecell-arena serve --host $(HOST) --port $(PORT)

test: .venv/.dev
	$(BIN)/pytest -n auto -m "not slow" $(ARGS)

# Without npm, the tests that need axe-core are skipped.
test-all: test $(if $(shell command -v npm),node_modules/.package-lock.json)
	$(BIN)/pytest -n auto -m slow $(ARGS)

# The quick tests, with the lowest version of each dependency that pyproject.toml allows.
test-lowest: | $(BIN)/pip
	$(BIN)/pip install --quiet uv
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python .venv/lowest
	$(BIN)/uv pip install --quiet --python .venv/lowest --resolution lowest-direct --editable '.[dev]'
	.venv/lowest/bin/pytest -n auto -m "not slow" $(ARGS)

# The same with the newest versions, on the newest Python. If it is not installed, uv downloads it.
test-newest: | $(BIN)/pip
	$(BIN)/pip install --quiet uv
	$(BIN)/uv venv --quiet --clear --python $(NEWEST_PYTHON) .venv/newest
	$(BIN)/uv pip install --quiet --python .venv/newest --upgrade --editable '.[dev]'
	.venv/newest/bin/pytest -n auto -m "not slow" $(ARGS)

# Builds the Dockerfile and plays a game on the image. It needs root, buildah and debootstrap.
image-test: .venv/.dev
	$(BIN)/pytest tests/image/check_image.py $(ARGS)

# Pins the image's dependencies to their newest allowed versions.
lock: | $(BIN)/pip
	$(BIN)/pip install --quiet uv
	$(BIN)/uv pip compile --quiet --upgrade --no-header --no-annotate --python-version 3.11 \
		--python-platform linux --output-file config/deploy/requirements.lock pyproject.toml

bench: .venv/.dev
	$(BIN)/python -m tests.benchmarks.load $(ARGS)

bench-boards: .venv/.dev
	BENCH_DAYS=10 $(BIN)/python -m tests.benchmarks.load crowded-day $(ARGS)

bench-fair-play: .venv/.dev
	$(BIN)/python -m tests.benchmarks.fair_play $(ARGS)

bench-solver: .venv/.dev
	$(BIN)/python -m tests.benchmarks.solver $(ARGS)

bench-table: .venv/.dev
	$(BIN)/python -m tests.benchmarks.table

lint: .venv/.dev node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	FREECELL_DATA_DIR=.mypy_cache/data $(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	npx tsc
	npx tsc --ignoreConfig --checkJs --noEmit --strict --lib es2023,webworker frontend/static/service-worker.js
	npx biome ci --error-on-warnings

format: .venv/.dev node_modules/.package-lock.json
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .
	npx biome check --write

# Updates and compiles every catalog in frontend/locale.
# To start a new one: make messages ARGS="--locale it"
MAKEMESSAGES := $(BIN)/python manage.py makemessages --add-location file --no-obsolete \
	--ignore node_modules --ignore tests $(or $(ARGS),--exclude en)

messages: .venv/.dev
	$(MAKEMESSAGES) --domain django
	$(MAKEMESSAGES) --domain djangojs
	for po in frontend/locale/*/LC_MESSAGES/*.po; do msgfmt --check-format -o $${po%.po}.mo $$po || exit; done

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: try make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/.run: $(INSTALLED_FROM) | $(BIN)/pip
	$(BIN)/pip install --quiet --prefer-binary --editable .
	@touch $@

.venv/.dev: $(INSTALLED_FROM) | $(BIN)/pip
	$(BIN)/pip install --quiet --prefer-binary --editable '.[dev]'
	@touch $@ .venv/.run

node_modules/.package-lock.json: package-lock.json
	npm ci --no-audit --no-fund
