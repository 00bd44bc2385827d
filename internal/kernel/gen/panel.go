package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// These follow kernel.Lanes, kernel.Hit and kernel.Step.
const (
	lanesBytes = 2 * vectorBytes
	hitRow     = lanesBytes
	hitNear    = hitRow + 4
	hitBytes   = hitNear + 4
	step       = 4
)

// lanes holds one value for each point of a panel.
type lanes [2]reg.VecVirtual

func loadLanes(base reg.Register, offset int) lanes {
	l := lanes{build.YMM(), build.YMM()}
	for h := range l {
		build.VMOVUPS(at(base, offset+h*vectorBytes), l[h])
	}
	return l
}

func (l lanes) store(base reg.Register, offset int) {
	for h := range l {
		build.VMOVUPS(l[h], at(base, offset+h*vectorBytes))
	}
}

// atMost returns a bit for each lane that does not exceed its limit.
func (l lanes) atMost(limit lanes) reg.GPVirtual {
	const lessOrEqual = 0x12
	bits := [2]reg.GPVirtual{build.GP32(), build.GP32()}
	for h := range l {
		build.VCMPPS(operand.U8(lessOrEqual), limit[h], l[h], limit[h])
		build.VMOVMSKPS(limit[h], bits[h])
	}
	build.SHLL(operand.U8(8), bits[1])
	build.ORL(bits[1], bits[0])
	return bits[0]
}

// A norm sets up its constants. It returns how to add a difference along one
// axis to a sum, and how to make the sum a squared distance.
type norm func() (add func(sum, difference reg.VecVirtual), finish func(sum reg.VecVirtual))

func euclidean() (func(sum, difference reg.VecVirtual), func(sum reg.VecVirtual)) {
	return func(sum, d reg.VecVirtual) { build.VFMADD231PS(d, d, sum) }, func(reg.VecVirtual) {}
}

func manhattan() (func(sum, difference reg.VecVirtual), func(sum reg.VecVirtual)) {
	bits := build.GP32()
	build.MOVL(operand.U32(1<<31-1), bits)
	magnitude := splat(bits)
	add := func(sum, d reg.VecVirtual) {
		build.VANDPS(magnitude, d, d)
		build.VADDPS(d, sum, sum)
	}
	return add, func(sum reg.VecVirtual) { build.VMULPS(sum, sum, sum) }
}

// A tiling says how a sift measures step rows against a panel.
type tiling struct {
	// add takes in four bytes of a row, in every lane of x, and of eight points.
	add func(sum, x, points reg.VecVirtual)
	// finish turns the sums for row r into squared distances, and may raise limits.
	finish func(r int, sums, limits lanes)
	// next moves on to the next rows.
	next func()
}

func sift(name string, measure norm) {
	function(name, "func(axes, limit *[16]float32, dim int, rows *float32, count, first int, hits *float32) int")
	add, finish := measure()
	tile(tiling{
		add: func(sum, x, points reg.VecVirtual) {
			difference := build.YMM()
			build.VSUBPS(x, points, difference)
			add(sum, difference)
		},
		finish: func(_ int, sums, _ lanes) {
			finish(sums[0])
			finish(sums[1])
		},
		next: func() {},
	})
}

// siftPacked takes two int16 coordinates at once. Euclidean distances come from
// dot products and norms, which in integers lose nothing.
func siftPacked(name string, isManhattan bool) {
	function(name, "func(axes *[16][2]int16, limit *[16]float32, halfNorms *[16]int32, dim int, rows *[2]int16, labels *float32, count, first int, hits *float32) int")
	const labelBytes, labelHalfNorm = 8, 4
	labels, halfNorms, ones := load("labels"), load("halfNorms"), build.YMM()
	if isManhattan {
		build.VPCMPEQW(ones, ones, ones)
		build.VPABSW(ones, ones)
	}
	tile(tiling{
		add: func(sum, x, points reg.VecVirtual) {
			term := build.YMM()
			if isManhattan {
				build.VPSUBW(x, points, term)
				build.VPABSW(term, term)
				x, points = term, ones
			}
			build.VPMADDWD(x, points, term)
			build.VPADDD(term, sum, sum)
		},
		finish: func(r int, sums, limits lanes) {
			for h, sum := range sums {
				build.VMAXPS(splat(at(labels, r*labelBytes)), limits[h], limits[h])
				if isManhattan {
					build.VCVTDQ2PS(sum, sum)
					build.VMULPS(sum, sum, sum)
					continue
				}
				build.VPSUBD(sum, splat(at(labels, r*labelBytes+labelHalfNorm)), sum)
				build.VPADDD(at(halfNorms, h*vectorBytes), sum, sum)
				build.VCVTDQ2PS(sum, sum)
				build.VADDPS(sum, sum, sum)
			}
		},
		next: func() { advance(labels, step*labelBytes) },
	})
}

// tile writes the body of a sift, which returns the size of its hits in bytes.
func tile(t tiling) {
	dim, rows, row, hit, stride3 := load("dim"), load("rows"), load("first"), load("hits"), build.GP64()
	build.LEAQ(operand.Mem{Base: dim, Index: dim, Scale: 2}, stride3)
	while("rows", load("count"), step, func() {
		var sums [step]lanes
		for r := range sums {
			sums[r] = lanes{zero(), zero()}
		}
		axis := load("axes")
		coordinates := [step]operand.Mem{
			{Base: rows},
			{Base: rows, Index: dim, Scale: 4},
			{Base: rows, Index: dim, Scale: 8},
			{Base: rows, Index: stride3, Scale: 4},
		}
		repeat("axis", dim, func() {
			points := loadLanes(axis, 0)
			for r := range sums {
				x := splat(coordinates[r])
				for h := range points {
					t.add(sums[r][h], x, points[h])
				}
			}
			advance(axis, lanesBytes)
			advance(rows, 4)
		})
		build.LEAQ(coordinates[step-1], rows)

		build.Comment("Every row is written as a hit, and one near no point is overwritten by the next.")
		limit := load("limit")
		for r, sum := range sums {
			limits := loadLanes(limit, 0)
			t.finish(r, sum, limits)
			bits, next := sum.atMost(limits), build.GP64()
			sum.store(hit, 0)
			build.MOVL(row.(reg.GPVirtual).As32(), at(hit, hitRow))
			build.MOVL(bits, at(hit, hitNear))
			build.LEAQ(at(hit, hitBytes), next)
			build.CMOVQNE(next, hit)
			build.INCQ(row)
		}
		t.next()
	})
	build.SUBQ(load("hits"), hit)
	build.Store(hit, build.ReturnIndex(0))
	leave()
}

func reach(name string, measure norm) {
	function(name, "func(axes, limit *[16]float32, dim int, box *float32) uint32")
	axis, box := load("axes"), load("box")
	add, finish := measure()
	sum := lanes{zero(), zero()}
	repeat("axis", load("dim"), func() {
		points, low, high := loadLanes(axis, 0), splat(at(box, 0)), splat(at(box, 4))
		for h := range points {
			gap := build.YMM()
			build.VMAXPS(low, points[h], gap)
			build.VMINPS(high, gap, gap)
			build.VSUBPS(points[h], gap, gap)
			add(sum[h], gap)
		}
		advance(axis, lanesBytes)
		advance(box, 8)
	})
	for h := range sum {
		finish(sum[h])
	}
	build.Store(sum.atMost(loadLanes(load("limit"), 0)), build.ReturnIndex(0))
	leave()
}
