PYTHON ?= python3
PHOTO ?= samples/take-it-easy.jpg
BIN := .venv/bin

.PHONY: run test test-lowest lint wheel site browser debian-chromium fonts exam-fonts exam models

run: .venv/.has-run
	@$(BIN)/scorecam score "$(PHOTO)"

test: .venv/.has-test
	$(BIN)/pytest -q -n auto

# Each dependency at the lowest version that pyproject.toml allows. Older Starlettes test with httpx.
LOWEST := import tomllib; \
	needs = tomllib.load(open("pyproject.toml", "rb"))["project"]["dependencies"]; \
	print(*(need.replace(">=", "==") for need in needs))

test-lowest: .venv-lowest/.has-test
	.venv-lowest/bin/pytest -q -n auto

.venv-lowest/.has-test: pyproject.toml
	$(PYTHON) -m venv --clear .venv-lowest
	.venv-lowest/bin/pip install -q --disable-pip-version-check -e ".[test]" httpx $$($(PYTHON) -c '$(LOWEST)')
	@touch $@

# mypy needs the training extra, since it checks the training code too. The page's linter needs Node.js.
lint: .venv/.has-lint .venv/.has-train node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	node_modules/.bin/eslint scorecam bundler

node_modules: package.json
	npm install --silent --no-package-lock --no-audit --no-fund
	@touch $@

site: .venv/.has-site bundler/node_modules
	$(BIN)/python -m bundler site $(GAMES)

bundler/node_modules: bundler/package.json
	npm install --prefix bundler --silent --no-package-lock --no-audit --no-fund --ignore-scripts
	@touch $@

wheel: .venv/.has-lint
	rm -rf dist
	$(BIN)/python -m build --outdir dist .

# For the page's tests: the system's Chromium, else Debian's (needs root), else Playwright's own.
HAS_CHROMIUM := command -v chromium-headless-shell || command -v chromium || command -v chromium-browser

browser: debian-chromium .venv/.has-test
	@$(HAS_CHROMIUM) || $(BIN)/playwright install --with-deps chromium

debian-chromium:
	-@$(HAS_CHROMIUM) || (apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq chromium-headless-shell)

# The renderer's fonts, on Debian or Ubuntu. Needs root.
fonts:
	apt-get install -y $$(awk '!/^#/ {print $$2}' models/training/render/fonts.txt)

# The few that the tests need. Needs root.
exam-fonts:
	apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq $$(awk '/^exam/ {print $$2}' models/training/render/fonts.txt)

exam: .venv/.has-test
	$(BIN)/python -m benchmarks.exam

models: .venv/.has-train
	$(BIN)/python -m models.training

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.has-run: pyproject.toml | $(BIN)/python
	$(BIN)/pip install -q --disable-pip-version-check -e .
	@touch $@

.venv/.has-%: pyproject.toml | $(BIN)/python
	$(BIN)/pip install -q --disable-pip-version-check -e ".[$*]"
	@touch $@
