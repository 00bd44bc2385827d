package sample

import (
	"math"
	"slices"

	"github.com/skeleton/skeleton/internal/unionfind"
)

const (
	// A sparse region of this many points may be a part of the shape.
	regionPoints = 3 * listed
	// A point may be a stray if it is this many times sparser than its region.
	strayRatio = 4.0
	// A link is at most this many times sparser than what it joins.
	linkRatio = 1.7
)

// spareRegions unmarks the sparse regions that are parts of the shape, such as
// a trunk under its twigs. They shade into the denser points, or do not touch
// them, where background meets them abruptly.
func (c *cloud) spareRegions(sparse, fringe []bool, reach []float64) {
	var spared, strays []int32
	for _, region := range c.regions(func(i int32) bool { return sparse[i] && !fringe[i] }) {
		var border []int32 // the denser points beside the region
		gradual, abrupt := 0, 0
		for _, i := range region {
			near, before := c.closest(i), len(border)
			for _, j := range near {
				if !sparse[j] {
					border = append(border, j)
				}
			}
			if len(border) > before {
				gradual++
			} else if slices.ContainsFunc(near, func(j int32) bool { return fringe[j] }) {
				abrupt++
			}
		}
		if abrupt > gradual/10+len(region)/50 {
			continue
		}
		// A small region counts only as a link, where a curve thins out a little for a while.
		usual := geometricMean(pick(reach, region))
		if len(region) < regionPoints && !(usual < linkRatio*geometricMean(pick(reach, border)) && c.isInPieces(border)) {
			continue
		}
		for _, i := range region {
			if reach[i] > strayRatio*usual {
				strays = append(strays, i)
			} else {
				spared = append(spared, i)
			}
		}
	}
	// The outskirts of a crowded body are such a region too, and can shade on into
	// stray points that are too few to show as background.
	if len(strays) >= 2*fewestBackground {
		spared = append(spared, strays...)
	}
	for _, i := range spared {
		sparse[i] = false
	}
}

// closest returns the neighbours by which the density at member i is judged.
func (c *cloud) closest(i int32) []int32 {
	near, _ := c.lists.Row(int(i))
	return near[:densityK]
}

// regions returns the connected groups of the members that pass.
func (c *cloud) regions(pass func(i int32) bool) [][]int32 {
	members, sets := where(len(c.rows), pass), unionfind.New(len(c.rows))
	for _, i := range members {
		for _, j := range c.closest(i) {
			if pass(j) {
				sets.Union(i, j)
			}
		}
	}
	var regions [][]int32
	numbers := map[int32]int{}
	for _, i := range members {
		number, known := numbers[sets.Find(i)]
		if !known {
			number, numbers[sets.Find(i)], regions = len(regions), len(regions), append(regions, nil)
		}
		regions[number] = append(regions[number], i)
	}
	return regions
}

// isInPieces reports whether a few members fall into groups that list none of each other.
func (c *cloud) isInPieces(members []int32) bool {
	slices.Sort(members)
	members = slices.Compact(members)
	sets, pieces := unionfind.New(len(members)), len(members)
	for a, i := range members {
		near, _ := c.lists.Row(int(i))
		for _, j := range near {
			if b, ok := slices.BinarySearch(members, j); ok && sets.Union(int32(a), int32(b)) {
				pieces--
			}
		}
	}
	return pieces > 1
}

func geometricMean(values []float64) float64 {
	logs := 0.0
	for _, x := range values {
		logs += math.Log(x) / float64(len(values))
	}
	return math.Exp(logs)
}
