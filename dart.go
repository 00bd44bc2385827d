package skeleton

import "slices"

// A dart is an arc with a direction: twice its index, plus 1 from To to From.
type dart int32

const noDart dart = -1

func forwards(arc int) dart   { return dart(2 * arc) }
func (d dart) arc() int       { return int(d >> 1) }
func (d dart) reversed() dart { return d ^ 1 }
func (d dart) backward() bool { return d&1 == 1 }

// start returns the place that d leaves from.
func (d dart) start() Place { return Place{d.arc(), float64(d & 1)} }

func (g *Graph) tail(d dart) int { return g.head(d.reversed()) }

func (g *Graph) head(d dart) int {
	if d.backward() {
		return g.Arcs[d.arc()].From
	}
	return g.Arcs[d.arc()].To
}

// darts returns the darts that leave each node, on arcs that are not gone. With
// a nil gone, none is.
func (g *Graph) darts(gone []bool) [][]dart {
	leaving := make([][]dart, len(g.Nodes))
	all := make([]dart, 2*len(g.Arcs))
	for node, degree := range g.Degrees() {
		leaving[node], all = all[:0:degree], all[degree:]
	}
	for d := range forwards(len(g.Arcs)) {
		if gone == nil || !gone[d.arc()] {
			leaving[g.tail(d)] = append(leaving[g.tail(d)], d)
		}
	}
	return leaving
}

// appendReversed appends the darts that retrace way, from its end to its start.
func appendReversed(darts, way []dart) []dart {
	for _, d := range slices.Backward(way) {
		darts = append(darts, d.reversed())
	}
	return darts
}
