package ink

import "slices"

// Sets is a union-find over the numbers below its length.
type Sets []int

// NewSets returns n sets, each of one number.
func NewSets(n int) Sets {
	s := make(Sets, n)
	for i := range s {
		s[i] = i
	}
	return s
}

// Root returns the lowest number in i's set.
func (s Sets) Root(i int) int {
	for s[i] != i {
		s[i] = s[s[i]]
		i = s[i]
	}
	return i
}

// Join makes one set of i's and j's.
func (s Sets) Join(i, j int) {
	i, j = s.Root(i), s.Root(j)
	s[max(i, j)] = min(i, j)
}

// All returns the members of each set, in order.
func (s Sets) All() [][]int {
	members := make([][]int, len(s))
	for i := range s {
		members[s.Root(i)] = append(members[s.Root(i)], i)
	}
	return slices.DeleteFunc(members, func(m []int) bool { return m == nil })
}
