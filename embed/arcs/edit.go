package arcs

import "slices"

func (d *Drawing) addArc(from, to *node, knots []knot) *arc {
	a := &arc{ends: [2]*node{from, to}, knots: knots}
	from.arms = append(from.arms, arm{a, 0})
	to.arms = append(to.arms, arm{a, 1})
	d.arcs = append(d.arcs, a)
	return a
}

func (a *arc) remove() {
	a.gone = true
	for _, n := range a.ends {
		n.arms = slices.DeleteFunc(n.arms, func(b arm) bool { return b.arc == a })
	}
}

// contract removes an arc and merges its far node into its near one.
func (a arm) contract() {
	near, far := a.near(), a.far()
	a.remove()
	for _, k := range a.knots {
		near.members = append(near.members, k.members...)
	}
	near.members = append(near.members, far.members...)
	for _, b := range far.arms {
		b.ends[b.end] = near
	}
	near.arms, far.arms, far.gone = append(near.arms, far.arms...), nil, true
	near.moveTo(near.at)
	for _, b := range near.arms {
		b.age = min(b.age, doubtfulRounds)
	}
}

// splice joins the two arcs at n into one, if there are just two.
func (d *Drawing) splice(n *node) {
	if len(n.arms) != 2 || n.arms[0].arc == n.arms[1].arc {
		return
	}
	a, b := n.arms[0], n.arms[1]
	if len(a.knots) < len(b.knots) {
		a, b = b, a
	}
	if a.end == 0 {
		a.reverse()
	}
	// The longer arc grows in place, so that a run of splices stays linear.
	joint := &a.knots[len(a.knots)-1]
	joint.members = n.members
	a.knots = append(a.knots, b.outward()[1:]...)
	far := b.far()
	far.arms[slices.Index(far.arms, arm{b.arc, 1 - b.end})] = arm{a.arc, 1}
	a.age = min(a.age, b.age, doubtfulRounds)
	a.ends[1], b.gone, n.gone, n.arms = far, true, true, nil
}

func (a *arc) reverse() {
	slices.Reverse(a.knots)
	i, j := slices.Index(a.ends[0].arms, arm{a, 0}), slices.Index(a.ends[1].arms, arm{a, 1})
	a.ends[0].arms[i].end, a.ends[1].arms[j].end = 1, 0
	a.ends[0], a.ends[1] = a.ends[1], a.ends[0]
}

// sweepUp forgets the nodes and arcs that are gone.
func (d *Drawing) sweepUp() {
	d.nodes = slices.DeleteFunc(d.nodes, func(n *node) bool { return n.gone })
	d.arcs = slices.DeleteFunc(d.arcs, func(a *arc) bool { return a.gone })
}
