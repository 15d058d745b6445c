package browsertest

import (
	"flag"
	"hash/crc32"
	"testing"
)

// Slow keeps a test out of a plain go test, which is the quick check. It runs
// with the e2e tag, as in make test, and whenever -run picks the tests.
func Slow(t testing.TB) {
	t.Helper()
	picked := flag.Lookup("test.run").Value.String() != ""
	if !e2e && !picked {
		t.Skip("it is slow; -tags e2e or -run runs it")
	}
}

// Sample is [Slow] for about three in four of a table's subtests, always the same ones.
func Sample(t testing.TB) {
	t.Helper()
	const oneIn = 4
	if crc32.ChecksumIEEE([]byte(t.Name()))%oneIn != 0 {
		Slow(t)
	}
}
