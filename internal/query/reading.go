package query

import (
	"reflect"
	"slices"
)

// This file turns a parse into readings.

func (p parse) reading() Reading {
	t := p.target
	r := Reading{
		Label: Fold(t.label.text()), Quoted: t.quoted(), Own: t.own(), Kind: t.kind,
		Order: t.order, From: t.from, Side: t.side, Looks: t.looks, Most: t.most, whole: Fold(p.whole.text()),
	}
	for _, s := range p.scopes {
		r.Scopes = append(r.Scopes, Scope{
			Relation: s.relation, Label: Fold(s.label.text()), Own: s.own(), Kind: s.kind,
			Order: s.order, Side: s.side, Looks: s.looks, Adjacent: s.adjacent,
		}.likeliest())
	}
	for _, n := range p.nouns() {
		if n.holder != "" {
			r.Scopes = append(r.Scopes, Scope{Relation: In, Kind: n.holder})
		}
	}
	return r
}

// likeliest settles the kind words that mean something else as a scope.
func (s Scope) likeliest() Scope {
	switch {
	case s.Kind == box && s.Inside():
		s.Kind = Panel
	case s.Kind == box, s.Kind == filter:
		s.Kind = Field
	case s.Kind == Dropdown && s.Relation == In:
		s.Kind = Popup
	}
	return s
}

// likeliest returns r with the kind that its word most often means.
func (r Reading) likeliest() Reading {
	switch r.Kind {
	case box:
		r.Kind = Node
	case filter:
		r.Kind = Dropdown
	}
	if r.Kind == Bar && r.searches() {
		r.Kind = Field
	}
	return r
}

func (r Reading) searches() bool { return says(r.Label, "search|filter|address|url") }

// senses spells out the kind words that have several meanings.
func (r Reading) senses() []Reading {
	// "The left menu" is first a sidebar.
	i := slices.IndexFunc(r.Scopes, func(s Scope) bool { return s.Kind.In(Menu, Panel, List) && s.Side.X != 0 && s.Label == "" })
	if i < 0 {
		return r.targetSenses()
	}
	sided := r
	sided.Scopes = slices.Clone(r.Scopes)
	sided.Scopes[i].Kind = Sidebar
	return append(sided.targetSenses(), r.targetSenses()...)
}

func (r Reading) targetSenses() []Reading {
	as := func(k Kind) Reading { s := r; s.Kind = k; return s }
	labelled := r.Label != ""
	switch {
	case labelled && r.Kind == Menu: // "the File menu" is first what opens it
		return []Reading{as(MenuItem), as(Button), r}
	case r.Kind.In(Checkbox, Toggle) && !r.Quoted && is(r.Label, "everything"):
		header := as(Checkbox)
		header.Label = ""
		header.Scopes = append(slices.Clone(r.Scopes), Scope{Relation: In, Kind: Header}, Scope{Relation: In, Kind: Table})
		return []Reading{r, header}
	case r.Kind == filter:
		return []Reading{as(Dropdown), as(Field)}
	case labelled && r.Kind == Value:
		return r.valueSenses()
	case labelled && r.Kind == Breadcrumb:
		link := as(Link)
		link.Scopes = append(slices.Clone(r.Scopes), Scope{Relation: In, Kind: Breadcrumb})
		return []Reading{link}
	case labelled && r.Kind == box:
		return []Reading{as(Field), as(Checkbox), as(Tile), as(Panel)}
	case r.Kind == box && len(r.Looks) > 0:
		return []Reading{as(Tile)}
	case r.Kind == box:
		return []Reading{as(Field), as(Checkbox)}
	case r.Kind == Bar && r.searches():
		return []Reading{as(Field), r}
	case labelled && r.Kind == Shape:
		return []Reading{as(Node)}
	case !labelled && r.Kind == Row && len(r.Scopes) == 1 && r.Scopes[0].Relation == Of: // "张三的那一行"
		return []Reading{{Label: r.Scopes[0].Label, Kind: Row, Order: r.Order}, r}
	case labelled && !r.Kind.Container() && !r.Kind.Figure() && slices.ContainsFunc(r.Scopes, Scope.namesRow):
		return []Reading{r, r.underHeader()}
	}
	return []Reading{r}
}

// valueSenses reads r's label as that of a column, of a field, or of a text beside it.
func (r Reading) valueSenses() []Reading {
	plain := r
	plain.Looks = slices.DeleteFunc(slices.Clone(r.Looks), func(look string) bool { return look == Numeric })
	field := plain
	field.Kind = Field
	text := r
	text.Label, text.Quoted, text.Kind = "", false, Stated
	text.Scopes = append(slices.Clone(r.Scopes), Scope{Relation: Near, Label: r.Label, Own: r.Own})
	if slices.ContainsFunc(r.Scopes, Scope.namesRow) {
		return []Reading{plain.underHeader(), field, text}
	}
	return []Reading{field, text}
}

// namesRow reports whether s may be one row of a table.
func (s Scope) namesRow() bool { return s.Inside() && slices.Contains(s.Holders(), Row) }

// namesOnlyRow reports whether s is a row before all else.
func (s Scope) namesOnlyRow() bool { return s.Inside() && s.Holders()[0] == Row }

// underHeader takes r's label for a column's, as in "the Total of Order 1044".
func (r Reading) underHeader() Reading {
	column := Scope{Relation: In, Label: r.Label, Own: r.Own, Kind: Column, Implied: r.Kind != Cell}
	r.Label, r.Quoted, r.Scopes = "", false, append(slices.Clone(r.Scopes), column)
	if r.Kind == "" || r.Kind == Text {
		r.Kind = Value
	}
	return r
}

// Equal reports whether two readings ask for the same thing.
func (r Reading) Equal(s Reading) bool {
	r.Quoted, r.Loose, r.reworded, r.opening = s.Quoted, s.Loose, s.reworded, s.opening
	return r.Label == s.Label && r.Kind == s.Kind && reflect.DeepEqual(r, s)
}
