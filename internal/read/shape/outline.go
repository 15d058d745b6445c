package shape

import (
	"cmp"
	"image"
	"math"
	"math/cmplx"
	"slices"
)

// polygon is convex. Its corners are x+iy, in cells.
type polygon []complex128

func vec(p image.Point) complex128 { return complex(float64(p.X), float64(p.Y)) }

func cell(v complex128) image.Point {
	return image.Pt(int(math.Floor(real(v))), int(math.Floor(imag(v))))
}

func middle(r image.Rectangle) complex128 { return vec(r.Min.Add(r.Max)) / 2 }

func cross(a, b complex128) float64 { return real(a)*imag(b) - imag(a)*real(b) }

// hullOf returns the convex hull of the points, which it reorders.
func hullOf(points []complex128) polygon {
	slices.SortFunc(points, func(a, b complex128) int {
		return cmp.Or(cmp.Compare(imag(a), imag(b)), cmp.Compare(real(a), real(b)))
	})
	var hull polygon
	for range 2 {
		floor := len(hull)
		for _, p := range points {
			for n := len(hull); n >= floor+2 && cross(hull[n-1]-hull[n-2], p-hull[n-1]) <= 0; n-- {
				hull = hull[:n-1]
			}
			hull = append(hull, p)
		}
		hull = hull[:len(hull)-1]
		slices.Reverse(points)
	}
	return hull
}

func (p polygon) corner(i int) complex128 { return p[(i+len(p))%len(p)] }

func (p polygon) side(i int) complex128 { return p.corner(i+1) - p.corner(i) }

func (p polygon) area() float64 {
	sum := 0.0
	for i := range p {
		sum += cross(p[i], p.corner(i+1))
	}
	return sum / 2
}

// simpler drops the flattest corners until n are left, or all stand out by more than height.
func (p polygon) simpler(n int, height float64) polygon {
	p = slices.Clone(p)
	for len(p) > n {
		flattest, least := 0, math.Inf(1)
		for i := range p {
			before, after := p.side(i-1), p.side(i)
			if h := cross(before, after) / length(before+after); h < least {
				flattest, least = i, h
			}
		}
		if least > height {
			break
		}
		p = slices.Delete(p, flattest, flattest+1)
	}
	return p
}

// inscribed returns a large polygon made of n of p's corners.
func (p polygon) inscribed(n int) polygon {
	q := p.simpler(n, math.Inf(1))
	for i := range 2 * len(q) {
		i %= len(q)
		before, chord := q.corner(i-1), q.corner(i+1)-q.corner(i-1)
		q[i] = slices.MaxFunc(p, func(a, b complex128) int { return cmp.Compare(cross(a-before, chord), cross(b-before, chord)) })
	}
	return q
}

func length(v complex128) float64 { return math.Sqrt(real(v)*real(v) + imag(v)*imag(v)) }

// wrap returns the sides of the smallest rectangle around p, at any angle.
func (p polygon) wrap() (long, short float64) {
	long, short = math.Inf(1), 1
	for i := range p {
		turn := cmplx.Rect(1, -cmplx.Phase(p.side(i)))
		var x, y span
		for _, c := range p {
			v := (c - p[i]) * turn
			x = span{min(x.lo, real(v)), max(x.hi, real(v))}
			y = span{min(y.lo, imag(v)), max(y.hi, imag(v))}
		}
		if w, h := x.hi-x.lo, y.hi-y.lo; w*h < long*short {
			long, short = max(w, h), min(w, h)
		}
	}
	return long, short
}

// oval returns how far p is from an ellipse, as the root mean square of the error
// in its radius, over that radius. It also returns the ellipse's length over its width.
func (p polygon) oval() (miss, aspect float64) {
	var centre complex128
	area := p.area()
	for i := range p {
		centre += (p[i] + p.corner(i+1)) * complex(cross(p[i], p.corner(i+1))/(6*area), 0)
	}
	var xx, xy, yy float64
	for i := range p {
		a, b := p[i]-centre, p.corner(i+1)-centre
		for _, v := range []complex128{a, b, a + b} {
			weight := cross(a, b) / (24 * area)
			xx += weight * real(v) * real(v)
			xy += weight * real(v) * imag(v)
			yy += weight * imag(v) * imag(v)
		}
	}
	det := xx*yy - xy*xy
	const samples = 6 // along each side
	for i := range p {
		for k := range samples {
			v := p[i] + p.side(i)*complex((float64(k)+0.5)/samples, 0) - centre
			x, y := real(v), imag(v)
			off := math.Sqrt((yy*x*x-2*xy*x*y+xx*y*y)/det)/2 - 1
			miss += off * off * cross(p[i]-centre, p.side(i)) / (2 * area * samples)
		}
	}
	major := (xx+yy)/2 + math.Hypot((xx-yy)/2, xy)
	return math.Sqrt(miss), major / math.Sqrt(det)
}

// arc is the part of a circle that an outline follows.
type arc struct {
	centre         complex128
	radius, length float64
}

// onArc is how far an outline may stray from a circle that it follows, in cells.
const onArc = 1.3

// arc returns the circle that most of p's outline follows.
func (p polygon) arc() arc {
	var best arc
	bestScore := 0.0
	for i := range p {
		for _, parts := range []int{3, 4, 6} {
			k := max(len(p)/parts, 1)
			a, b := p.corner(i-k)-p[i], p.corner(i+k)-p[i]
			to := (a*b*cmplx.Conj(a) - a*b*cmplx.Conj(b)) / complex(0, 2*cross(a, b))
			c, score := arc{centre: p[i] + to, radius: length(to)}, 0.0
			for j := range p {
				off := 0.0
				for _, v := range [...]complex128{p[j], p[j] + p.side(j)/2, p.corner(j + 1)} {
					off = max(off, math.Abs(length(v-c.centre)-c.radius))
				}
				if off <= onArc {
					c.length += length(p.side(j))
					score += length(p.side(j)) * (2*onArc - off)
				}
			}
			if score > bestScore && c.length >= minArc*c.radius {
				best, bestScore = c, score
			}
		}
	}
	return best
}

// minArc is the least angle, in radians, that tells an arc from a straight side.
const minArc = 0.8
