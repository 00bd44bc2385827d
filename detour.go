package skeleton

import "math"

// A detourFinder finds the way round an arc by walking from both of its ends.
// That reaches far fewer nodes than one walk, and seldom the neighbours of a hub.
type detourFinder [2]*walker

func (d *draft) detourFinder() detourFinder {
	exits := d.exits(d.goneArc)
	return detourFinder{newWalker(d.Graph, exits), newWalker(d.Graph, exits)}
}

// find returns the shortest way from an arc's From to its To without it, and its
// length, which is +Inf if there is none within limit.
func (f detourFinder) find(arc int, limit float64) (darts []dart, length float64) {
	from, to := f[0].g.Arcs[arc].From, f[0].g.Arcs[arc].To
	if from == to {
		return nil, 0
	}
	f[0].from(from, 0)
	f[1].from(to, 0)
	meeting, length := -1, math.Nextafter(limit, math.Inf(1))
	for f[0].queue.Len() > 0 && f[1].queue.Len() > 0 {
		w, other := f[0], f[1]
		if other.effort() < w.effort() {
			w, other = other, w
		}
		distance, node := w.queue.Pop()
		if behind, _ := other.queue.Peek(); distance+behind >= length {
			break
		}
		for _, e := range w.exits[node] {
			if distance+e.length >= length {
				break
			}
			if e.arc() == arc {
				continue
			}
			w.reach(int(e.head), distance+e.length, e.dart)
			if through := w.distance[e.head] + other.distance[e.head]; through < length {
				meeting, length = int(e.head), through
			}
		}
	}
	if meeting < 0 {
		return nil, math.Inf(1)
	}
	return appendReversed(f[0].trail(meeting), f[1].trail(meeting)), length
}

// effort returns the most nodes that w will have reached after its next step.
func (w *walker) effort() int {
	_, node := w.queue.Peek()
	return len(w.reached) + len(w.exits[node])
}
