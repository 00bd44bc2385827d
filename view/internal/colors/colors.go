// Package colors holds the colours that pictures and the viewer share.
package colors

import (
	"image/color"
	"math"
)

var (
	// Ink is the colour of skeletons and text.
	Ink = rgb(0x1a1d23)
	// Missing is the colour of a point that has no arc, label or value.
	Missing = rgb(0xb8bcc4)
)

// Distinct colours stay apart under the common kinds of colour blindness. The
// first seven are Okabe and Ito's, and the rest Paul Tol's.
var distinct = [...]uint32{
	0x56b4e9, 0xe69f00, 0x009e73, 0xcc79a7, 0x0072b2, 0xd55e00, 0xe0d030,
	0x332288, 0x882255, 0x999933, 0x117733, 0xaa4499, 0x44bb99, 0xffaabb, 0x663333, 0xbbcc33,
}

// Categories is how many colours [Category] has before it repeats.
const Categories = len(distinct)

// Category returns the colour of class i, or Missing if i is negative.
func Category(i int) color.RGBA {
	if i < 0 {
		return Missing
	}
	return rgb(distinct[i%Categories])
}

// viridis is sampled at even steps.
var viridis = [...]uint32{0x440154, 0x482878, 0x3e4989, 0x31688e, 0x26828e, 0x1f9e89, 0x35b779, 0x6ece58, 0xb5de2b, 0xfde725}

// Ramp returns the colour of t, from dark at 0 to light at 1, or Missing for NaN.
func Ramp(t float64) color.RGBA {
	if math.IsNaN(t) {
		return Missing
	}
	t = min(max(t, 0), 1) * float64(len(viridis)-1)
	i := min(int(t), len(viridis)-2)
	return Mix(rgb(viridis[i]), rgb(viridis[i+1]), t-float64(i))
}

// Mix returns the opaque colour a fraction t of the way from a to b.
func Mix(a, b color.RGBA, t float64) color.RGBA {
	mix := func(a, b uint8) uint8 { return uint8(float64(a) + t*(float64(b)-float64(a)) + 0.5) }
	return color.RGBA{mix(a.R, b.R), mix(a.G, b.G), mix(a.B, b.B), 255}
}

func rgb(hex uint32) color.RGBA {
	return color.RGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 255}
}
