package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// octetBytes is the size of an Octet, which is two vectors.
const octetBytes = 2 * vectorBytes

// An octetMeasure returns the squared distances from p to four shapes. It reads
// the shapes' octets by number, and may write those of the output.
type octetMeasure func(p [3]reg.VecVirtual, shape, out func(octet int) operand.Mem) reg.VecVirtual

func octets() {
	constants := build.GLOBL("octetConstants", build.RODATA|build.NOPTR)
	for lane := range 8 {
		build.DATA(8*lane, operand.U64(lane))
	}
	build.DATA(octetBytes, operand.U64(^uint64(7)))
	build.DATA(octetBytes+8, operand.F64(1))
	octetKeys("boxesAVX2", constants, toBoxes)
	octetKeys("segmentsAVX2", constants, toSegments(constants.Offset(octetBytes+8)))
}

func broadcast(source operand.Mem) reg.VecVirtual {
	v := build.YMM()
	build.VBROADCASTSD(source, v)
	return v
}

func octetKeys(name string, constants operand.Mem, measure octetMeasure) {
	function(name, "func(keys *uint64, shapes *float64, p *[3]float64)")
	keys, shapes, point := load("keys"), load("shapes"), load("p")
	p := [3]reg.VecVirtual{broadcast(at(point, 0)), broadcast(at(point, 8)), broadcast(at(point, 16))}
	mask := broadcast(constants.Offset(octetBytes))
	for _, half := range []int{0, vectorBytes} {
		in := func(base reg.Register) func(int) operand.Mem {
			return func(octet int) operand.Mem { return at(base, octet*octetBytes+half) }
		}
		key := measure(p, in(shapes), in(keys))
		build.VANDPD(mask, key, key)
		build.VORPD(constants.Offset(half), key, key)
		build.VMOVUPD(key, at(keys, half))
	}
	leave()
}

func toBoxes(p [3]reg.VecVirtual, shape, _ func(int) operand.Mem) reg.VecVirtual {
	sum := zero()
	for k := range p {
		gap := build.YMM()
		build.VMAXPD(shape(k), p[k], gap)
		build.VMINPD(shape(3+k), gap, gap)
		build.VSUBPD(p[k], gap, gap)
		build.VFMADD231PD(gap, gap, sum)
	}
	return sum
}

func toSegments(one operand.Mem) octetMeasure {
	return func(p [3]reg.VecVirtual, shape, out func(int) operand.Mem) reg.VecVirtual {
		t, offsets := zero(), [3]reg.VecVirtual{build.YMM(), build.YMM(), build.YMM()}
		for k, offset := range offsets {
			build.VSUBPD(shape(k), p[k], offset)
			build.VFMADD231PD(shape(3+k), offset, t)
		}
		sum := zero()
		build.VMULPD(shape(6), t, t)
		build.VMAXPD(sum, t, t)
		build.VMINPD(broadcast(one), t, t)
		for k, offset := range offsets {
			build.VFNMADD231PD(shape(3+k), t, offset)
			build.VFMADD231PD(offset, offset, sum)
		}
		build.VMOVUPD(t, out(1))
		build.VMOVUPD(sum, out(2))
		return sum
	}
}
