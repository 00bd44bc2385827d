// Command gen writes the AVX2 assembly of package kernel. It is a module of its
// own so that avo stays out of users' builds. Run it with go generate.
package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func main() {
	build.ConstraintExpr("amd64,!purego")
	reduce("squaredDistanceAVX2", squaredTerm)
	reduce("dotAVX2", productTerm)
	addScaled()
	sift("siftEuclideanAVX2", euclidean)
	sift("siftManhattanAVX2", manhattan)
	siftPacked("packedEuclideanAVX2", false)
	siftPacked("packedManhattanAVX2", true)
	reach("reachEuclideanAVX2", euclidean)
	reach("reachManhattanAVX2", manhattan)
	keep()
	rank()
	unreturned()
	octets()
	tiles()
	pairs()
	build.Generate()
}

// vectorBytes is the size of a YMM register.
const vectorBytes = 32

func function(name, signature string) {
	build.TEXT(name, build.NOSPLIT, signature)
	build.Pragma("noescape")
}

func leave() {
	build.VZEROUPPER()
	build.RET()
}

func load(parameter string) reg.Register { return build.Load(build.Param(parameter), build.GP64()) }

func at(base reg.Register, offset int) operand.Mem { return operand.Mem{Base: base, Disp: offset} }

func advance(pointer reg.Register, bytes int) { build.ADDQ(operand.U32(bytes), pointer) }

func zero() reg.VecVirtual {
	v := build.YMM()
	build.VXORPS(v, v, v)
	return v
}

// splat fills a vector with the 32 bits in a register or in memory.
func splat(source operand.Op) reg.VecVirtual {
	v := build.YMM()
	if operand.IsRegister(source) {
		build.VMOVD(source, v.AsX())
		source = v.AsX()
	}
	build.VPBROADCASTD(source, v)
	return v
}

// while repeats body, taking step from count each time, while count has that much left.
func while(name string, count reg.Register, step int, body func()) {
	build.CMPQ(count, operand.U8(step))
	build.JL(operand.LabelRef(name + "_done"))
	build.Label(name)
	body()
	build.SUBQ(operand.U8(step), count)
	build.CMPQ(count, operand.U8(step))
	build.JGE(operand.LabelRef(name))
	build.Label(name + "_done")
}

// repeat runs body the given number of times, which is at least 1.
func repeat(name string, times operand.Op, body func()) {
	left := build.GP64()
	build.MOVQ(times, left)
	build.Label(name)
	body()
	build.DECQ(left)
	build.JNE(operand.LabelRef(name))
}
