# make bench BENCHFLAGS="-rounds 3 -only canvas"
.PHONY: bench
bench: setup-test bench/node_modules
	go run ./bench $(BENCHFLAGS)
