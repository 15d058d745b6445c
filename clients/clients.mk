# The clients are tested as users get them: packed, then installed.
TESTS += test-playwright test-python
LINTS += lint-playwright lint-python
.PHONY: bin/descry pack

PYTHON := $(CURDIR)/.tools/python
# CLIENT_TEST runs a command with the fresh binary, the browser and an empty store.
CLIENT_TEST = store=$$(mktemp -d) && trap 'rm -rf "$$store"' EXIT && \
	DESCRY_BIN=$(CURDIR)/bin/descry DESCRY_DIR=$$store DESCRY_CHROME="$$(go run $(CURDIR)/clients/chrome.go)"

bin/descry:
	go build -o $@ ./cmd/descry

$(PYTHON)/installed: clients/python/requirements-dev.txt | setup-test
	python3 -m venv $(PYTHON)
	$(PYTHON)/bin/pip install --quiet --disable-pip-version-check --no-compile -r $<
	@touch $@

pack: clients/playwright/node_modules $(PYTHON)/installed
	mkdir -p dist
	cd clients/playwright && npm pack --silent --pack-destination ../../dist
	$(PYTHON)/bin/pip wheel --quiet --disable-pip-version-check --wheel-dir dist clients/python
	@rm -rf clients/python/build clients/python/*.egg-info

test-playwright: setup-test bin/descry pack
	cd clients/playwright && mkdir -p node_modules/descry-playwright && \
		tar -xzf ../../dist/descry-playwright-*.tgz --strip-components 1 -C node_modules/descry-playwright && \
		$(CLIENT_TEST) npx playwright test

test-python: setup-test bin/descry pack
	$(PYTHON)/bin/pip install --quiet --disable-pip-version-check --force-reinstall dist/descry-*.whl
	cd clients/python/tests && $(CLIENT_TEST) $(PYTHON)/bin/pytest -q -p no:cacheprovider

lint-playwright: clients/playwright/node_modules
	cd clients/playwright && npx eslint . && npx tsc --noEmit

lint-python: $(PYTHON)/installed
	cd clients/python && $(PYTHON)/bin/ruff check . && $(PYTHON)/bin/ruff format --check . && $(PYTHON)/bin/mypy
