package pcd

// An LZF stream is a series of runs. Each is either literal bytes, or a copy of
// what was already written.

// lzfRun decodes the run that src starts with. A literal has distance 0, and is
// the last length bytes of the size that the run takes. A size of 0 means that
// src is cut short.
func lzfRun(src []byte) (length, distance, size int) {
	control := int(src[0])
	if control < 32 {
		length, size = control+1, control+2
	} else if length, size = control>>5+2, 2; control>>5 == 7 {
		size = 3
	}
	switch {
	case size > len(src):
		return 0, 0, 0
	case control < 32:
		return length, 0, size
	case size == 3:
		length += int(src[1])
	}
	return length, control&31<<8 + int(src[size-1]) + 1, size
}

// lzfSize returns the size that src expands to, or -1 if it is damaged.
func lzfSize(src []byte) (total int64) {
	for len(src) > 0 {
		length, distance, size := lzfRun(src)
		if size == 0 || int64(distance) > total {
			return -1
		}
		total, src = total+int64(length), src[size:]
	}
	return total
}

// lzfExpand expands a stream that lzfSize has measured.
func lzfExpand(src []byte, total int64) []byte {
	dst := make([]byte, 0, total)
	for len(src) > 0 {
		length, distance, size := lzfRun(src)
		if distance == 0 {
			dst = append(dst, src[1:size]...)
		}
		// A copy may overlap what it writes.
		for ; distance > 0 && length > 0; length -= distance {
			dst = append(dst, dst[len(dst)-distance:][:min(length, distance)]...)
		}
		src = src[size:]
	}
	return dst
}
