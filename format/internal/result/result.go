// Package result holds what the writers of a skeleton have in common.
package result

import (
	"fmt"
	"strconv"

	"github.com/skeleton/skeleton"
	"github.com/skeleton/skeleton/format/frame"
	"github.com/skeleton/skeleton/format/internal/raw"
	"github.com/skeleton/skeleton/metric"
)

// Check returns an error unless g and its notes are fit to write.
func Check(g *skeleton.Graph, notes frame.Notes) error {
	if err := g.Validate(); err != nil {
		return err
	}
	for _, n := range []int{len(notes.Labels), len(notes.Names), len(notes.Pseudotime)} {
		if n > 0 && n != len(g.Phi) {
			return fmt.Errorf("%w: a note has %d values for %d rows; give each row one", metric.ErrShape, n, len(g.Phi))
		}
	}
	if n := len(notes.Trust); n > 0 && n != len(g.Arcs) {
		return fmt.Errorf("%w: the trust has %d values for %d arcs; give each arc one", metric.ErrShape, n, len(g.Arcs))
	}
	for arc, share := range notes.Trust {
		if !(share >= 0 && share <= 1) {
			return fmt.Errorf("%w: the trust of arc %d is %v; give a share from 0 to 1", metric.ErrRange, arc, share)
		}
	}
	return nil
}

// AxisNames returns a name for each of dim coordinates: the given ones if they
// are words, else x, y and z, or x0, x1, … for more.
func AxisNames(given []string, dim int) []string {
	names := make([]string, dim)
	for i := range names {
		if len(given) == dim {
			if _, isNumber := raw.Number([]byte(given[i])); !isNumber && given[i] != "" {
				names[i] = given[i]
				continue
			}
		}
		if names[i] = "x" + strconv.Itoa(i); dim <= 3 {
			names[i] = "xyz"[i : i+1]
		}
	}
	return names
}

// Axes returns a name for each coordinate of g.
func Axes(g *skeleton.Graph, notes frame.Notes) []string {
	switch {
	case g.Params.Metric == metric.GreatCircle && g.Params.Coordinates:
		return []string{"lon", "lat"}
	case !g.Params.Coordinates:
		notes.Columns = nil
	}
	return AxisNames(notes.Columns, len(g.Nodes[0].Position))
}

// ArcWidth returns about how many numbers the path and attributes of an arc take.
func ArcWidth(g *skeleton.Graph) int {
	numbers := 0
	for _, arc := range g.Arcs {
		if len(arc.Path) > 0 {
			numbers += len(arc.Path) * len(arc.Path[0])
		}
	}
	return 10 + numbers/max(len(g.Arcs), 1)
}
