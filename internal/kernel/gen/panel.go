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
	hitLanes   = hitRow + 4
	hitBytes   = hitLanes + 4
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

func sift(name string, measure norm) {
	function(name, "func(axes, limit *[16]float32, dim int, rows, rowLimits *float32, count, first int, hits *float32) int")
	axes, limit, dim := load("axes"), load("limit"), load("dim")
	rows, rowLimits, count, row, hit := load("rows"), load("rowLimits"), load("count"), load("first"), load("hits")
	add, finish := measure()
	stride3 := build.GP64()
	build.LEAQ(operand.Mem{Base: dim, Index: dim, Scale: 2}, stride3)
	while("rows", count, step, func() {
		var sums [step]lanes
		for r := range sums {
			sums[r] = lanes{zero(), zero()}
		}
		axis := build.GP64()
		build.MOVQ(axes, axis)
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
					difference := build.YMM()
					build.VSUBPS(x, points[h], difference)
					add(sums[r][h], difference)
				}
			}
			advance(axis, lanesBytes)
			advance(rows, 4)
		})
		build.LEAQ(coordinates[step-1], rows)

		build.Comment("Every row is written as a hit, and one with no lane is overwritten by the next.")
		for r, sum := range sums {
			limits, own := loadLanes(limit, 0), splat(at(rowLimits, 4*r))
			for h := range sum {
				finish(sum[h])
				build.VMAXPS(own, limits[h], limits[h])
			}
			bits, next := sum.atMost(limits), build.GP64()
			sum.store(hit, 0)
			build.MOVL(row.(reg.GPVirtual).As32(), at(hit, hitRow))
			build.MOVL(bits, at(hit, hitLanes))
			build.LEAQ(at(hit, hitBytes), next)
			build.CMOVQNE(next, hit)
			build.INCQ(row)
		}
		advance(rowLimits, 4*step)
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

func keep() {
	function("keepAVX2", "func(slots *[16]uint32, depth int, hits *float32, count, first int, tagMask uint32, limit, pad *[16]float32, grow float32)")
	factor := build.YMM()
	build.Load(build.Param("grow"), factor.AsX())
	build.VBROADCASTSS(factor.AsX(), factor)
	slots, depth, hit, count, tag := load("slots"), load("depth"), load("hits"), load("count"), load("first")
	mask, slot := splat(build.Load(build.Param("tagMask"), build.GP32())), build.GP64()

	build.Comment("Round the hits up to a whole step with ones that sort last.")
	end, last := build.GP64(), zero()
	build.IMUL3Q(operand.U8(hitBytes), count, end)
	build.ADDQ(hit, end)
	build.VPCMPEQD(last, last, last)
	for r := range step - 1 {
		lanes{last, last}.store(end, r*hitBytes)
	}
	advance(count, step-1)

	while("hits", count, step, func() {
		var keys [step]lanes
		for r := range keys {
			keys[r] = lanes{build.YMM(), build.YMM()}
			tags := splat(tag.(reg.GPVirtual).As32())
			for h, key := range keys[r] {
				build.VPANDN(at(hit, r*hitBytes+h*vectorBytes), mask, key)
				build.VPOR(tags, key, key)
			}
			build.INCQ(tag)
		}
		build.MOVQ(slots, slot)
		repeat("slot", depth, func() {
			held := loadLanes(slot, 0)
			for _, key := range keys {
				for h := range held {
					lesser := build.YMM()
					build.VPMINUD(key[h], held[h], lesser)
					build.VPMAXUD(key[h], held[h], key[h])
					held[h] = lesser
				}
			}
			held.store(slot, 0)
			advance(slot, lanesBytes)
		})
		advance(hit, step*hitBytes)
	})

	build.Comment("The limit follows the last slot but one.")
	build.IMUL3Q(operand.U8(lanesBytes), depth, slot)
	build.ADDQ(slots, slot)
	limit, pad := loadLanes(slot, -2*lanesBytes), load("pad")
	for h, v := range limit {
		build.VPOR(mask, v, v)
		build.VSQRTPS(v, v)
		build.VFMADD213PS(at(pad, h*vectorBytes), factor, v)
		build.VMULPS(v, v, v)
	}
	limit.store(load("limit"), 0)
	leave()
}
