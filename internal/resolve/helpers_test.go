package resolve

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/query"
	"github.com/descry/descry/internal/scene"
)

// written is a scene on a 1000x600 screen, and the name of each node.
type written struct {
	scene.Scene
	names []string
}

// write builds a scene from a table with a node a line:
//
//	name | text | kinds | x y w h | words
//
// A kind is sure, or with "~" likely, "?" possible and "!" unseen; "-" is the
// kind of a bare label. The words are states and links such as in:row1.
func write(t *testing.T, table string) *written {
	t.Helper()
	w := &written{Scene: scene.Scene{Viewport: coords.Viewport{Width: 1000, Height: 600}}}
	var rows [][]string
	for line := range strings.Lines(strings.TrimSpace(table)) {
		cells := strings.Split(line+"|", "|")
		for i := range cells {
			cells[i] = strings.TrimSpace(cells[i])
		}
		rows, w.names = append(rows, cells), append(w.names, cells[0])
	}
	for _, cells := range rows {
		var v [4]float64
		for i, field := range strings.Fields(cells[3]) {
			v[i], _ = strconv.ParseFloat(field, 64)
		}
		box := coords.Box{X: v[0], Y: v[1], W: v[2], H: v[3]}
		n := scene.Node{Box: box, Label: box, Point: box.Center(), Text: cells[1], Confidence: 1, Kinds: map[query.Kind]scene.Fit{}}
		if n.Text != "" {
			n.Names = []scene.Name{{Label: query.Fold(n.Text)}}
		}
		for kind := range strings.SplitSeq(cells[2], ",") {
			fit, marked := map[string]scene.Fit{"~": scene.Likely, "?": scene.Possible, "!": scene.Unseen}[kind[len(kind)-1:]]
			if !marked {
				fit = scene.Sure
			}
			n.Kinds[query.Kind(strings.Trim(kind, " ~?!-"))] = fit
		}
		for word := range strings.FieldsSeq(cells[4]) {
			w.mark(t, &n, word)
		}
		w.Add(n)
		w.Texts = append(w.Texts, n.Text)
	}
	return w
}

func (w *written) mark(t *testing.T, n *scene.Node, word string) {
	word, other, _ := strings.Cut(word, ":")
	states := map[string]*bool{"hidden": &n.State.Hidden, "latent": &n.State.Latent, "boxless": &n.State.Boxless, "behind": &n.State.Behind, "editable": &n.State.Editable}
	links := map[string]*[]scene.ID{"in": &n.In, "beside": &n.Beside, "stacked": &n.Stacked}
	switch {
	case states[word] != nil:
		*states[word] = true
	case links[word] != nil:
		*links[word] = append(*links[word], w.id(t, other))
	case word == "doubtful":
		n.Names[0].Doubtful = true
	case word == "pictured":
		n.Names[0].Pictured = true
	case word == "twin":
		n.Names[0].Twin = true
	case word == "is", word == "maybe":
		n.Looks = map[string]scene.Fit{"red": scene.RuledOut, "blue": scene.RuledOut, "green": scene.RuledOut}
		n.Looks[other] = map[string]scene.Fit{"is": scene.Sure, "maybe": scene.Possible}[word]
	case word == "lesser":
		n.Names[0].Rank = 1
	default:
		t.Fatalf("unknown word %q", word)
	}
}

func (w *written) id(t *testing.T, name string) scene.ID {
	require.Contains(t, w.names, name)
	return scene.ID(slices.Index(w.names, name))
}

// outcome returns the name of the node that is found, or else the status.
func (w *written) outcome(q query.Query) string {
	r := Find(&w.Scene, q)
	if r.Status == Found {
		return w.names[r.Match]
	}
	return r.Status.String()
}

func parse(t *testing.T, description string) query.Query {
	t.Helper()
	q, err := query.Parse(description)
	require.NoError(t, err)
	return q
}
