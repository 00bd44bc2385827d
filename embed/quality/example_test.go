package quality_test

import (
	"context"
	"fmt"
	"log"

	"gonum.org/v1/gonum/floats"

	"github.com/skeleton/skeleton/embed/quality"
	"github.com/skeleton/skeleton/metric"
)

// This map moves row 1 to the far end of a line.
func ExampleRanks() {
	input, _ := metric.NewFlat([]float64{0, 1, 2, 3, 4, 5, 6, 7, 8, 9}, 1)
	output, _ := metric.NewFlat([]float64{0, 10, 2, 3, 4, 5, 6, 7, 8, 9}, 1)
	scores, err := quality.Ranks(context.Background(), input, output, 2)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("trustworthiness %.2f, continuity %.2f, most torn at row %d\n", scores.Trustworthiness, scores.Continuity, floats.MaxIdx(scores.Tears))
	// Output: trustworthiness 0.84, continuity 0.78, most torn at row 1
}
