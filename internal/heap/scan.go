package heap

import "github.com/skeleton/skeleton/internal/kernel"

// OfferAll offers each index of distances as a row, to a Best just reset.
func (b Best) OfferAll(distances []float64) {
	if len(b.Rows) == 0 {
		return
	}
	for j := 0; j < len(distances); j = kernel.NextBelow(distances, j+1, b.Distances[0]) {
		b.Offer(int32(j), distances[j])
	}
}
