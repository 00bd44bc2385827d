package frame_test

import (
	"fmt"

	"github.com/skeleton/skeleton/format/frame"
)

func ExampleFrame() {
	f := frame.Frame{Columns: []string{"x", "y"}, Values: []float64{1, 2, 3, 4, 5, 6}}
	fmt.Println(f.Len(), "rows")
	// Output: 3 rows
}
