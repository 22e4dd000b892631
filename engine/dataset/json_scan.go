package dataset

import (
	"io"
	"slices"
	"strings"

	"groundlab/engine/internal/read"
)

const (
	maxDepth      = 32       // Dataset-JSON needs 3
	maxValueBytes = 16 << 20 // of one cell, or of the list of columns
)

// jsonScanner cuts a stream of JSON into values without decoding them. A study
// repeats its values so often that decoding each distinct one later, with
// encoding/json, is many times quicker than decoding every cell. It keeps its
// first error, after which it is at the end.
type jsonScanner struct {
	*fileReader
	in   io.Reader
	buf  []byte
	at   int
	line int
	eof  bool
	err  error
}

func (s *jsonScanner) fail(err error) {
	if s.err == nil {
		s.err = err
	}
	s.buf, s.at, s.eof = nil, 0, true
}

// unexpected fails on whatever comes next.
func (s *jsonScanner) unexpected() {
	s.peek()
	if s.at == len(s.buf) {
		s.fail(io.ErrUnexpectedEOF)
	}
	found, _, _ := strings.Cut(string(s.buf[s.at:min(len(s.buf), s.at+30)]), "\n")
	s.fail(s.refuse("dataset.json_syntax", "line", s.line+1, "found", strings.TrimSpace(strings.ToValidUTF8(found, ""))))
}

// more reads on, keeping what has not been taken. It is false at the end.
func (s *jsonScanner) more() bool {
	if s.eof {
		return false
	}
	kept := len(s.buf) - s.at
	if kept > maxValueBytes {
		s.fail(s.refuse("dataset.json_value_too_long", "line", s.line+1, "megabytes", maxValueBytes>>20))
		return false
	}
	s.buf, s.at = slices.Grow(append(s.buf[:0], s.buf[s.at:]...), max(kept, int(min(chunk, 16*s.file.Size)))), 0
	for len(s.buf) == kept && !s.eof {
		n, err := s.in.Read(s.buf[kept:cap(s.buf)])
		s.buf, s.eof = s.buf[:kept+n], err != nil
		if err != nil && err != io.EOF {
			s.fail(err)
			return false
		}
	}
	return len(s.buf) > kept
}

// peek returns the next byte that is not white space, or 0 at the end.
func (s *jsonScanner) peek() byte {
	for s.at < len(s.buf) || s.more() {
		switch c := s.buf[s.at]; c {
		case '\n':
			s.line++
		case ' ', '\t', '\r':
		default:
			return c
		}
		s.at++
	}
	return 0
}

func (s *jsonScanner) atEnd() bool { return s.peek() == 0 && s.at == len(s.buf) }

func (s *jsonScanner) accept(c byte) bool {
	if s.peek() != c {
		return false
	}
	s.at++
	return true
}

func (s *jsonScanner) expect(c byte) {
	if !s.accept(c) {
		s.unexpected()
	}
}

// each calls item for every member of the array or object that comes next.
func (s *jsonScanner) each(opening, closing byte, item func()) {
	s.expect(opening)
	if s.accept(closing) {
		return
	}
	item()
	for s.accept(',') {
		item()
	}
	s.expect(closing)
}

// value returns the bytes of the next value, which last until the next call.
func (s *jsonScanner) value() []byte {
	s.peek()
	var nesting read.Nesting
	n := 0
	for more := true; more; more = s.more() {
		b := s.buf[s.at:]
		for {
			n += nesting.Text(b[n:])
			if n == len(b) {
				break
			}
			c := b[n]
			outside := nesting.Depth == 0 && !nesting.InString
			if outside && (c == ',' || c == ']' || c == '}' || c <= ' ') {
				return s.take(n) // the end of a number or a word
			}
			nesting.Step(c)
			n++
			switch {
			case nesting.Depth > maxDepth:
				s.fail(s.refuse("dataset.json_too_deep", "limit", maxDepth))
				return nil
			case !outside && nesting.Depth == 0 && !nesting.InString:
				return s.take(n)
			case c == '\n':
				s.line++
			}
		}
	}
	s.fail(io.ErrUnexpectedEOF)
	return nil
}

func (s *jsonScanner) take(n int) []byte {
	if n == 0 {
		s.unexpected()
		return nil
	}
	s.at += n
	return s.buf[s.at-n : s.at]
}
