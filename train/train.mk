# make train renders pages, cuts them up and fits internal/read/mark/weights.bin.
# Pages and cuts are kept in .tools/marks: delete it after changing what makes them.
LINTS += lint-train
.PHONY: train train-pages train-score

TRAINER := $(CURDIR)/.tools/train
MARKS := $(CURDIR)/.tools/marks
RENDER = $(TRAINER)/bin/python train/render.py "$$(go run ./clients/chrome.go)"

$(TRAINER)/installed: train/requirements.txt | setup-test
	python3 -m venv $(TRAINER)
	$(TRAINER)/bin/pip install --quiet --disable-pip-version-check --no-compile -r $<
	@touch $@

train-pages: $(TRAINER)/installed train/node_modules
	$(RENDER) $(MARKS)/train train 900
	$(RENDER) $(MARKS)/calibrate calibrate 40

train: train-pages
	go run ./train/sample cut $(MARKS)/train
	go run ./train/sample cut $(MARKS)/calibrate
	$(TRAINER)/bin/python train/fit.py $(MARKS) internal/read/mark/weights.bin
	go run ./train/sample score $(MARKS)/calibrate
	$(MAKE) train-score

train-score: $(TRAINER)/installed train/node_modules
	$(RENDER) $(MARKS)/test test 48
	go run ./train/sample score $(MARKS)/test

# With the Python client's linters, which spares installing JAX.
lint-train: $(PYTHON)/installed
	cd train && $(PYTHON)/bin/ruff check . && $(PYTHON)/bin/ruff format --check . && $(PYTHON)/bin/mypy
