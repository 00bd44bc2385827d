package picture

import (
	"cmp"
	"slices"
)

const (
	bins = 1 << 12
	// edgeShare is the share of a photograph's pixels that are edges by default.
	edgeShare = 0.1
	// faintEdge is how weak an edge may be by default, beside the strongest. It
	// keeps the flat parts of a plain picture from making up the share.
	faintEdge = 0.1
)

// histogram counts the levels in equal bins from the lowest to the highest, and
// returns the level at a place among the bins.
func (p plane) histogram() (counts []int, level func(bin float64) float32) {
	low, high := slices.Min(p.levels), slices.Max(p.levels)
	counts = make([]int, bins)
	scale := bins / max(high-low, 1e-9)
	for _, x := range p.levels {
		counts[min(bins-1, int((x-low)*scale))]++
	}
	return counts, func(bin float64) float32 { return low + float32(bin)/scale }
}

// inkThreshold parts dark from light by Otsu's method. For black and white it
// is one half, where a smoothed edge truly lies.
func (p plane) inkThreshold() float32 {
	counts, level := p.histogram()
	var total, below, belowSum, best, dark, light float64
	for bin, count := range counts {
		total += float64(count) * (float64(bin) + 0.5)
	}
	for bin, count := range counts {
		below, belowSum = below+float64(count), belowSum+float64(count)*(float64(bin)+0.5)
		above := float64(len(p.levels)) - below
		if above == 0 {
			break
		}
		darkMean, lightMean := belowSum/below, (total-belowSum)/above
		if spread := below * above * (lightMean - darkMean) * (lightMean - darkMean); spread > best {
			best, dark, light = spread, darkMean, lightMean
		}
	}
	if level(dark) < 0.25 && level(light) > 0.75 {
		return 0.5
	}
	return level((dark + light) / 2)
}

// darkBorder reports whether the background is dark. The border decides, unless
// it is only a frame around a picture that is nearly all the other shade.
func (p plane) darkBorder(threshold float32) bool {
	var dark, borderDark, border float64
	for y := range p.height {
		for x, level := range p.row(y) {
			isDark := 0.0
			if level <= threshold {
				isDark = 1
			}
			if dark += isDark; x == 0 || y == 0 || x == p.width-1 || y == p.height-1 {
				borderDark, border = borderDark+isDark, border+1
			}
		}
	}
	if share := dark / float64(len(p.levels)); share < 0.15 || share > 0.85 {
		return share > 0.5
	}
	return borderDark > border/2
}

// edgeThreshold returns the level that a share of the pixels exceed, or the
// default if share is 0.
func (p plane) edgeThreshold(share float64) float32 {
	counts, level := p.histogram()
	bin := bins
	for wanted := int(cmp.Or(share, edgeShare) * float64(len(p.levels))); bin > 1 && wanted > 0; {
		bin--
		wanted -= counts[bin]
	}
	if share == 0 {
		return max(level(float64(bin)), faintEdge*level(bins))
	}
	return level(float64(bin))
}
