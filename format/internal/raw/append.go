package raw

import (
	"encoding/binary"
	"math"
	"math/bits"
	"strconv"
)

// AppendNumber appends the shortest text that parses back to x, with an
// exponent only where x is very large or small.
func AppendNumber(dst []byte, x float64) []byte {
	switch size := math.Abs(x); {
	case size >= 0x1p-9 && size < 1e8:
		return appendModerate(dst, x)
	case math.IsInf(x, 1):
		return append(dst, "Inf"...) // A spreadsheet takes "+Inf" for a formula.
	case size != 0 && (size < 1e-6 || size >= 1e21):
		return strconv.AppendFloat(dst, x, 'e', -1, 64)
	}
	return strconv.AppendFloat(dst, x, 'f', -1, 64)
}

// appendModerate gives what strconv does, several times faster, for the sizes
// at which 128 bits hold every step exactly.
//
// Floats near x are 2^-shift apart. Of the decimals that are just further apart
// than that, at most one parses to x, and it is then the shortest once its last
// zeros are cut. If none does, the nearest with one more digit is.
func appendModerate(dst []byte, x float64) []byte {
	word := math.Float64bits(x)
	mantissa, shift := word&(1<<52-1)|1<<52, uint(1075-word>>52&0x7ff)
	whole, fraction := mantissa>>shift, mantissa&(1<<shift-1)
	decimals := int(shift * 30103 / 100000) // log10(2)
	digits, miss := nearestDecimal(fraction, shift, decimals)
	if 2*miss >= powers[decimals] {
		decimals++
		digits, _ = nearestDecimal(fraction, shift, decimals)
	}
	if x < 0 {
		dst = append(dst, '-')
	}
	dst = strconv.AppendUint(dst, whole, 10)
	if digits == 0 {
		return dst
	}
	var text [24]byte
	binary.LittleEndian.PutUint64(text[0:], eightDigits(digits/1e16))
	binary.LittleEndian.PutUint64(text[8:], eightDigits(digits/1e8%1e8))
	binary.LittleEndian.PutUint64(text[16:], eightDigits(digits%1e8))
	start, end := len(text)-decimals-1, len(text)
	for text[end-1] == '0' {
		end--
	}
	text[start] = '.'
	return append(dst, text[start:end]...)
}

// nearestDecimal rounds fraction/2^shift to so many decimals, ties to even. It
// misses by miss/10^decimals of the gap between floats.
func nearestDecimal(fraction uint64, shift uint, decimals int) (digits, miss uint64) {
	high, low := bits.Mul64(fraction, powers[decimals])
	digits, miss = high<<(64-shift)|low>>shift, low&(1<<shift-1)
	up := (miss + digits&1 + 1<<(shift-1) - 1) >> shift
	return digits + up, min(miss, 1<<shift-miss)
}

// eightDigits returns the text of n, the first digit in the lowest byte. Each
// step halves the groups of digits, in all groups at once.
func eightDigits(n uint64) uint64 {
	fours := n/1e4 | n%1e4<<32
	hundreds := fours * 10486 >> 20 & 0x0000007f0000007f
	twos := hundreds | (fours-100*hundreds)<<16
	tens := twos * 103 >> 10 & 0x000f000f000f000f
	return tens | (twos-10*tens)<<8 | 0x3030303030303030
}

// AppendNumbers appends the numbers with a separator between them.
func AppendNumbers(dst []byte, separator byte, xs ...float64) []byte {
	for i, x := range xs {
		if i > 0 {
			dst = append(dst, separator)
		}
		dst = AppendNumber(dst, x)
	}
	return dst
}

// AppendStrings appends the texts in turn.
func AppendStrings(dst []byte, texts ...string) []byte {
	for _, text := range texts {
		dst = append(dst, text...)
	}
	return dst
}
