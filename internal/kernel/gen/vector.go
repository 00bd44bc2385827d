package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// unroll is how many vectors of four float64 a wide loop takes at once.
const unroll = 4

// A term adds to sum what x, which it may overwrite, and y contribute.
type term func(sum, x reg.Register, y operand.Op)

func squaredTerm(sum, x reg.Register, y operand.Op) {
	build.VSUBPD(y, x, x)
	build.VFMADD231PD(x, x, sum)
}

func productTerm(sum, x reg.Register, y operand.Op) { build.VFMADD231PD(y, x, sum) }

// sweep walks two arrays of n float64 in wide steps and then in single vectors.
// It leaves up to three values.
func sweep(a, b, n reg.Register, body func(vector int)) {
	for i, vectors := range []int{unroll, 1} {
		while([]string{"wide", "narrow"}[i], n, 4*vectors, func() {
			for v := range vectors {
				body(v)
			}
			advance(a, vectors*vectorBytes)
			advance(b, vectors*vectorBytes)
		})
	}
}

func reduce(name string, add term) {
	function(name, "func(a, b *float64, n int) float64")
	a, b, n := load("a"), load("b"), load("n")
	sums := [unroll]reg.VecVirtual{zero(), zero(), zero(), zero()}
	sweep(a, b, n, func(v int) {
		x := build.YMM()
		build.VMOVUPD(at(a, v*vectorBytes), x)
		add(sums[v], x, at(b, v*vectorBytes))
	})
	build.VADDPD(sums[1], sums[0], sums[0])
	build.VADDPD(sums[3], sums[2], sums[2])
	build.VADDPD(sums[2], sums[0], sums[0])
	sum, x, y := sums[0].AsX(), build.XMM(), build.XMM()
	build.VEXTRACTF128(operand.U8(1), sums[0], x)
	build.VADDPD(x, sum, sum)
	while("tail", n, 1, func() {
		build.VMOVSD(at(a, 0), x)
		build.VMOVSD(at(b, 0), y)
		add(sum, x, y)
		advance(a, 8)
		advance(b, 8)
	})
	build.VUNPCKHPD(sum, sum, x)
	build.VADDSD(x, sum, sum)
	build.VZEROUPPER()
	build.Store(sum, build.ReturnIndex(0))
	build.RET()
}

func addScaled() {
	function("addScaledAVX2", "func(dst, x *float64, n int, scale float64)")
	dst, x, n, scale := load("dst"), load("x"), load("n"), build.YMM()
	build.Load(build.Param("scale"), scale.AsX())
	build.VBROADCASTSD(scale.AsX(), scale)
	sweep(dst, x, n, func(v int) {
		sum := build.YMM()
		build.VMOVUPD(at(dst, v*vectorBytes), sum)
		build.VFMADD231PD(at(x, v*vectorBytes), scale, sum)
		build.VMOVUPD(sum, at(dst, v*vectorBytes))
	})
	while("tail", n, 1, func() {
		sum := build.XMM()
		build.VMOVSD(at(dst, 0), sum)
		build.VFMADD231SD(at(x, 0), scale.AsX(), sum)
		build.VMOVSD(sum, at(dst, 0))
		advance(dst, 8)
		advance(x, 8)
	})
	leave()
}
