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
	$(RENDER) $(MARKS)/train train 500
	$(RENDER) $(MARKS)/calibrate calibrate 20

train: train-pages
	go run ./train/sample cut $(MARKS)/train
	go run ./train/sample cut $(MARKS)/calibrate
	$(TRAINER)/bin/python train/fit.py $(MARKS) internal/read/mark/weights.bin
	$(MAKE) train-score

train-score: $(TRAINER)/installed train/node_modules
	$(RENDER) $(MARKS)/test test 36
	go run ./train/sample score $(MARKS)/test

lint-train: $(TRAINER)/installed
	cd train && $(TRAINER)/bin/ruff check . && $(TRAINER)/bin/ruff format --check . && $(TRAINER)/bin/mypy
