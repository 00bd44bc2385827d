package raw

import (
	"os"
	"unsafe"

	"golang.org/x/sys/unix"
)

// allocate is make for a slice that is about to be filled. It asks for huge
// pages, as faulting in small ones takes longer than reading the file.
func allocate[T byte | float64](n int) []T {
	const hugePage = 2 << 20
	s := make([]T, n)
	if size := n * int(unsafe.Sizeof(T(0))); size >= 2*hugePage {
		memory := unsafe.Slice((*byte)(unsafe.Pointer(&s[0])), size)
		toPage := -uintptr(unsafe.Pointer(&s[0])) % uintptr(os.Getpagesize())
		_ = unix.Madvise(memory[toPage:], unix.MADV_HUGEPAGE) // It is only advice.
	}
	return s
}
