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

// container adds a region as a thing of some kind.
func (b *builder) container(line text.Line, area region.Region, kind query.Kind) scene.ID {
	id := b.shared(kind, line, area.Box)
	b.node(id).Kinds[kind] = scene.Sure
	if area.Guessed {
		b.node(id).Kinds[kind] = scene.Possible
	}
	b.node(id).State.Enclosed = b.every && ink.Enclosed(b.Frame.Image, area.Box)
	b.regions[id] = area
	return id
}

// places adds the containers of a kind that can be seen whole.
func (b *builder) places(kind query.Kind) []scene.ID {
	return b.about(query.Scope{Kind: kind}, b.Places(kind))
}

// about adds the areas that speak of a scope's topic, in themselves or just over them, or all if it has none.
func (b *builder) about(scope query.Scope, areas []region.Region) []scene.ID {
	const headroom = 120 // CSS pixels, for a title and a toolbar
	var ids []scene.ID
	for _, area := range areas {
		around := area.Box
		if held := b.Inside(around); scope.Kind == query.Table && len(held) > 0 { // one row does not speak for it
			around.Max.Y = held[0].Box.Max.Y
		}
		if scope.Kind.In(query.Table, query.List, query.Form) { // over a card is another card
			around.Min.Y -= int(headroom * b.Frame.Scale())
		}
		speaks := slices.ContainsFunc(b.Inside(around), func(l text.Run) bool { return query.Mentions(l.Folded, scope.Label) })
		if scope.Label != "" && !speaks {
			continue
		}
		id := b.container(text.Line{Box: area.Box}, area, scope.Kind)
		b.node(id).Names = append(b.node(id).Names, scene.Name{Label: scope.Name()})
		if !slices.Contains(ids, id) {
			ids = append(ids, id)
		}
	}
	return ids
}

// containers adds the rows, columns or panels that a scope's label names.
// A title that heads too little is no target, as a tab or a menu's button is not.
func (b *builder) containers(scope query.Scope, kind query.Kind, target bool) []scene.ID {
	const oneLine, fewLines = 3, 6 // heights of the title; an area under them has room for no more
	var ids []scene.ID
	for _, spot := range b.titles(scope.Label, kind) {
		area, ok := b.headedBy(spot.Box, kind)
		if !ok {
			continue
		}
		if kind == query.Row {
			area.Guessed = scope.Kind != query.Row || b.CutFromAfar(spot.Box)
		}
		h := spot.Box.Dy()
		slight := area.Box.Dy() < oneLine*h || len(b.Inside(area.Box)) < 2 && area.Box.Dy() < fewLines*h
		if target && slight && !kind.In(query.Row, query.Column) {
			area.Box, spot.Doubtful = spot.Box, spot.Doubtful || !kind.In(query.Menu, query.Panel)
		}
		ids = append(ids, b.name(b.container(spot.Line, area, kind), scene.Name{Label: scope.Label}, spot))
	}
	return ids
}

// listsOf adds the lists whose every line speaks of a reading's label, as those of "the customer list" may.
func (b *builder) listsOf(r query.Reading) (ids []scene.ID) {
	const (
		fewest = 3    // lines
		most   = 0.75 // of its lines, since OCR may misread one
	)
	if r.Kind != query.List || !r.Own {
		return nil
	}
	items := those(b.Text, func(l text.Run) bool { return query.Mentions(l.Folded, r.Label) })
	for _, item := range items {
		list, stacked := b.Around(item.Box, query.List)
		speaking := those(items, func(l text.Run) bool { return list.Has(l.Box) })
		if !stacked || len(speaking) < fewest || ink.Ratio(len(speaking), len(b.Inside(list.Box))) < most {
			continue
		}
		if !slices.ContainsFunc(ids, func(id scene.ID) bool { return b.rect(id).Overlaps(list.Box) }) {
			id := b.container(text.Line{Box: list.Box}, list, query.List)
			b.node(id).Names = append(b.node(id).Names, scene.Name{Label: r.Label})
			ids = append(ids, id)
		}
	}
	return ids
}

