package main

import (
	"fmt"
	"math"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The loops of this file take whole vectors, and leave the rest to their twins.
func pairs() {
	subtract()
	decay()
	cauchy()
	misfit()
	firstBelow()
}

// each calls body for every vector of n values, with its place in each array.
func each(body func(places []operand.Mem), arrays ...string) {
	offset, places := build.GP64(), make([]operand.Mem, len(arrays))
	build.XORQ(offset, offset)
	for i, name := range arrays {
		places[i] = operand.Mem{Base: load(name), Index: offset, Scale: 1}
	}
	while("vector", load("n"), 4, func() {
		body(places)
		advance(offset, vectorBytes)
	})
}

func loadVector(place operand.Mem) reg.VecVirtual {
	v := build.YMM()
	build.VMOVUPD(place, v)
	return v
}

func splatParameter(name string) reg.VecVirtual {
	v := build.YMM()
	build.Load(build.Param(name), v.AsX())
	build.VBROADCASTSD(v.AsX(), v)
	return v
}

// constant returns read-only memory that holds a vector of value.
func constant(name string, value float64) operand.Mem {
	place := build.GLOBL(name, build.RODATA|build.NOPTR)
	for lane := range 4 {
		build.DATA(8*lane, operand.U64(math.Float64bits(value)))
	}
	return place
}

// leaveWithSums returns the sum of the lanes of each vector.
func leaveWithSums(sums ...reg.VecVirtual) {
	for i, v := range sums {
		half := build.XMM()
		build.VEXTRACTF128(operand.U8(1), v, half)
		build.VADDPD(v.AsX(), half, half)
		build.VHADDPD(half, half, half)
		result, err := build.ReturnIndex(i).Resolve()
		if err != nil {
			panic(err)
		}
		build.VMOVSD(half, result.Addr)
	}
	leave()
}

// greater is a predicate of VCMPPD.
const greater = operand.U8(0x1e)

// subtract is what first reads a large input, so it fetches well ahead.
func subtract() {
	const ahead = 4096
	function("subtractAVX2", "func(dst, a, b *float64, n int)")
	each(func(places []operand.Mem) {
		v := loadVector(places[1])
		build.PREFETCHT1(places[1].Offset(ahead))
		build.VSUBPD(places[2], v, v)
		build.VMOVUPD(v, places[0])
	}, "dst", "a", "b")
	leave()
}

// decay writes exp(v) as 2^k·exp(r), with |r| at most ln(2)/2, where the Taylor
// series of degree 12 is good to rounding.
func decay() {
	const degree, vanishing = 12, 40
	function("decayAVX2", "func(dst, x *float64, n int, rate, origin float64) float64")
	rate, origin, sum := splatParameter("rate"), splatParameter("origin"), zero()
	floor := constant("floor", -vanishing)
	// Adding this rounds to a whole number, and leaves it in the low bits.
	rounder := constant("rounder", 3<<51)
	each(func(places []operand.Mem) {
		v, live, k, whole := build.YMM(), build.YMM(), loadVector(rounder), build.YMM()
		build.VSUBPD(places[1], origin, v)
		build.VMULPD(rate, v, v)
		build.VCMPPD(greater, floor, v, live)
		build.VMAXPD(floor, v, v)
		build.VFMADD231PD(constant("log2e", math.Log2E), v, k)
		build.VSUBPD(rounder, k, whole)
		build.VFNMADD231PD(constant("ln2", math.Ln2), whole, v)
		series := loadVector(constant("taylor_last", 1/math.Gamma(degree+1)))
		for power := degree - 1; power >= 0; power-- {
			build.VFMADD213PD(constant(fmt.Sprint("taylor", power), 1/math.Gamma(float64(power+1))), v, series)
		}
		build.VPSLLQ(operand.U8(52), k, k)
		build.VPADDQ(k, series, series)
		build.VANDPD(live, series, series)
		build.VMOVUPD(series, places[0])
		build.VADDPD(series, sum, sum)
	}, "dst", "x")
	leaveWithSums(sum)
}

func cauchy() {
	function("cauchyAVX2", "func(squared, mass *float64, n int) (first, second float64)")
	one, first, second := loadVector(constant("one", 1)), zero(), zero()
	each(func(places []operand.Mem) {
		w, term := build.YMM(), build.YMM()
		build.VADDPD(places[0], one, w)
		build.VDIVPD(w, one, w)
		build.VMULPD(places[1], w, term)
		build.VADDPD(term, first, first)
		build.VMULPD(w, term, term)
		build.VADDPD(term, second, second)
		build.VMOVUPD(term, places[0])
	}, "squared", "mass")
	leaveWithSums(first, second)
}

func misfit() {
	function("misfitAVX2", "func(squared, wanted, weight *float64, n int) float64")
	nothing, sum := zero(), zero()
	each(func(places []operand.Mem) {
		d, off, pull, apart := build.YMM(), build.YMM(), build.YMM(), build.YMM()
		build.VSQRTPD(places[0], d)
		build.VSUBPD(places[1], d, off)
		build.VMULPD(places[2], off, pull)
		build.VFMADD231PD(off, pull, sum)
		build.VCMPPD(greater, nothing, d, apart)
		build.VDIVPD(d, pull, pull)
		build.VANDPD(apart, pull, pull)
		build.VMOVUPD(pull, places[0])
	}, "squared", "wanted", "weight")
	leaveWithSums(sum)
}

// firstBelow returns the start of the first vector with a value below bound.
func firstBelow() {
	function("firstBelowAVX2", "func(x *float64, n int, bound float64) int")
	bound, passed := splatParameter("bound"), build.GP64()
	build.XORQ(passed, passed)
	each(func(places []operand.Mem) {
		below := build.YMM()
		build.VCMPPD(greater, places[0], bound, below)
		build.VTESTPD(below, below)
		build.JNE(operand.LabelRef("vector_done"))
		advance(passed, 4)
	}, "x")
	build.Store(passed, build.ReturnIndex(0))
	leave()
}
