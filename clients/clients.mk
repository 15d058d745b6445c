# The clients are tested as users get them: packed, then installed.
TESTS += test-playwright test-python
LINTS += lint-playwright lint-python
.PHONY: bin/descry pack install-clients client-timing

PYTHON := $(CURDIR)/.tools/python
GECKODRIVER := $(CURDIR)/.tools/geckodriver
# What the scenarios' site serves.
SITE := testdata/apps/node_modules $(CURDIR)/.tools/flet/installed
# CLIENT_TEST runs a command with the fresh binary, the browser, the site and an empty store.
CLIENT_TEST = store=$$(mktemp -d) && trap 'rm -rf "$$store"' EXIT && \
	DESCRY_BIN=$(CURDIR)/bin/descry DESCRY_DIR=$$store DESCRY_CHROME="$$(go run $(CURDIR)/clients/chrome.go)" \
	go run $(CURDIR)/clients/site.go $(CURDIR)

bin/descry:
	go build -o $@ ./cmd/descry

$(PYTHON)/installed: clients/python/requirements-dev.txt | setup-test
	python3 -m venv $(PYTHON)
	$(PYTHON)/bin/pip install --quiet --disable-pip-version-check --no-compile -r $<
	@touch $@

# Debian has no geckodriver, so it comes from conda-forge or is built from Mozilla's crate.
$(GECKODRIVER)/installed: | setup-test
	command -v geckodriver || micromamba create --quiet --yes --prefix $(@D) --override-channels --channel conda-forge geckodriver || \
		cargo install --locked --root $(@D) geckodriver
	@mkdir -p $(@D) && touch $@

pack: clients/playwright/node_modules $(PYTHON)/installed
	mkdir -p dist
	cd clients/playwright && npm pack --silent --pack-destination ../../dist
	$(PYTHON)/bin/pip wheel --quiet --disable-pip-version-check --wheel-dir dist clients/python
	@rm -rf clients/python/build clients/python/*.egg-info

install-clients: setup-test bin/descry pack
	cd clients/playwright && mkdir -p node_modules/descry-playwright && \
		tar -xzf ../../dist/descry-playwright-*.tgz --strip-components 1 -C node_modules/descry-playwright
	$(PYTHON)/bin/pip install --quiet --disable-pip-version-check --force-reinstall dist/descry-*.whl

client-timing: install-clients
	$(CLIENT_TEST) go run clients/timing.go

# It records tests in each language, and runs them.
test-go: install-clients

test-playwright: install-clients $(SITE)
	cd clients/playwright && $(CLIENT_TEST) npx playwright test $(ARGS)

test-python: install-clients $(SITE) $(GECKODRIVER)/installed
	cd clients/python/tests && PATH="$$PATH:$(GECKODRIVER)/bin" && $(CLIENT_TEST) $(PYTHON)/bin/pytest -q -p no:cacheprovider $(ARGS)

lint-playwright: clients/playwright/node_modules
	cd clients/playwright && npx eslint . && npx tsc --noEmit

lint-python: $(PYTHON)/installed
	cd clients/python && $(PYTHON)/bin/ruff check . && $(PYTHON)/bin/ruff format --check . && $(PYTHON)/bin/mypy
