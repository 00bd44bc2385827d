package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

func rank() {
	function("rankAVX2", "func(ranks, keys *int32, n int)")
	ranks, keys, n, block := load("ranks"), load("keys"), load("n"), build.GP64()
	build.MOVQ(keys, block)
	left := build.GP64()
	build.LEAQ(at(n, 15), left)
	while("block", left, 16, func() {
		own, below, key := loadLanes(block, 0), lanes{zero(), zero()}, build.GP64()
		build.MOVQ(keys, key)
		repeat("key", n, func() {
			other := splat(at(key, 0))
			for h := range own {
				less := build.YMM()
				build.VPCMPGTD(other, own[h], less)
				build.VPSUBD(less, below[h], below[h])
			}
			advance(key, 4)
		})
		below.store(ranks, 0)
		advance(ranks, lanesBytes)
		advance(block, lanesBytes)
	})
	leave()
}

func unreturned() {
	function("unreturnedAVX2", "func(dst, lists, own *int32, k int, i int32, tailMask uint32) int")
	dst, lists, own, k, found := load("dst"), load("lists"), load("own"), load("k"), build.GP64()
	sought, tailMask := splat(build.Load(build.Param("i"), build.GP32())), build.Load(build.Param("tailMask"), build.GP32())
	build.XORQ(found, found)
	repeat("member", k, func() {
		member, list, left := build.GP64(), build.GP64(), build.GP64()
		build.MOVLQSX(at(own, 0), member)
		build.MOVL(member.As32(), operand.Mem{Base: dst, Index: found, Scale: 4})
		build.IMULQ(k, member)
		build.LEAQ(operand.Mem{Base: lists, Index: member, Scale: 4}, list)
		build.LEAQ(at(k, -1), left)
		matches, equal := zero(), build.YMM()
		while("whole", left, 8, func() {
			build.VPCMPEQD(at(list, 0), sought, equal)
			build.VPOR(equal, matches, matches)
			advance(list, vectorBytes)
		})
		bits, tail := build.GP32(), build.GP32()
		build.VPCMPEQD(at(list, 0), sought, equal)
		build.VMOVMSKPS(matches, bits)
		build.VMOVMSKPS(equal, tail)
		build.ANDL(tailMask, tail)
		build.ORL(tail, bits)
		build.Comment("The carry is set if nothing matched.")
		build.CMPL(bits, operand.U8(1))
		build.ADCQ(operand.U8(0), found)
		advance(own, 4)
	})
	build.Store(found, build.ReturnIndex(0))
	leave()
}