// headedBy returns the container of a kind that a label names.
func (b *builder) headedBy(label image.Rectangle, kind query.Kind) (region.Region, bool) {
	switch kind {
	case query.Row:
		return b.Row(label), true
	case query.Column:
		return b.Column(label, image.Rectangle{}), true
	case query.Menu, query.Popup:
		if menu, ok := b.Opened(label); ok || kind == query.Popup {
			return menu, ok
		}
	case query.Dialog, query.Note:
		// A button that says the same as a dialog's title names no dialog.
		for _, place := range b.Places(kind) {
			if place.Has(label) && (kind == query.Note || ink.Level(b.Inside(place.Box)[0].Box, label)) {
				return place, true
			}
		}
		// With no backdrop, it may be a window that was not seen.
		if !b.Layers().Backdrop.Empty() || kind == query.Note {
			return region.Region{}, false
		}
	}
	area, titled := b.Section(label)
	onlyABar := len(b.Inside(area.Box)) <= 1
	if kind == query.Dialog && onlyABar {
		return b.Window(label)
	}
	if kind == query.Table {
		held := those(b.Places(kind), func(table region.Region) bool { return ink.Holds(area.Box, table.Box) })
		if len(held) == 1 {
			return held[0].Within(area), true
		}
	}
	return area, titled || kind != query.Section
}

// titles returns the places where a label may name a container. "Row 7" is the
// row that 7 starts; a long number may also be a value in it.
func (b *builder) titles(label string, kind query.Kind) []text.Spot {
	const longNumber = 1000
	spots := b.sheet.Spots(label)
	n, err := strconv.Atoi(label)
	switch {
	case kind != query.Row:
		return spots
	case err != nil:
		return slices.Concat(spots, b.Abreast(label))
	}
	numbered := those(spots, func(p text.Spot) bool { return b.NumbersRow(p.Box) })
	if len(numbered) == 0 && n >= longNumber {
		return spots
	}
	return numbered
}

// cells adds the cells where the columns that a reading names cross its rows.
func (b *builder) cells(r query.Reading) []scene.ID {
	var column, row query.Scope
	for _, scope := range r.Scopes {
		switch {
		case scope.Kind == query.Row && scope.Order != 0 && scope.Label == "":
			row = scope
		case scope.Label == "" || !scope.Inside():
		case scope.Kind == query.Column:
			column = scope
		case scope.Holders()[0] == query.Row:
			row = scope
		}
	}
	if column.Label == "" || row.Label == "" && row.Order == 0 || !r.Kind.OnLabel() || r.Kind == query.Button {
		return nil
	}
	if row.Label == "" {
		return b.columnCells(column, r.Kind)
	}
	if area, ok := b.Address(column.Label, row.Label); ok {
		return []scene.ID{b.addressed(area, r.Kind, column, row)}
	}
	var cells []scene.ID
	for _, header := range b.containers(column, query.Column, false) {
		for _, line := range b.containers(row, query.Row, false) {
			if id, ok := b.cell(header, line, r.Kind); ok {
				cells = append(cells, id)
			}
		}
	}
	return cells
}

// addressed adds a spreadsheet's cell, and a container for each of its scopes.
func (b *builder) addressed(area image.Rectangle, kind query.Kind, scopes ...query.Scope) scene.ID {
	cell := b.add(text.Line{Box: area, Confidence: text.Clear}, area)
	b.node(cell).Kinds[kind] = scene.Sure
	if held := b.Inside(area); len(held) == 1 {
		b.node(cell).Text = held[0].Text
	}
	for _, scope := range scopes {
		holder := b.add(text.Line{Box: b.Frame.Image.Rect}, area)
		b.node(holder).Kinds[scope.Holders()[0]] = scene.Sure
		b.node(holder).Names = []scene.Name{{Label: scope.Label}}
		b.node(cell).In = append(b.node(cell).In, holder)
	}
	return cell
}

// cell adds what lies where a column crosses a row.
func (b *builder) cell(header, row scene.ID, kind query.Kind) (scene.ID, bool) {
	area, content := b.Cell(b.rect(header), b.rect(row))
	// What stands over the row's own name may be any heading.
	own, head := content.Box == b.rect(row), b.rect(header)
	if own && !b.HeadsColumn(head) && kind != query.Cell {
		return 0, false
	}
	if content.Box.Overlaps(b.rect(row)) && head.Min.X-content.Box.Min.X > 2*head.Dy() && !ink.Aligned(head, content.Box) { // two cells were read as one
		return 0, false
	}
	// Without the word "cell", an empty one is more likely a row that lacks a link, and
	// "Delete for Bob" is not whatever Bob's row has under another row's Delete.
	if area.Empty() || kind != query.Cell && (content.Text == "" || b.Column(b.rect(header), b.rect(row)).Guessed) {
		return 0, false
	}
	if content.Box.Empty() {
		content.Box = area
	} else if shape, ok := b.Ground.Shape(content.Box); ok {
		area = shape
	}
	content.Confidence = text.Clear // it was found by its header and row, however its own text reads
	id := b.add(content, area)
	b.node(id).Kinds[kind], b.node(id).In = scene.Possible, []scene.ID{header, row}
	return id, true
}
