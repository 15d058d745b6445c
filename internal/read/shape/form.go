package shape

import (
	"cmp"
	"maps"
	"math"
	"math/cmplx"
	"slices"
)

// limit is a threshold for Sure, and a looser one for Possible.
type limit struct{ sure, possible float64 }

func (l limit) fit(v float64) Fit {
	sign := l.sure - l.possible
	return Fit(count((v-l.possible)*sign >= 0) + count((v-l.sure)*sign >= 0))
}

const (
	minDepth  = 4     // cells from the middle of a stroke to its edge, from which it is a shape and no letter
	boldLine  = 90    // how far a line must be from the page, out of 255, to be no part of a grid
	wholeArc  = 0.7   // the part of a circle that leaves no doubt about the rest
	minDetail = 14    // the width in cells below which corners and curves look alike
	straight  = 0.013 // how far a straight side may bulge, over the length of the shape
)

// describe gives t its point, outline and forms, or drops it.
func (g *grid) describe(t *thing) {
	if t.drop || min(t.Box.Dx(), t.Box.Dy()) < minSide {
		t.Point = cell(middle(t.Box))
		return
	}
	point, depth := g.deepest(t)
	t.Point = point
	if t.Chart != 0 {
		return
	}
	t.drop = depth < minDepth && t.wiry()
	t.Outline = g.outline(t)
	if !t.dented() {
		t.flatForms()
		t.solidForms()
	}
	g.radialForms(t)
	centre := cell(middle(t.Box))
	onText := g.patches[g.at(centre)].area < minContent
	symmetric := t.Forms["ring"] == No && max(t.Forms["rectangle"], t.Forms["circle"]) == Sure
	if symmetric && (onText || g.owns(t, centre)) {
		t.Point = centre
	}
	sure := slices.Contains(slices.Collect(maps.Values(t.Forms)), Sure)
	gridCell := (t.boxiness() >= boxy || t.Outline.from(t.Colour) < boldLine) && g.patches[t.ids[0]].tiled > minSide
	switch {
	case t.Hollow && (!t.Outline.Valid || t.Outline.neutral() && (!sure || gridCell)):
		t.drop = true // a gap between other things
	case !t.backing && depth >= minDepth && (t.hidden || !sure && t.dented()):
		t.guessForms(sure)
	}
}

func (t *thing) may(form string, fits ...Fit) {
	if fit := slices.Min(fits); fit > t.Forms[form] {
		t.Forms[form] = fit
	}
}

func when(yes bool) Fit { return Fit(count(yes)) * Sure }

// unless is Sure, or only Possible if there is a doubt.
func unless(doubt bool) Fit { return Sure - Fit(count(doubt)) }

// cornered says how well a polygon of n corners, and of no fewer, fits the hull.
func (t *thing) cornered(n int) (polygon, Fit) {
	area := t.hull.area()
	p := t.hull.inscribed(n)
	// Soft edges blunt the corners, which costs a small shape more.
	const softness, mostBlunt = 15, 0.16 // in cells, and as a share of the area
	blunt := min(softness/float64(n)/math.Sqrt(area), mostBlunt)
	fills := limit{0.97 - blunt, 0.93 - blunt}
	needed := limit{0.89, 0.94} // what is left with a corner less
	return p, min(when(len(p) == n), fills.fit(p.area()/area), needed.fit(p.simpler(n-1, math.Inf(1)).area()/p.area()))
}

// evenness returns the shortest side of p over the longest.
func (p polygon) evenness() float64 {
	sides := make([]float64, len(p))
	for i := range p {
		sides[i] = length(p.side(i))
	}
	return slices.Min(sides) / slices.Max(sides)
}

// flatForms names the outline of a thing with no dents.
func (t *thing) flatForms() {
	long, short := t.hull.wrap()
	detail := unless(short < minDetail)
	miss, aspect := t.hull.oval()
	jagged := 0.25 / short // what whole cells add to the miss
	oval := limit{0.013 + jagged, 0.028 + jagged}
	round := oval.fit(miss)
	if round == Possible && short >= 2*minPie && t.hull.arc().length >= wholeArc*math.Pi*short {
		round = Sure // something bites a little out of it
	}
	equal := limit{1.1, 1.3}
	if t.shaded {
		equal = limit{1.25, 1.45} // perspective stretches a ball
	}
	stretched := limit{equal.sure + 0.1, 1.08}
	t.may("circle", round, equal.fit(aspect), unless(short < minSide+2))
	t.may("ball", round, equal.fit(aspect), unless(!t.shaded))
	t.may("ellipse", round, stretched.fit(aspect))
	if round == Sure && detail == Sure {
		return
	}
	var (
		boxFilled = limit{0.92, 0.85} // a rectangle's share of the tightest box around it
		upright   = limit{0.15, 0.35} // the tilt of a diamond
		rhombic   = limit{0.75, 0.55} // its evenness
		halfBoxed = limit{0.62, 0.75} // its share of its upright box
		squarish  = limit{1.12, 1.3}  // a square's length over its width
		regular   = limit{0.7, 0.3}   // the evenness of a pentagon or a hexagon
	)
	right := boxFilled.fit(t.hull.area() / (long * short))
	quad, four := t.cornered(4)
	tilt := 0.0 // how far the diagonals are from level and upright, in radians
	for i := range 2 {
		tilt = max(tilt, math.Abs(math.Remainder(cmplx.Phase(quad.corner(i+2)-quad[i]), math.Pi/2)))
	}
	onTip := min(four, upright.fit(tilt), rhombic.fit(quad.evenness()), halfBoxed.fit(t.boxiness()))
	t.may("diamond", onTip, detail)
	t.may("square", right, squarish.fit(long/short), unless(onTip == Sure))
	t.may("rectangle", right, unless(t.Forms["square"] == Sure || onTip == Sure))
	_, three := t.cornered(3)
	t.may("triangle", three, detail)
	for n, form := range map[int]string{5: "pentagon", 6: "hexagon"} {
		p, fit := t.cornered(n)
		t.may(form, fit, detail, when(right == No), regular.fit(p.evenness()), unless(round != No))
	}
}

