package raw

import (
	"math"
	"math/rand/v2"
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

// Both short cuts must give exactly what strconv does: on random bits, on short
// decimals and their neighbours, and on the ties between two floats.
func TestShortCutsAgreeWithStrconv(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	parse := func(text string) {
		want, _ := strconv.ParseFloat(text, 64)
		if got, ok := Number([]byte(text)); !ok || got != want {
			t.Fatalf("%q: got %v, want %v", text, got, want)
		}
	}
	for range 30_000 {
		short := float64(1+random.IntN(1e6)) / math.Pow10(random.IntN(7))
		dyadic := math.Ldexp(float64(1+random.Int64N(1<<random.IntN(40))), -random.IntN(19))
		for _, x := range []float64{math.Ldexp(-1-random.Float64(), random.IntN(44)-12), short, dyadic} {
			for _, x := range []float64{x, math.Nextafter(x, 0), math.Nextafter(x, 2*x)} {
				want := strconv.FormatFloat(x, 'f', -1, 64)
				if got := string(AppendNumber(nil, x)); got != want && math.Abs(x) >= 1e-6 {
					t.Fatalf("got %s, want %s", got, want)
				}
				parse(want)
			}
		}
		digits := strconv.FormatUint(random.Uint64()>>random.IntN(12), 10)
		point := random.IntN(len(digits))
		parse(digits[:point] + "." + digits[point:])
		parse(strconv.FormatUint(1<<52+random.Uint64N(1<<52), 10) + ".50" + strconv.Itoa(random.IntN(2)))
	}
}
