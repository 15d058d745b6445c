package mark

import (
	"crypto/sha256"
	_ "embed"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
)

// weights is what `make train` wrote. train/network.py describes its layout.
//
//go:embed weights.bin
var weights string

// header is the first line of weights in the format that parse reads.
const header = "descry marks 1\n"

// trained returns the embedded network, which nothing changes once it is read.
var trained = sync.OnceValue(func() *network {
	n, err := parse(weights)
	if err != nil {
		panic(err) // the file is part of the build, and every test reads it
	}
	return n
})

// Version names the embedded weights. It changes whenever they do.
func Version() string {
	sum := sha256.Sum256([]byte(weights))
	return fmt.Sprintf("%x", sum[:4])
}

// Classes lists what a Guess may name.
func Classes() []string {
	return slices.Delete(slices.Clone(trained().classes), clutter, clutter+1)
}

func parse(file string) (*network, error) {
	body, ok := strings.CutPrefix(file, header)
	if !ok {
		return nil, errors.New("mark: the weights are in another format; run make train")
	}
	classes, body, _ := strings.Cut(body, "\n")
	n := &network{classes: strings.Fields(classes)}
	r := strings.NewReader(body)
	for _, layers := range [][]layer{n.gate[:], n.convolutions[:], n.head[:]} {
		for i := range layers {
			if err := layers[i].read(r); err != nil {
				return nil, fmt.Errorf("mark: the weights are cut short; run make train: %w", err)
			}
		}
	}
	return n, nil
}

func (l *layer) read(r io.Reader) error {
	var shape [2]uint32
	if err := binary.Read(r, binary.LittleEndian, &shape); err != nil {
		return err
	}
	outputs, inputs := int(shape[0]), int(shape[1])
	scales, bias, steps := make([]float32, outputs), make([]float32, outputs), make([]int8, outputs*inputs)
	for _, part := range []any{scales, bias, steps} {
		if err := binary.Read(r, binary.LittleEndian, part); err != nil {
			return err
		}
	}
	l.bias = bias
	l.weights = make([]float32, len(steps))
	for i, step := range steps {
		output, input := i/inputs, i%inputs
		l.weights[input*outputs+output] = float32(step) * scales[output]
	}
	return nil
}
