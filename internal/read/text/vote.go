package text

import "slices"

// verdict is what several readings of one line say of a label.
type verdict int

const (
	different verdict = iota
	same
	unsure
	illegible
)

// vote judges whether readings of one line show the key want, and returns the best of them.
func vote(want string, reads []Run) (Run, verdict) {
	const steps = 1000 // of confidence; readings within one keep their order
	slices.SortStableFunc(reads, func(a, b Run) int { return int(steps * (b.Confidence - a.Confidence)) })
	if i := slices.IndexFunc(reads, func(l Run) bool { return l.says(want) }); i >= 0 {
		return uphold(want, reads[i], reads)
	}
	return reads[0], ruleOut(want, reads)
}

// uphold is the vote when some of the readings say want. They are sorted, and best is the first that does.
func uphold(want string, best Run, reads []Run) (Run, verdict) {
	others := slices.DeleteFunc(slices.Clone(reads), func(l Run) bool { return l.says(want) })
	against := 0.0
	if len(others) > 0 {
		against = others[0].Confidence
	}
	outweighs := against < Clear || against < best.Confidence && !hasDigit(want)
	unanimous := len(others) == 0 && best.Confidence >= glimpsed
	majority := 2*len(others) < len(reads) && best.Confidence >= legible && outweighs
	overrules := best.Confidence >= sure && against < legible
	overruled := against >= sure && best.Confidence < legible
	switch {
	case length(want) == 1 && best.Confidence < Clear: // icons read as letters
	case unanimous, majority, overrules:
		return best, same
	case overruled:
		return others[0], different
	}
	return best, unsure
}

// ruleOut is the vote when none of the readings says want. They are sorted.
func ruleOut(want string, reads []Run) verdict {
	best := reads[0]
	seconded := slices.ContainsFunc(reads[1:], func(l Run) bool { return slices.ContainsFunc(best.keys, l.says) })
	// steady is a text that two looks agree on, and that is not want in lookalike characters.
	steady := seconded && !best.resembles(want)
	switch {
	case otherNumber(want, reads), best.Confidence >= certain:
		return different
	case steady && best.Confidence >= probable && hasDigit(want): // one digit off is another number
		return different
	case best.near(want) && (!steady || best.Confidence < sure):
		return unsure
	case best.Confidence < legible:
		return illegible
	}
	return different
}

// otherNumber reports whether all the readings, however unsure, end in one number that want does not end in.
func otherNumber(want string, reads []Run) bool {
	const shortest = 3 // digits
	tail := func(s string) string {
		d := digits(s)
		return d[max(len(d)-shortest, 0):]
	}
	number := tail(reads[0].keys[0])
	dissents := func(l Run) bool { return tail(l.keys[0]) != number }
	long := len(number) == shortest && len(tail(want)) == shortest
	return long && len(reads) > 2 && number != tail(want) && !slices.ContainsFunc(reads, dissents)
}
