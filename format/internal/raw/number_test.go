package raw

import (
	"math"
	"strconv"
	"testing"

	"pgregory.net/rapid"
)

func TestNumberAgreesWithStrconv(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		for _, text := range rapid.SliceOfN(rapid.StringMatching(`-?[0-9]{0,9}\.?[0-9]{0,9}(e-?[0-9])?`), 30, 30).Draw(t, "texts") {
			want, err := strconv.ParseFloat(text, 64)
			if got, ok := Number([]byte(text)); ok != (err == nil) || math.Float64bits(got) != math.Float64bits(want) {
				t.Fatalf("%q: got %v, %v; want %v, %v", text, got, ok, want, err)
			}
		}
	})
}

func TestNumberRefusesProgramLiterals(t *testing.T) {
	for _, text := range []string{"0x1p3", "-0X1p3", "1_000"} {
		if x, ok := Number([]byte(text)); ok {
			t.Errorf("%q read as %v", text, x)
		}
	}
}
