package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// tileWidth follows kernel.TileWidth.
const tileWidth = 8

func tiles() {
	for _, rows := range []int{4, 1} {
		strip(fmt.Sprintf("addProduct%dAVX2", rows), rows, true, productTerm)
		strip(fmt.Sprintf("distances%dAVX2", rows), rows, false, func(sum, x reg.Register, y operand.Op) {
			difference := build.YMM()
			build.VSUBPD(y, x, difference)
			build.VFMADD231PD(difference, difference, sum)
		})
	}
}

// strip computes some rows of a tile, keeping tileWidth columns of each in
// registers. The columns left over are read and written through a mask.
func strip(name string, rows int, accumulate bool, add term) {
	function(name, "func(c, a, b *float64, cols, depth, cStride, rowStep, depthStep, bStride int, mask *int64)")
	c, b, cols := load("c"), load("b"), load("cols")
	cStride, rowStep, depthStep, bStride := load("cStride"), load("rowStep"), load("depthStep"), load("bStride")
	rowStep3 := build.GP64()
	build.LEAQ(operand.Mem{Base: rowStep, Index: rowStep, Scale: 2}, rowStep3)

	block := func(label string, move func(half int, from, to operand.Op)) {
		sums := make([][2]reg.VecVirtual, rows)
		eachSum := func(visit func(half int, sum reg.VecVirtual, place operand.Mem)) {
			row := build.GP64()
			build.MOVQ(c, row)
			for r := range sums {
				for half, sum := range sums[r] {
					visit(half, sum, at(row, half*vectorBytes))
				}
				build.ADDQ(cStride, row)
			}
		}
		for r := range sums {
			sums[r] = [2]reg.VecVirtual{zero(), zero()}
		}
		if accumulate {
			eachSum(func(half int, sum reg.VecVirtual, place operand.Mem) { move(half, place, sum) })
		}
		left, right := load("a"), build.GP64()
		build.MOVQ(b, right)
		entries := []operand.Mem{{Base: left}, {Base: left, Index: rowStep, Scale: 1}, {Base: left, Index: rowStep, Scale: 2}, {Base: left, Index: rowStep3, Scale: 1}}
		repeat(label, load("depth"), func() {
			columns := [2]reg.VecVirtual{build.YMM(), build.YMM()}
			for half, y := range columns {
				move(half, at(right, half*vectorBytes), y)
			}
			for r := range sums {
				x := build.YMM()
				build.VBROADCASTSD(entries[r], x)
				for half, y := range columns {
					add(sums[r][half], x, y)
				}
			}
			build.ADDQ(depthStep, left)
			build.ADDQ(bStride, right)
		})
		eachSum(func(half int, sum reg.VecVirtual, place operand.Mem) { move(half, sum, place) })
	}

	while("whole", cols, tileWidth, func() {
		block("whole_depth", func(_ int, from, to operand.Op) { build.VMOVUPD(from, to) })
		advance(c, 2*vectorBytes)
		advance(b, 2*vectorBytes)
	})
	build.TESTQ(cols, cols)
	build.JE(operand.LabelRef("done"))
	masks := loadLanes(load("mask"), 0)
	block("edge_depth", func(half int, from, to operand.Op) { build.VMASKMOVPD(from, masks[half], to) })
	build.Label("done")
	leave()
}
