# The examples are a module of their own, so that no harness becomes a
# dependency of descry.
TESTS += test-examples test-install
LINTS += lint-examples

# playwright-go's driver is playwright-core under Node.js. It would otherwise
# download both.
PLAYWRIGHT_GO = PLAYWRIGHT_NODEJS_PATH="$$(command -v node)" \
	PLAYWRIGHT_CLI_PATH="$(CURDIR)/examples/node_modules/playwright-core/cli.js"

.PHONY: dist examples

dist:
	bash scripts/dist.sh

examples: setup-test examples/node_modules
	go run -C examples ./chromedp
	$(PLAYWRIGHT_GO) go run -C examples ./playwright

# Go's test cache sees neither the browser nor files outside the module.
test-examples: setup-test examples/node_modules
	$(PLAYWRIGHT_GO) CI=true go test -C examples -count=1 ./chromedp ./playwright

test-install: setup
	CI=true go test -C examples -count=1 ./install

lint-examples: $(LINTER)
	go vet -C examples ./...
	cd examples && $(LINTER) run --allow-parallel-runners ./...
