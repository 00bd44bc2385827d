package skeleton

import (
	"cmp"
	"context"
	"math"
	"slices"
)

const (
	// A feature is followed through a run by about this many of its rows.
	waypointCount = 12
	// From one to the next, the run's way may be stretchLimit times as long, plus
	// straying times the whole. Going round a break takes more than that.
	stretchLimit, straying = 1.5, 0.2
)

// A matcher recognises the features of a skeleton in a run on some of its rows.
type matcher struct {
	g      *Graph
	darts  [][]dart  // of g
	stops  [][]stop  // along the arcs of g, of the rows that both place
	empty  []bool    // arcs of g that hold no row at all
	own    []float64 // for each arc of g, the length of the run between its rows alone
	places []Place   // of each row of g in the run
	walker *walker   // over the run
}

// newMatcher takes the stops of g, and the row of g for each row of run.
func newMatcher(g *Graph, stops [][]stop, run *Graph, rows []int) *matcher {
	m := &matcher{
		g: g, darts: g.darts(nil), walker: newWalker(run, run.exits(nil)),
		own:    make([]float64, len(g.Arcs)),
		places: slices.Repeat([]Place{nowhere}, len(g.Phi)),
	}
	for arc, along := range run.inlierStops() {
		last, lastT := -1, 0.0
		for _, s := range along {
			row := rows[s.row]
			m.places[row] = Place{arc, s.t}
			if g.Phi[row].Arc == last && last >= 0 {
				m.own[last] += (s.t - lastT) * run.Arcs[arc].Length
			}
			last, lastT = g.Phi[row].Arc, s.t
		}
	}
	for _, along := range stops {
		m.empty = append(m.empty, len(along) == 0)
		m.stops = append(m.stops, slices.DeleteFunc(slices.Clone(along), func(s stop) bool { return m.places[s.row].Arc < 0 }))
	}
	return m
}

// tally adds 1 to the count of each feature that appears.
func (m *matcher) tally(ctx context.Context, loops []Loop, counts Trust) error {
	for arc := 0; arc < len(m.g.Arcs) && ctx.Err() == nil; arc++ {
		if m.findsArc(arc) {
			counts.Arcs[arc]++
		}
	}
	for i := 0; i < len(loops) && ctx.Err() == nil; i++ {
		if m.findsLoop(loops[i]) {
			counts.Loops[i]++
		}
	}
	return ctx.Err()
}

// A waypoint is a row, at a distance along a feature of the skeleton.
type waypoint struct {
	along float64
	row   int
}

func (m *matcher) findsArc(arc int) bool {
	a, stops := &m.g.Arcs[arc], m.stops[arc]
	way := m.appendWaypoints(nil, forwards(arc), 0, a.Length/waypointCount)
	switch {
	case m.empty[arc] || a.Repaired && len(stops) < 2:
		// With no rows of its own, it is there if it joins those at its ends.
		before, after := m.beyond(arc, a.From), m.beyond(arc, a.To)
		if before.row < 0 || after.row < 0 {
			return false
		}
		way = []waypoint{{-before.along, before.row}, {a.Length + after.along, after.row}}
	case len(stops) < 2 || m.own[arc] <= (stops[len(stops)-1].t-stops[0].t)*a.Length/2:
		// Rows that fell onto another curve are bunched up, or mixed with its own.
		return false
	}
	_, unbroken := m.follow(way, straying*a.Length+2*m.g.ruler(arc).meanRadius())
	return unbroken
}

// beyond returns the row nearest to node on its other arcs, or row -1.
func (m *matcher) beyond(arc, node int) waypoint {
	const most = 64 // bounds the work at a hub
	nearest := waypoint{math.Inf(1), -1}
	for _, d := range m.darts[node][:min(most, len(m.darts[node]))] {
		if way := m.appendWaypoints(nil, d, 0, math.Inf(1)); d.arc() != arc && len(way) > 0 && way[0].along < nearest.along {
			nearest = way[0]
		}
	}
	return nearest
}

func (m *matcher) findsLoop(loop Loop) bool {
	var way []waypoint
	before := 0.0
	for i, arc := range loop.Arcs {
		d := forwards(arc)
		if m.g.tail(d) != loop.Nodes[i] {
			d = d.reversed()
		}
		way = m.appendWaypoints(way, d, before, loop.Length/waypointCount)
		before += m.g.Arcs[arc].Length
	}
	if len(way) < 3 {
		return false
	}
	legs, unbroken := m.follow(append(way, waypoint{way[0].along + loop.Length, way[0].row}), straying*loop.Length)
	return unbroken && m.walker.g.oddLength(legs) > loop.Length/2
}

// appendWaypoints appends rows along d, which starts at the given distance, that
// are at least step apart.
func (m *matcher) appendWaypoints(way []waypoint, d dart, start, step float64) []waypoint {
	stops := slices.All(m.stops[d.arc()])
	if d.backward() {
		stops = slices.Backward(m.stops[d.arc()])
	}
	for _, s := range stops {
		along := start + math.Abs(s.t-d.start().T)*m.g.Arcs[d.arc()].Length
		if len(way) == 0 || along > way[len(way)-1].along+step {
			way = append(way, waypoint{along, s.row})
		}
	}
	return way
}

// follow returns the legs of the run from each waypoint to the next, and whether
// each of those routes is about as short as it is in the skeleton.
func (m *matcher) follow(way []waypoint, slack float64) (legs []Leg, unbroken bool) {
	for i := 1; i < len(way); i++ {
		from, to := m.places[way[i-1].row], m.places[way[i].row]
		limit := stretchLimit*(way[i].along-way[i-1].along) + slack
		length, entry := m.walker.travel(from, to, limit)
		if length > limit {
			return nil, false
		}
		legs = append(legs, m.walker.legs(from, to, entry)...)
	}
	return legs, true
}

// oddLength returns the length that legs cover an odd number of times. For a
// closed walk, that is what is left once every way there and back is cancelled.
func (g *Graph) oddLength(legs []Leg) (length float64) {
	var ends []Place
	for _, leg := range legs {
		ends = append(ends, Place{leg.Arc, leg.From}, Place{leg.Arc, leg.To})
	}
	slices.SortFunc(ends, func(a, b Place) int { return cmp.Or(a.Arc-b.Arc, cmp.Compare(a.T, b.T)) })
	for i := 0; i < len(ends); i += 2 {
		length += (ends[i+1].T - ends[i].T) * g.Arcs[ends[i].Arc].Length
	}
	return length
}
