package view

import (
	"cmp"
	"slices"
)

// maxFeatures is the most features that the page's diagram shows.
const maxFeatures = 5000

// A diagram holds the features that are shown, of Total.
type diagram struct {
	Total int       `json:"total"`
	Kinds []string  `json:"kinds"`
	Low   []float64 `json:"low"`
	High  []float64 `json:"high"`
	// Ends has the positions of each feature's lowest and highest row.
	Ends array `json:"ends"`
}

// rankFeatures returns the indices of the features that can be shown: those that
// were kept, and then the most persistent.
func (b *builder) rankFeatures() []int {
	features := b.graph.Diagram
	var chosen []int
	for i, f := range features {
		if f.Persistence() > 0 && min(f.LowVertex, f.HighVertex) >= 0 && int(max(f.LowVertex, f.HighVertex)) < len(b.graph.Phi) {
			chosen = append(chosen, i)
		}
	}
	slices.SortFunc(chosen, func(i, j int) int {
		if features[i].Kept != features[j].Kept {
			if features[i].Kept {
				return -1
			}
			return 1
		}
		return cmp.Or(cmp.Compare(features[j].Persistence(), features[i].Persistence()), i-j)
	})
	return chosen
}

// diagram returns the page's diagram, and the index of each of its features in the skeleton's.
func (b *builder) diagram() (diagram, []int) {
	ranked := b.rankFeatures()
	features := ranked[:min(len(ranked), maxFeatures)]
	d := diagram{Total: len(ranked), Kinds: []string{}, Low: []float64{}, High: []float64{}}
	var ends []int32
	for _, i := range features {
		f := b.graph.Diagram[i]
		d.Kinds, d.Low, d.High = append(d.Kinds, f.Kind.String()), append(d.Low, f.Low), append(d.High, f.High)
		ends = append(ends, f.LowVertex, f.HighVertex)
	}
	d.Ends = b.putPlaces(b.place(ends))
	return d, features
}
