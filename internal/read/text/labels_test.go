package text

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestVote(t *testing.T) {
	read := func(words string, confidence float64) Run {
		return newRun(Line{Text: words, Confidence: confidence})
	}
	for name, c := range map[string]struct {
		label string
		reads []Run
		want  verdict
	}{
		"all agree":              {"kx4840", []Run{read("KX-4840", 0.6), read("KX-4840", 0.8), read("KX 4840", 0.7)}, same},
		"clear dissent on digit": {"kx4840", []Run{read("KX-4840", 0.95), read("KX-4840", 0.9), read("KX-4846", 0.9)}, unsure},
		"another number":         {"kx4840", []Run{read("KX-4804", 0.9), read("KX-4804", 0.9), read("KX-4804", 0.9)}, different},
		"lookalike":              {"q1", []Run{read("Ql", 0.8), read("Ql", 0.8), read("Ql", 0.8)}, unsure},
		"capital I":              {"api", []Run{read("APl", 0.8), read("API", 0.9), read("APl", 0.8)}, same},
		"l is not i":             {"mail", []Run{read("Mall", 0.96), read("Mall", 0.96), read("Mall", 0.96)}, different},
		"noise":                  {"save", []Run{read("ww", 0.2), read("", 0), read("=~", 0.1)}, illegible},
	} {
		_, got := vote(c.label, c.reads)
		assert.Equal(t, c.want, got, name)
	}
}
