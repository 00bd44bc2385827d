package scene

import (
	"slices"

	"github.com/skeleton/skeleton"
)

// A mean is a running mean of places.
type mean struct {
	Vec
	count float64
}

func (m *mean) add(v Vec) {
	m.count++
	for k := range v {
		m.Vec[k] += (v[k] - m.Vec[k]) / m.count
	}
}

// drawThroughRows draws a skeleton whose own positions are unrelated to the
// points. Each node and vertex lies at the mean of the rows nearest to it along
// the arcs, and a vertex without rows at the one before it.
func (s *Scene) drawThroughRows(g *skeleton.Graph) (*Drawing, error) {
	measures, err := g.Measure()
	if err != nil {
		return nil, err
	}
	arcs, nodes := make([][]mean, len(g.Arcs)), make([]mean, len(g.Nodes))
	for i, m := range measures {
		arcs[i] = make([]mean, len(m.T))
	}
	// A node without rows on its arcs is drawn at a row on no arc, or else at the first.
	strays := []Vec{s.Place(s.Points.Row(0))}
	for row, place := range g.Phi {
		v := s.Place(s.Points.Row(row))
		if place.Arc < 0 {
			strays = append(strays, v)
			continue
		}
		t := measures[place.Arc].T
		i, _ := slices.BinarySearch(t, place.T)
		if i == len(t) || i > 0 && place.T-t[i-1] < t[i]-place.T {
			i--
		}
		arcs[place.Arc][i].add(v)
	}
	d := &Drawing{Arcs: make([][]Vec, len(g.Arcs))}
	for i, arc := range g.Arcs {
		if held := slices.DeleteFunc(slices.Clone(arcs[i]), func(m mean) bool { return m.count == 0 }); len(held) > 0 {
			nodes[arc.From].add(held[0].Vec)
			nodes[arc.To].add(held[len(held)-1].Vec)
		}
	}
	for _, node := range nodes {
		if node.count == 0 {
			strays = strays[min(1, len(strays)-1):]
			node.Vec = strays[0]
		}
		d.Nodes = append(d.Nodes, node.Vec)
	}
	for i, arc := range g.Arcs {
		line := []Vec{d.Nodes[arc.From]}
		for _, m := range arcs[i][1 : len(arcs[i])-1] {
			if m.count == 0 {
				m.Vec = line[len(line)-1]
			}
			line = append(line, m.Vec)
		}
		d.Arcs[i] = append(line, d.Nodes[arc.To])
	}
	return d, nil
}
