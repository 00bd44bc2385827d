package raw

import (
	"errors"
	"math"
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

// ShortNumber parses a number of at most 15 digits and no exponent, with the
// given decimal mark. Its digits and their scale are both exact as floats, so
// one division rounds it correctly.
func ShortNumber(text []byte, mark byte) (float64, bool) {
	sign := 1.0
	if len(text) > 0 && text[0] == '-' {
		sign, text = -1, text[1:]
	}
	if len(text) == 0 || len(text) > 15 {
		return 0, false
	}
	digits, decimals := int64(0), -1
	for i, c := range text {
		switch {
		case c-'0' <= 9:
			digits = 10*digits + int64(c-'0')
		case c == mark && decimals < 0 && len(text) > 1:
			decimals = len(text) - 1 - i
		default:
			return 0, false
		}
	}
	return sign * float64(digits) / math.Pow10(max(decimals, 0)), true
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

// AppendNumber appends the shortest text that parses back to x, with an
// exponent only where x is very large or small.
func AppendNumber(dst []byte, x float64) []byte {
	if math.IsInf(x, 1) {
		return append(dst, "Inf"...) // A spreadsheet takes "+Inf" for a formula.
	}
	if size := math.Abs(x); size != 0 && (size < 1e-6 || size >= 1e21) {
		return strconv.AppendFloat(dst, x, 'e', -1, 64)
	}
	return strconv.AppendFloat(dst, x, 'f', -1, 64)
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

// String returns text as valid UTF-8.
func String(text []byte) string { return strings.ToValidUTF8(string(text), "\uFFFD") }
