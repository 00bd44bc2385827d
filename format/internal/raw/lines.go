package raw

import (
	"bytes"
	"context"
	"fmt"
)

// maxWords is the most words that are kept of a line, so that one cannot fill the memory.
const maxWords = 1 << 20

// Lines splits text into lines, and those into words.
type Lines struct {
	Rest    []byte // the text after the current line
	Comment byte   // starts a comment that runs to the end of its line, unless it is 0
	Line    int    // the number of the current line, from 1
	Words   [][]byte
	ctx     context.Context
	end     byte
}

// NewLines returns lines that end early once ctx is done. If the first ends in a
// carriage return alone, so do all.
func NewLines(ctx context.Context, text []byte, comment byte) *Lines {
	l := &Lines{Rest: text, Comment: comment, ctx: ctx, end: '\n'}
	if i := bytes.IndexAny(text, "\r\n"); i >= 0 && !bytes.HasPrefix(bytes.TrimLeft(text[i:], "\r"), []byte{'\n'}) {
		l.end = '\r'
	}
	return l
}

// Next moves to the next line that has a word.
func (l *Lines) Next() bool {
	l.Words = l.Words[:0]
	for len(l.Rest) > 0 && len(l.Words) == 0 {
		if l.Line++; l.Line%4096 == 0 && l.ctx.Err() != nil {
			return false
		}
		var line []byte
		line, l.Rest, _ = bytes.Cut(l.Rest, []byte{l.end})
		if l.Comment != 0 {
			line, _, _ = bytes.Cut(line, []byte{l.Comment})
		}
		for start, i := 0, 0; i <= len(line); i++ {
			if i == len(line) || line[i] <= ' ' {
				if i > start && len(l.Words) < maxWords {
					l.Words = append(l.Words, line[start:i])
				}
				start = i + 1
			}
		}
	}
	return len(l.Words) > 0
}

// Word returns a word of the current line, or "" if there are too few.
func (l *Lines) Word(i int) string {
	if i < len(l.Words) {
		return string(l.Words[i])
	}
	return ""
}

// Errorf returns an error about the current line, or that of the context.
func (l *Lines) Errorf(format string, args ...any) error {
	if err := l.ctx.Err(); err != nil {
		return err
	}
	return Malformed("line %d: %s", l.Line, fmt.Sprintf(format, args...))
}

// Need moves to the next line, and is an error if the text ends before it.
func (l *Lines) Need(what string) error {
	if !l.Next() {
		return l.Errorf("the file ends before the last of its %s; copy or export it again", what)
	}
	return nil
}

// Number parses a word of the current line.
func (l *Lines) Number(i int) (float64, error) {
	if i >= len(l.Words) {
		return 0, l.Errorf("it has %d values and needs at least %d", len(l.Words), i+1)
	}
	x, ok := Number(l.Words[i])
	if !ok {
		return 0, l.Errorf("%.40q is not a number", l.Words[i])
	}
	return x, nil
}

// Count parses a word of the current line as a count.
func (l *Lines) Count(i int) (int, error) {
	if i < len(l.Words) {
		if n, ok := Count(l.Words[i]); ok {
			return n, nil
		}
	}
	return 0, l.Errorf("%.40q is not a whole number from 0 to 2³¹", l.Word(i))
}
