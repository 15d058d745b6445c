package drawn

import (
	"image"
	"slices"
	"strconv"

	"github.com/descry/descry/internal/ink"
	"github.com/descry/descry/internal/query"
	"github.com/descry/descry/internal/read/region"
	"github.com/descry/descry/internal/read/text"
	"github.com/descry/descry/internal/scene"
)

// place adds what a scope may refer to, and notes how the targets stand to that.
func (b *builder) place(targets []scene.ID, scope query.Scope) {
	switch {
	case scope.Label == "":
		b.gap("", scope.Kind, b.surround(targets, scope))
	case scope.Inside():
		for _, kind := range scope.Holders() {
			for _, holder := range b.containers(scope, kind, false) {
				b.fill(holder, targets)
			}
		}
		b.gap(scope.Label, "", b.Doubt(scope.Label, false))
	default:
		for _, spot := range b.Spots(scope.Label) {
			anchor := b.node(b.name(b.label(spot.Line), scope.Label, spot))
			anchor.Kinds[scope.Kind] = scene.Possible
			anchor.Beside = append(anchor.Beside, b.those(targets, spot.Box, b.Beside)...)
			anchor.Stacked = append(anchor.Stacked, b.those(targets, spot.Box, b.Stacked)...)
		}
		b.gap(scope.Label, "", b.Doubt(scope.Label, false))
	}
}

// those returns the targets that pass the test that is made for a label.
func (b *builder) those(targets []scene.ID, label image.Rectangle, testFor func(image.Rectangle) func(image.Rectangle) bool) []scene.ID {
	if len(targets) == 0 {
		return nil
	}
	test := testFor(label)
	return slices.DeleteFunc(slices.Clone(targets), func(id scene.ID) bool { return b.rect(id).Overlaps(label) || !test(b.rect(id)) })
}

// fill notes which of the targets lie in a container. Its own label does not.
func (b *builder) fill(holder scene.ID, targets []scene.ID) {
	area, named := b.regions[holder], len(b.node(holder).Names) > 0
	for _, id := range targets {
		r, own := b.rect(id), named && b.rect(id) == b.rect(holder) && b.node(id).Kinds[query.Cell] == scene.RuledOut
		switch {
		case own:
		case area.Has(r):
			b.node(id).In = append(b.node(id).In, holder)
		case ink.Holds(area.Box, r) && b.node(holder).Kinds[query.Row] != scene.RuledOut:
			b.node(holder).Kinds[query.Row] = scene.Possible // the line that parts them may be only a column's
		}
	}
}

// container adds a region as a thing of some kind.
func (b *builder) container(line text.Line, area region.Region, kind query.Kind) scene.ID {
	fit := scene.Sure
	if area.Guessed {
		fit = scene.Possible
	}
	id := b.add(line, area.Box, kind, fit)
	b.regions[id] = area
	return id
}

// containers adds the rows, columns or panels that a scope's label names, once.
// A title that heads too little is no target, as a tab or a menu's button is not.
func (b *builder) containers(scope query.Scope, kind query.Kind, target bool) []scene.ID {
	var ids []scene.ID
	for id, n := range b.scene.Nodes {
		_, container := b.regions[scene.ID(id)]
		if container && n.Kinds[kind] != scene.RuledOut && len(n.Names) > 0 && n.Names[0].Label == scope.Label {
			ids = append(ids, scene.ID(id))
		}
	}
	if ids != nil {
		return ids
	}
	for _, spot := range b.titles(scope.Label, kind) {
		var area region.Region
		switch kind {
		case query.Row:
			area = b.Row(spot.Box)
			area.Guessed = scope.Kind != query.Row && !target
		case query.Column:
			area = b.Column(spot.Box, image.Rectangle{})
		default:
			var titled bool
			area, titled = b.Section(spot.Box)
			if !titled && kind == query.Section {
				continue
			}
			if h := spot.Box.Dy(); target && (area.Box.Dy() < 3*h || len(b.Inside(area.Box)) < 2 && area.Box.Dy() < 6*h) {
				area.Box, spot.Doubtful = spot.Box, spot.Doubtful || kind != query.Menu && kind != query.Panel
			}
		}
		ids = append(ids, b.name(b.container(spot.Line, area, kind), scope.Label, spot))
	}
	return ids
}

// titles returns the places where a label may name a container. "Row 7" is the
// row that 7 starts; a long number may also be a value in it.
func (b *builder) titles(label string, kind query.Kind) []text.Spot {
	const longNumber = 1000
	n, err := strconv.Atoi(label)
	if err != nil || kind != query.Row {
		return b.Spots(label)
	}
	numbered := slices.DeleteFunc(slices.Clone(b.Spots(label)), func(p text.Spot) bool { return !b.NumbersRow(p.Box) })
	if len(numbered) == 0 && n >= longNumber {
		return b.Spots(label)
	}
	return numbered
}

// surround adds the containers of a scope's kind that the targets lie in, and
// says why there may be others.
func (b *builder) surround(targets []scene.ID, scope query.Scope) string {
	if scope.Kind == query.Row && scope.Inside() {
		var labels []image.Rectangle
		for _, id := range targets {
			labels = append(labels, b.rect(id))
		}
		rows := b.Rows(labels)
		for i, row := range rows {
			b.fill(b.container(text.Line{Box: labels[i]}, row, query.Row), targets[i:i+1])
		}
		if rows != nil || len(targets) == 0 {
			return ""
		}
	}
	seen := map[image.Rectangle]bool{}
	for _, id := range targets {
		if area, ok := b.Around(b.rect(id), scope.Kind); ok && scope.Inside() && !seen[area.Box] {
			seen[area.Box] = true
			b.fill(b.container(text.Line{Box: area.Box}, area, scope.Kind), targets)
		}
	}
	return "pixels do not show every " + string(scope.Kind)
}

// cells adds the cells where the columns that a reading names cross its rows.
func (b *builder) cells(r query.Reading) []scene.ID {
	var headers, rows []scene.ID
	for _, scope := range r.Scopes {
		switch {
		case scope.Label == "" || !scope.Inside():
		case scope.Kind == query.Column:
			headers = b.containers(scope, query.Column, false)
		case scope.Holders()[0] == query.Row:
			rows = b.containers(scope, query.Row, false)
		}
	}
	var cells []scene.ID
	for _, header := range headers {
		for _, row := range rows {
			area, content := b.Cell(b.rect(header), b.rect(row))
			// Without the word "cell", an empty one is more likely a row that lacks a link, and
			// "Delete for Bob" is not whatever Bob's row has under another row's Delete.
			if area.Empty() || r.Kind == query.Value && (content.Text == "" || b.Column(b.rect(header), b.rect(row)).Guessed) {
				continue
			}
			if content.Box.Empty() {
				content.Box = area
			} else if shape, ok := ink.Shape(b.Frame, content.Box); ok {
				area = shape
			}
			content.Confidence = text.Clear // it was found by its header and row, however its own text reads
			id := b.add(content, area, r.Kind, scene.Possible)
			b.node(id).In = []scene.ID{header, row}
			cells = append(cells, id)
		}
	}
	return cells
}
