package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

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
