// Command student writes the AVX2 assembly of package student. It is here to
// share the module that keeps avo out of users' builds.
package main

import (
	"fmt"
	"math"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const vectorBytes = 32

func main() {
	build.ConstraintExpr("amd64,!purego")
	one := build.ConstData("one", operand.U32(math.Float32bits(1)))
	repel(one, 2, 4)
	repel(one, 3, 4)
	repel(one, 7, 8)
	attract(one)
	build.Generate()
}

// loop declares a function whose arguments are pointers and a count.
func loop(name, pointers string) {
	build.TEXT(name, build.NOSPLIT, "func("+pointers+", count int)")
	build.Pragma("noescape")
}

func pointer(name string) operand.Mem {
	return operand.Mem{Base: build.Load(build.Param(name), build.GP64())}
}

func splat(value operand.Mem) reg.VecVirtual {
	v := build.YMM()
	build.VBROADCASTSS(value, v)
	return v
}

// accumulate runs body count times, moving input on by step bytes, and stores the
// n vectors that it adds to.
func accumulate(n int, input operand.Mem, step int, body func(sums []reg.VecVirtual)) {
	sums := make([]reg.VecVirtual, n)
	for i := range sums {
		sums[i] = build.YMM()
		build.VXORPS(sums[i], sums[i], sums[i])
	}
	count := build.Load(build.Param("count"), build.GP64())
	build.Label("next")
	body(sums)
	build.ADDQ(operand.U8(step), input.Base)
	build.DECQ(count)
	build.JNE(operand.LabelRef("next"))
	dst := pointer("sums")
	for i, sum := range sums {
		build.VMOVUPS(sum, dst.Offset(i*vectorBytes))
	}
	build.VZEROUPPER()
	build.RET()
}

// repel has a target in each lane, and takes the sources one by one. Its sums are
// the forces, negated, and then the similarity.
func repel(one operand.Mem, dim, width int) {
	loop(fmt.Sprintf("repel%dAVX2", dim), "sums, targets *[8][8]float32, sources *float32")
	targets, source, ones := pointer("targets"), pointer("sources"), splat(one)
	offset := func(axis int) reg.VecVirtual {
		v := splat(source.Offset(4 * axis))
		build.VSUBPS(targets.Offset(axis*vectorBytes), v, v)
		return v
	}
	accumulate(dim+1, source, 4*width, func(sums []reg.VecVirtual) {
		w, offsets := splat(one), make([]reg.VecVirtual, dim)
		for axis := range offsets {
			offsets[axis] = offset(axis)
			build.VFMADD231PS(offsets[axis], offsets[axis], w)
		}
		build.VDIVPS(w, ones, w)
		push := splat(source.Offset(4 * (width - 1)))
		build.VMULPS(w, push, push)
		build.VADDPS(push, sums[dim], sums[dim])
		build.VMULPS(w, push, push)
		for axis, v := range offsets {
			if dim > 3 { // the registers cannot hold them all
				v = offset(axis)
			}
			build.VFMADD231PS(v, push, sums[axis])
		}
	})
}

// attract takes eight pulls at a time, on narrow places. Its sums are the forces,
// negated.
func attract(one operand.Mem) {
	const evens, odds, lows, highs = operand.U8(0x88), operand.U8(0xdd), operand.U8(0x44), operand.U8(0xee)
	loop("attractAVX2", "sums *[8][8]float32, own, places *float32, pulls *int32")
	places, pulls, target := pointer("places"), pointer("pulls"), pointer("own")
	own := [3]reg.VecVirtual{splat(target), splat(target.Offset(4)), splat(target.Offset(8))}
	place := func(pull int) operand.Mem {
		row := build.GP64()
		build.MOVL(pulls.Offset(8*pull), row.As32())
		build.SHLQ(operand.U8(4), row)
		return places.Idx(row, 1)
	}
	shuffle := func(how operand.U8, a reg.VecVirtual, b operand.Op) reg.VecVirtual {
		v := build.YMM()
		build.VSHUFPS(how, b, a, v)
		return v
	}
	accumulate(3, pulls, 2*vectorBytes, func(sums []reg.VecVirtual) {
		build.PREFETCHT0(pulls.Offset(2048))
		// The lanes are in the order that one shuffle leaves the chances in.
		var pairs [4]reg.VecVirtual
		for i, pull := range []int{0, 1, 4, 5} {
			pairs[i] = build.YMM()
			build.VMOVUPS(place(pull), pairs[i].AsX())
			build.VINSERTF128(operand.U8(1), place(pull+2), pairs[i], pairs[i])
		}
		firstXY, lastXY := shuffle(lows, pairs[0], pairs[1]), shuffle(lows, pairs[2], pairs[3])
		z := shuffle(evens, shuffle(highs, pairs[0], pairs[1]), shuffle(highs, pairs[2], pairs[3]))
		offsets, w := [3]reg.VecVirtual{shuffle(evens, firstXY, lastXY), shuffle(odds, firstXY, lastXY), z}, splat(one)
		for axis, v := range offsets {
			build.VSUBPS(own[axis], v, v)
			build.VFMADD231PS(v, v, w)
		}
		first := build.YMM()
		build.VMOVUPS(pulls, first)
		build.VDIVPS(w, shuffle(odds, first, pulls.Offset(vectorBytes)), w)
		for axis, v := range offsets {
			build.VFMADD231PS(v, w, sums[axis])
		}
	})
}
