# Each target installs what it needs. Tools go in .tools/.
GOLANGCI := v2.15.0
LINTER := $(CURDIR)/.tools/golangci-lint-$(GOLANGCI)/golangci-lint

# Apps from npm that the end-to-end tests drive.
APPS := $(patsubst %/package.json,%/node_modules,$(wildcard testdata/*/package.json))

# PP-OCR for the tests and figures, apart from any that the user has installed.
PPOCR := .tools/ocr/installed

# Fragments add to these.
TESTS := test-go
LINTS := lint-go
-include clients/clients.mk examples/examples.mk bench/bench.mk train/train.mk testdata/steps/steps.mk

.DEFAULT_GOAL := demo
.PHONY: demo test test-full race lint accuracy model setup setup-test $(TESTS) $(LINTS)

demo: setup
	go run ./canvasdemo

# Two jobs at a time, since installs and most suites leave a core idle. Go's suite
# does not, so the others wait for it.
test:
	@$(MAKE) --no-print-directory -j2 TOGETHER=1 $(TESTS)

ifdef TOGETHER
$(filter-out test-go,$(TESTS)): | test-go
setup: | setup-test # apt takes a lock
endif

lint: $(LINTS)

# make accuracy SETS="twins faults" OCR=ppocr
OCR := tesseract
SETS := corpus faults $(foreach set,twins more1 more2 more3 more4 more5 unseen,$(set) $(set)-natural)
accuracy: setup $(if $(filter ppocr,$(OCR)),$(PPOCR))
	@bash scripts/accuracy.sh $(OCR) $(SETS)

model:
	bash scripts/model.sh

setup:
	@bash scripts/setup.sh

setup-test:
	@bash scripts/setup.sh test

# With CI set, a missing browser or Tesseract fails a test and never skips it. make lint runs vet.
test-go: setup-test $(APPS) $(PPOCR)
	CI=true go test -tags e2e -vet=off -timeout 60m ./...

# The slow repeats of some tests, which make test leaves out. Run it before a release.
test-full: setup-test $(APPS) $(PPOCR) install-clients
	CI=true go test -tags e2e -vet=off -timeout 60m -run 'TestCorpus$$|TestTwins|TestApps$$|TestUpgrades|TestTheGate|Travel|TestRecordOnFlutter' . ./clients -full

# It needs a C compiler, and builds everything a second time.
race: setup
	CI=true go test -race -run 'Parallel|Concurrent|Serve|HealModes|ModelClick' . ./cmd/descry

lint-go: $(LINTER)
	@unformatted=$$(gofmt -l $$(git ls-files '*.go')); test -z "$$unformatted" || { echo "run gofmt on: $$unformatted"; exit 1; }
	go vet -tags e2e ./...
	$(LINTER) run --build-tags e2e ./...

$(LINTER):
	GOBIN=$(@D) go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI)

%/node_modules: %/package-lock.json | setup-test
	cd $* && npm ci --ignore-scripts --no-audit --no-fund
	@touch $@

# It runs the command too, and two builds at once would each compile everything.
$(PPOCR): scripts/ppocr.sh $(wildcard internal/ocr/install/helper/*.go) | setup-test bin/descry
	bash scripts/ppocr.sh $(@D)
	@touch $@
