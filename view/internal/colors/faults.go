package colors

import (
	"image/color"
	"math"
)

// WorstFault is the score of false neighbours or tears that gets the full
// colour. It is fixed, so that pictures can be compared.
const WorstFault = 0.5

// Faults returns the CheckViz colour (Lespinats and Aupetit 2011) of shares of
// [WorstFault]: white for none, purple for false neighbours, green for tears,
// and black for both.
func Faults(falseNeighbors, tears float64) color.RGBA {
	f, t := min(falseNeighbors, 1), min(tears, 1)
	return lab(100*math.Pow(1-(f+t)/2, 1.5145), 39*(f-t), 26*(t-f))
}

// Similarity returns a colour for a place in the unit disc, such that colours
// differ about as much as their places do.
func Similarity(place [2]float64) color.RGBA { return lab(72, 55*place[0], 55*place[1]) }

// lab converts from CIELAB, under the D65 white, to sRGB.
func lab(l, a, b float64) color.RGBA {
	linear := func(t float64) float64 {
		if t > 6.0/29 {
			return t * t * t
		}
		return 108.0 / 841 * (t - 4.0/29)
	}
	m := (l + 16) / 116
	x, y, z := 0.95047*linear(m+a/500), linear(m), 1.08883*linear(m-b/200)
	channel := func(v float64) uint8 {
		if v <= 0.0031308 {
			return uint8(255*12.92*max(v, 0) + 0.5)
		}
		return uint8(255*(1.055*math.Pow(min(v, 1), 1/2.4)-0.055) + 0.5)
	}
	return color.RGBA{
		channel(3.2406*x - 1.5372*y - 0.4986*z),
		channel(-0.9689*x + 1.8758*y + 0.0415*z),
		channel(0.0557*x - 0.2040*y + 1.0570*z), 255,
	}
}

// Compression returns the colour of a share of distance lost, from white to purple.
func Compression(share float64) color.RGBA { return Faults(share, 0) }

// Stretching returns the colour of a share of distance gained, from white to green.
func Stretching(share float64) color.RGBA { return Faults(0, share) }

// Proximity returns the colour of a distance as a share of the greatest: light
// if it is short. Short distances get more of the ramp, as they matter most.
func Proximity(share float64) color.RGBA { return Ramp(1 - math.Pow(share, 0.75)) }
