//go:build e2e

package fingerprint

import "testing"

func TestCorpusAtDPR2(t *testing.T) { testCorpus(t, 2) }
