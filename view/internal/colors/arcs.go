package colors

import (
	"image/color"

	"github.com/skeleton/skeleton"
)

// ArcCategories is how many colours arcs have.
const ArcCategories = 7

// Arc returns the colour of the points on an arc of a category, grey if it is
// negative. It is light enough for ink to show on it.
func Arc(category int) color.RGBA {
	return Mix(Category(category), rgb(0xffffff), 0.2)
}

// OfArcs returns a category for each arc of a valid graph. Arcs that meet get
// different ones, as far as there are enough.
func OfArcs(g *skeleton.Graph) []uint8 {
	categories := make([]uint8, len(g.Arcs))
	taken := make([]uint8, len(g.Nodes)) // a bit for each category at a node
	for i, arc := range g.Arcs {
		c := i % ArcCategories
		for range ArcCategories {
			if (taken[arc.From]|taken[arc.To])>>c&1 == 0 {
				break
			}
			c = (c + 1) % ArcCategories
		}
		categories[i] = uint8(c)
		taken[arc.From] |= 1 << c
		taken[arc.To] |= 1 << c
	}
	return categories
}
