package event

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/descry/descry/fallback"
	"github.com/descry/descry/vision"
)

// Summary is a run in figures. Fields may be added to its JSON, and none changes.
type Summary struct {
	Version int    `json:"version"`
	Run     string `json:"run,omitempty"`
	// Lookups and Outcomes leave out the decisions of a goal.
	Lookups  int                      `json:"lookups"`
	Outcomes map[fallback.Outcome]int `json:"outcomes"`
	Rungs    []RungShare              `json:"rungs"`
	Usage    vision.Usage             `json:"usage"`
	Elapsed  time.Duration            `json:"elapsed_ns"`
	// Heals has the most frequent first.
	Heals []Healed `json:"heals"`
	// Drifts are those that no heal covers, the most frequent first.
	Drifts  []Drifted `json:"drifts"`
	Damaged int       `json:"damaged_lines,omitempty"`
}

// RungShare is what one rung answered and spent.
type RungShare struct {
	Rung    fallback.Source `json:"rung"`
	Found   int             `json:"found"`
	Usage   vision.Usage    `json:"usage"`
	Elapsed time.Duration   `json:"elapsed_ns"`
}

// Healed is one heal at one call site, and how often it happened.
type Healed struct {
	Heal
	Site  Site `json:"site,omitzero"`
	Count int  `json:"count"`
	// First is the index of its first event.
	First int `json:"-"`
}

// Drifted is one drift at one call site, and how often it happened.
type Drifted struct {
	Drift
	Site  Site `json:"site,omitzero"`
	Count int  `json:"count"`
}

// drifts counts the run's drifts that no heal covers.
func (r Run) drifts() []Drifted {
	all := []Drifted{}
	for _, e := range r.Events {
		for _, d := range e.Drifts {
			if slices.ContainsFunc(e.Heals, func(h Heal) bool { return h.Old == d.Selector }) {
				continue
			}
			i := slices.IndexFunc(all, func(known Drifted) bool { return known.Drift == d && known.Site == e.Site })
			if i < 0 {
				i, all = len(all), append(all, Drifted{Drift: d, Site: e.Site})
			}
			all[i].Count++
		}
	}
	slices.SortStableFunc(all, func(a, b Drifted) int { return b.Count - a.Count })
	return all
}

// Summary adds up the run.
func (r Run) Summary() Summary {
	s := Summary{Version: version, Run: r.ID, Outcomes: map[fallback.Outcome]int{}, Rungs: []RungShare{}, Heals: []Healed{}, Drifts: r.drifts(), Damaged: r.Damaged}
	heals := map[Healed]int{} // places in s.Heals
	for i, e := range r.Events {
		if s.Usage = s.Usage.Add(e.Usage); e.Goal != "" {
			continue
		}
		s.Lookups, s.Elapsed = s.Lookups+1, s.Elapsed+e.Elapsed
		s.Outcomes[e.Outcome]++
		for _, v := range e.Verdicts {
			share := s.rung(v.Rung)
			share.Usage, share.Elapsed = share.Usage.Add(v.Usage), share.Elapsed+v.Elapsed
		}
		if e.Source != "" {
			s.rung(e.Source).Found++
		}
		for _, h := range e.Heals {
			key := Healed{Heal: h, Site: e.Site}
			key.By = "" // a repeat comes from the store, whichever rung found it first
			if _, seen := heals[key]; !seen {
				heals[key] = len(s.Heals)
				s.Heals = append(s.Heals, Healed{Heal: h, Site: e.Site, First: i})
			}
			s.Heals[heals[key]].Count++
		}
	}
	ladder := []fallback.Source{fallback.Selector, fallback.Heal, fallback.Semantic, fallback.Cache, fallback.Text, fallback.Outline, fallback.Model}
	slices.SortStableFunc(s.Rungs, func(a, b RungShare) int { return slices.Index(ladder, a.Rung) - slices.Index(ladder, b.Rung) })
	slices.SortStableFunc(s.Heals, func(a, b Healed) int { return b.Count - a.Count })
	return s
}

func (s *Summary) rung(name fallback.Source) *RungShare {
	i := slices.IndexFunc(s.Rungs, func(r RungShare) bool { return r.Rung == name })
	if i < 0 {
		i, s.Rungs = len(s.Rungs), append(s.Rungs, RungShare{Rung: name})
	}
	return &s.Rungs[i]
}

// Print writes the summary as text.
func (s Summary) Print(out io.Writer) {
	var outcomes []string
	for _, outcome := range slices.Sorted(maps.Keys(s.Outcomes)) {
		outcomes = append(outcomes, fmt.Sprint(s.Outcomes[outcome], " ", outcome))
	}
	fmt.Fprintf(out, "lookups: %d", s.Lookups)
	if outcomes != nil {
		fmt.Fprintf(out, " (%s)", strings.Join(outcomes, ", "))
	}
	fmt.Fprintf(out, "; model calls: %d; tokens: %d\n", s.Usage.Calls, s.Usage.Tokens())
	if len(s.Rungs) > 0 {
		w := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
		fmt.Fprintln(w, "\nRUNG\tFOUND\tCALLS\tTOKENS\tTIME")
		for _, r := range s.Rungs {
			fmt.Fprintf(w, "%s\t%d\t%d\t%d\t%s\n", r.Rung, r.Found, r.Usage.Calls, r.Usage.Tokens(), r.Elapsed.Round(time.Millisecond))
		}
		fmt.Fprintln(w)
		w.Flush()
	}
	s.PrintHeals(out)
	if len(s.Drifts) > 0 {
		fmt.Fprintf(out, "drifts: %d\n", len(s.Drifts))
	}
	for _, d := range s.Drifts {
		verb := "not used"
		if d.Followed {
			verb = "used all the same"
		}
		fmt.Fprintf(out, "  %s: %q (%dx, %s)\n    %s\n", cmp.Or(d.Site.String(), "no call site"), d.Description, d.Count, verb, d.Drift)
	}
}

// PrintHeals writes the part of the summary that fails a build.
func (s Summary) PrintHeals(out io.Writer) {
	fmt.Fprintf(out, "heals: %d\n", len(s.Heals))
	for _, h := range s.Heals {
		verb, replacement := "would heal", "a place on the screen, which has no selector"
		if h.Applied {
			verb = "healed"
		}
		if h.New != "" {
			replacement = fmt.Sprintf("%#q", h.New)
		}
		fmt.Fprintf(out, "  %s: %s %q (%dx, by %s)\n    %#q -> %s\n    if that is wrong: descry cache reject %s\n",
			cmp.Or(h.Site.String(), "no call site"), verb, h.Description, h.Count, h.By, h.Old, replacement, h.ID)
	}
}
