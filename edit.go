package skeleton

import "slices"

// A draft is a private copy of a Graph under edit. It may have nodes of degree
// 2, and arcs and nodes that are marked as gone, until it is finished.
type draft struct {
	*Graph
	goneArc, goneNode []bool
}

func (g *Graph) draft() (*draft, error) {
	if err := g.Validate(); err != nil {
		return nil, err
	}
	d := &draft{g.clone(), make([]bool, len(g.Arcs)), make([]bool, len(g.Nodes))}
	d.Params.Edited = true
	return d, nil
}

func (d *draft) addNode(node Node) int {
	d.Nodes, d.goneNode = append(d.Nodes, node), append(d.goneNode, false)
	return len(d.Nodes) - 1
}

func (d *draft) addArc(arc Arc) int {
	d.Arcs, d.goneArc = append(d.Arcs, arc), append(d.goneArc, false)
	return len(d.Arcs) - 1
}

// movePoints replaces each place on an arc that is gone.
func (d *draft) movePoints(move func(Place) Place) {
	for row, place := range d.Phi {
		if place.Arc >= 0 && d.goneArc[place.Arc] {
			d.Phi[row] = move(place)
		}
	}
}

// finish drops what is gone, joins the arcs that meet at nodes of degree 2, and
// renumbers the rest in their old order. Rows still on a gone arc lose their place.
func (d *draft) finish() *Graph {
	// An arc becomes the stretch of a new arc from T = start to start+span.
	type image struct {
		arc         int
		start, span float64
	}
	images := slices.Repeat([]image{{arc: -1}}, len(d.Arcs))
	leaving := d.darts(d.goneArc)
	var arcs []Arc
	for i := range d.Arcs {
		if d.goneArc[i] || images[i].arc >= 0 {
			continue
		}
		chain := d.chain(i, leaving)
		joined, before := d.join(chain), 0.0
		for j, link := range chain {
			if j > 0 {
				d.goneNode[d.tail(link)] = true
			}
			span := 1 / float64(len(chain))
			if joined.Length > 0 {
				span = d.Arcs[link.arc()].Length / joined.Length
			}
			images[link.arc()] = image{len(arcs), before, span}
			if before += span; link.backward() {
				images[link.arc()] = image{len(arcs), before, -span}
			}
		}
		arcs = append(arcs, joined)
	}
	for row, place := range d.Phi {
		if place.Arc >= 0 {
			to := images[place.Arc]
			d.Phi[row] = Place{to.arc, min(max(to.start+to.span*place.T, 0), 1)}
		}
	}
	d.Arcs = arcs
	d.dropGoneNodes()
	return d.Graph
}

func (d *draft) dropGoneNodes() {
	var nodes []Node
	number := make([]int, len(d.Nodes))
	for i, node := range d.Nodes {
		if !d.goneNode[i] {
			number[i], nodes = len(nodes), append(nodes, node)
		}
	}
	for i := range d.Arcs {
		arc := &d.Arcs[i]
		arc.From, arc.To = number[arc.From], number[arc.To]
	}
	d.Nodes = nodes
}

// chain returns the longest run of darts through arc, in its direction, whose
// inner nodes have degree 2. A circle starts with arc.
func (d *draft) chain(arc int, leaving [][]dart) []dart {
	follow := func(first dart) (run []dart, circle bool) {
		for link := first; ; {
			run = append(run, link)
			next := leaving[d.head(link)]
			if len(next) != 2 {
				return run, false
			}
			if link = next[0] ^ next[1] ^ link.reversed(); link == first {
				return run, true
			}
		}
	}
	behind, circle := follow(forwards(arc).reversed())
	first := forwards(arc)
	if !circle {
		first = behind[len(behind)-1].reversed()
	}
	run, _ := follow(first)
	return run
}

// join makes one arc of a chain, as significant as its most significant link.
func (d *draft) join(chain []dart) Arc {
	joined, hasRadius := Arc{From: d.tail(chain[0]), To: d.head(chain[len(chain)-1])}, true
	for _, link := range chain {
		arc := &d.Arcs[link.arc()]
		joined.Path = appendLink(joined.Path, arc.Path, link.backward())
		joined.Embedded = appendLink(joined.Embedded, arc.Embedded, link.backward())
		joined.Radius = appendLink(joined.Radius, arc.Radius, link.backward())
		joined.Length += arc.Length
		joined.Significance = max(joined.Significance, arc.Significance)
		joined.Repaired = joined.Repaired || arc.Repaired
		hasRadius = hasRadius && len(arc.Radius) > 0
	}
	if !hasRadius {
		joined.Radius = nil
	}
	return joined
}

// appendLink extends a run of vertices by link, which starts where the run ends.
func appendLink[E any](run, link []E, backward bool) []E {
	if len(link) == 0 {
		return run
	}
	shared := max(len(run)-1, 0)
	run = append(run[:shared], link...)
	if backward {
		slices.Reverse(run[shared:])
	}
	return run
}
