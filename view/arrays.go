package view

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"fmt"
	"image/color"
)

// An array says where in a document's bytes the page finds some numbers.
type array struct {
	Type   string `json:"array"` // such as "float32"
	Offset int    `json:"offset"`
	Length int    `json:"length"`
}

// A store holds arrays end to end, little-endian.
type store struct{ bytes []byte }

func put[T uint8 | int32 | float32](s *store, values []T) array {
	for len(s.bytes)%4 != 0 {
		s.bytes = append(s.bytes, 0)
	}
	a := array{fmt.Sprintf("%T", T(0)), len(s.bytes), len(values)}
	s.bytes, _ = binary.Append(s.bytes, binary.LittleEndian, values) // every T has a fixed size
	return a
}

// putEach stores f(i) for each i below n.
func putEach[T uint8 | int32 | float32](s *store, n int, f func(i int) T) array {
	values := make([]T, n)
	for i := range values {
		values[i] = f(i)
	}
	return put(s, values)
}

// putColors stores n colours, as red, green, blue and alpha bytes.
func putColors(s *store, n int, shade func(i int) color.RGBA) array {
	return putEach(s, n, func(i int) int32 {
		c := shade(i)
		return int32(c.R) | int32(c.G)<<8 | int32(c.B)<<16 | int32(c.A)<<24
	})
}

// putRamp stores 256 even steps of a ramp.
func putRamp(s *store, ramp func(fraction float64) color.RGBA) array {
	return putColors(s, 256, func(i int) color.RGBA { return ramp(float64(i) / 255) })
}

// toByte rounds a fraction to a 255th.
func toByte(fraction float64) uint8 { return uint8(255*min(max(fraction, 0), 1) + 0.5) }

func (s *store) compressed() ([]byte, error) {
	var packed bytes.Buffer
	w, err := zlib.NewWriterLevel(&packed, zlib.BestSpeed)
	if err != nil {
		return nil, err
	}
	if _, err := w.Write(s.bytes); err != nil {
		return nil, err
	}
	err = w.Close()
	return packed.Bytes(), err
}