// solidForms names a shaded or faceted thing with no dents by its straight sides.
func (t *thing) solidForms() {
	if !t.shaded && t.faces == nil || t.Forms["circle"] == Sure {
		return
	}
	var (
		sixSided   = limit{0.975, 0.95} // a cube's share in its best hexagon
		compact    = limit{1.7, 3}      // its length squared, over its area
		longFlank  = limit{0.33, 0.25}  // the second longest side, over the length
		thirdShort = limit{0.62, 0.8}   // the third longest, over the second
		parallel   = limit{0.3, 0.45}   // radians between the flanks of a cylinder
		spread     = limit{0.5, 0.4}    // the least for a cone
		acute      = limit{1.5, 2}      // the most
	)
	long, _ := t.hull.wrap()
	p := t.hull.simpler(3, max(1, straight*long))
	sides := make([]complex128, len(p))
	for i := range p {
		sides[i] = p.side(i)
	}
	slices.SortFunc(sides, func(a, b complex128) int { return cmp.Compare(length(b), length(a)) })
	angular := sixSided.fit(p.simpler(6, math.Inf(1)).area() / p.area())
	quads := 0
	for _, face := range t.faces {
		_, four := face.cornered(4)
		quads += count(four == Sure && !face.shaded)
	}
	before := maps.Clone(t.Forms)
	t.may("cube", angular, when(t.faces != nil || t.Forms["hexagon"] != No), unless(quads == 0), compact.fit(long*long/t.hull.area()))
	if t.Forms["cube"] != Sure {
		// The two longest sides of a cylinder run side by side, and a cone's meet at its tip.
		flanks := longFlank.fit(length(sides[1]) / long)
		between := math.Abs(cmplx.Phase(-sides[0] / sides[1]))
		curved := thirdShort.fit(length(sides[2]) / length(sides[1]))
		const pill = 0.85 // the share of its box from which a shape with no faces may be a button
		button := t.faces == nil && t.boxiness() > pill
		t.may("cylinder", flanks, parallel.fit(between), max(curved, Possible), unless(button || angular == Sure), when(!button || t.boxiness() < boxy))
		const pointed, triangular = 0.6, 0.93 // shares of the outline in its best triangle; a cone's round foot lies outside that
		tip := p.simpler(3, math.Inf(1)).area() / p.area()
		t.may("cone", flanks, spread.fit(between), acute.fit(between), when(tip > pointed), unless(tip > triangular || curved != Sure))
	}
	if len(t.Forms) == 0 {
		t.Forms = map[string]Fit{"cube": Possible, "cylinder": Possible, "cone": Possible}
	}
	solid := max(t.Forms["cube"], t.Forms["cylinder"], t.Forms["cone"]) == Sure
	for form := range before {
		t.Forms[form] = min(t.Forms[form], unless(solid || t.faces != nil))
	}
}

// radialForms finds rings and stars, by where t starts and ends along rays from its middle.
func (g *grid) radialForms(t *thing) {
	var (
		notched = limit{5, 3}     // the dents of a star
		regular = limit{0.7, 0.5} // the evenness of its tips
		holed   = limit{0.8, 0.6} // how much of a loop inside a ring shows the ground
	)
	tips, five := t.cornered(5)
	if t.dented() {
		dents := 0
		centre := (tips.corner(0) + tips.corner(1) + tips.corner(2) + tips.corner(3) + tips.corner(4)) / 5
		for i := range tips {
			const dent, arm = 0.9, 0.75 // parts of the way from the middle to a side, and to a tip
			side := tips[i] + tips.side(i)/2
			dents += count(!g.owns(t, cell(centre+(side-centre)*dent)) && g.owns(t, cell(centre+(tips[i]-centre)*arm)))
		}
		t.may("star", five, notched.fit(float64(dents)), regular.fit(tips.evenness()))
		return
	}
	if t.Forms["circle"]+t.Forms["ellipse"] == No || t.ground == nil {
		return
	}
	const samples, near = 24, 0.13 // on a loop around the middle, at this part of the width
	open := 0
	for i := range samples {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / samples)
		p := cell(middle(t.Box) + complex(near*cos*float64(t.Box.Dx()), near*sin*float64(t.Box.Dy())))
		c := g.colour(p.X, p.Y)
		open += count(!g.owns(t, p) && 2*c.from(t.ground.colour) <= max(c.from(t.Colour), sameColour))
	}
	t.may("ring", holed.fit(float64(open)/samples))
	if t.Forms["ring"] == Sure {
		clear(t.Forms)
		t.Forms["ring"], t.Forms["circle"] = Sure, Possible
	}
}

// guessForms adds what t may be if some of it is hidden, or if it is several
// things of one colour that overlap. One that looks whole keeps its form, but
// a rectangle may be a part of a square, and the reverse.
func (t *thing) guessForms(sure bool) {
	forms := []string{"square", "rectangle"}
	switch {
	case sure && t.Forms["square"]+t.Forms["rectangle"] == No:
		forms = nil
	case !sure:
		forms = append(forms, "triangle", "diamond", "pentagon", "hexagon", "star")
		if t.hull.arc().length > 0 {
			forms = append(forms, "circle", "ball", "ellipse", "ring")
		}
	}
	if t.faceted || t.shaded && !sure {
		forms = append(forms, "cube", "cylinder", "cone")
	}
	for _, form := range forms {
		t.may(form, Possible)
	}
}
