package raw

import (
	"encoding/binary"
	"errors"
	"math"
	"math/bits"
	"strconv"
	"strings"
	"unsafe"
)

// Number parses a decimal number, NaN or an infinity, correctly rounded.
func Number(text []byte) (float64, bool) {
	if x, ok := ShortNumber(text, '.'); ok {
		return x, true
	}
	s := unsafe.String(unsafe.SliceData(text), len(text))
	x, err := strconv.ParseFloat(s, 64)
	switch {
	case err == nil || errors.Is(err, strconv.ErrRange):
		return x, strings.IndexByte(s, '_') < 0 && !hexadecimal(s)
	case strings.EqualFold(s, "-nan"): // as C prints it
		return math.NaN(), true
	}
	return 0, false
}

func hexadecimal(s string) bool { return len(s) > 2 && (s[1]|' ' == 'x' || s[2]|' ' == 'x') }

// ShortNumber parses text if all of it is a [LeadingNumber].
func ShortNumber(text []byte, mark byte) (float64, bool) {
	x, size := LeadingNumber(text, mark)
	return x, size > 0 && size == len(text)
}

// powers holds each power of ten that fits 64 bits.
var powers = [...]uint64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19}

// LeadingNumber parses the number that text starts with, correctly rounded, and
// returns its size. It knows only the commonest spelling: perhaps a minus, and
// at most 19 digits around the decimal mark. For any other the size is 0, or
// ends before the exponent.
func LeadingNumber(text []byte, mark byte) (x float64, size int) {
	var sign uint64
	if len(text) > 0 && text[0] == '-' {
		sign = 1
	}
	digits, size := addDigits(0, text, int(sign))
	count, decimals := size-int(sign), 0
	if size < len(text) && text[size] == mark {
		if count == 1 && digits == 0 && size+1 < len(text) && text[size+1]-'0' <= 9 {
			count = 0 // The zero of 0.5 takes no room.
		}
		first := size + 1
		digits, size = addDigits(digits, text, first)
		decimals = size - first
	}
	if count += decimals; count == 0 || count >= len(powers) {
		return 0, 0
	}
	if digits < 1<<53 { // Both are exact as floats, so one division rounds correctly.
		x = float64(int64(digits)) / math.Pow10(decimals)
	} else {
		x = divide(digits, powers[decimals])
	}
	return math.Float64frombits(math.Float64bits(x) | sign<<63), size
}

// addDigits appends to n the digits of text from i on, eight at a time while it can.
func addDigits(n uint64, text []byte, i int) (sum uint64, end int) {
	for ; i+8 <= len(text); i += 8 {
		word := binary.LittleEndian.Uint64(text[i:]) - 0x3030303030303030
		if (word|(word+0x7676767676767676))&0x8080808080808080 != 0 {
			break
		}
		word = (word*10 + word>>8) & 0x00ff00ff00ff00ff
		word = (word*100 + word>>16) & 0x0000ffff0000ffff
		n = n*1e8 + (word*10000+word>>32)&0xffffffff
	}
	for ; i < len(text) && text[i]-'0' <= 9; i++ {
		n = 10*n + uint64(text[i]-'0')
	}
	return n, i
}

// divide returns a/b, correctly rounded, for a and b above 0. The quotient has
// 62 or 63 bits, the last of which also records any remainder.
func divide(a, b uint64) float64 {
	shiftA, shiftB := bits.LeadingZeros64(a), bits.LeadingZeros64(b)
	a, b = a<<shiftA, b<<shiftB
	quotient, remainder := bits.Div64(a>>2, a<<62, b)
	scale := math.Float64frombits(uint64(1023-62-shiftA+shiftB) << 52)
	return float64(int64(quotient|min(remainder, 1))) * scale
}

// Count parses a whole number that an int32 can hold and that is not negative.
func Count(text []byte) (int, bool) {
	n := int64(0)
	for _, c := range text {
		if n = 10*n + int64(c-'0'); c-'0' > 9 || n > math.MaxInt32 {
			return 0, false
		}
	}
	return int(n), len(text) > 0
}

// String returns text as valid UTF-8.
func String(text []byte) string { return strings.ToValidUTF8(string(text), "\uFFFD") }
