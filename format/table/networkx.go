package table

import (
	"bytes"
	"strings"
)

// cutDictionary splits a line as NetworkX's write_edgelist gives it, such as
// "a b {'weight': 2.5}", after the delimiter that follows the nodes.
func cutDictionary(line []byte) (nodes, dictionary []byte, ok bool) {
	line = bytes.TrimSpace(line)
	at := bytes.Index(line, []byte("{'"))
	if at < 0 && bytes.HasSuffix(line, []byte("{}")) {
		at = len(line) - 2
	}
	if at < 1 || line[len(line)-1] != '}' || strings.IndexByte(" \t,;|", line[at-1]) < 0 {
		return nil, nil, false
	}
	return line[:at], line[at:], true
}

// hasDictionaries reports whether the first row of text ends in a dictionary.
func hasDictionaries(text []byte) bool {
	for line := range bytes.Lines(text) {
		if len(bytes.TrimSpace(line)) > 0 && commentMark(line) == 0 {
			_, _, ok := cutDictionary(line)
			return ok
		}
	}
	return false
}

// flattenDictionaries replaces each dictionary with the length in it or, as
// NetworkX counts an edge without one, with 1. If none has a length, they are dropped.
func flattenDictionaries(text []byte) (flat []byte) {
	key := lengthKey(text)
	for line := range bytes.Lines(text) {
		nodes, dictionary, ok := cutDictionary(line)
		if !ok {
			flat = append(flat, line...)
			continue
		}
		length := []byte("1")
		if key == nil {
			nodes, length = nodes[:len(nodes)-1], nil
		} else if _, value, found := bytes.Cut(dictionary, key); found {
			// NumPy's numbers are written as in np.float64(2.5).
			value = value[:bytes.IndexAny(value, ",}")]
			length = bytes.Trim(value[bytes.IndexByte(value, '(')+1:], " ')")
		}
		flat = append(append(append(flat, nodes...), length...), '\n')
	}
	return flat
}

// lengthKey returns the first of lengthNames that text has as a key, or nil.
func lengthKey(text []byte) []byte {
	for name := range strings.FieldsSeq(lengthNames) {
		if key := []byte("'" + name + "':"); bytes.Contains(text, key) {
			return key
		}
	}
	return nil
}
