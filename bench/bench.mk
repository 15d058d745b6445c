# make bench BENCHFLAGS="-rounds 3 -only canvas"
.PHONY: bench
bench: setup-test bench/node_modules bin/descry $(PPOCR)
	go run ./bench $(BENCHFLAGS)
