package main

import (
	"bytes"
	"encoding/binary"
	"slices"
)

// The sections of a module that the build changes.
const (
	codeSection = 10
	dataSection = 11
)

const moduleHeader = "\x00asm\x01\x00\x00\x00"

// A module is its sections, in order.
type module []section

type section struct {
	id   byte
	body cursor
}

func readModule(data string) (m module) {
	for rest := cursor(data[len(moduleHeader):]); len(rest) > 0; {
		id := rest.take(1)[0]
		m = append(m, section{id, rest.take(rest.number())})
	}
	return m
}

// body finds a section that every module of Go's has.
func (m module) body(id byte) *cursor {
	return &m[slices.IndexFunc(m, func(s section) bool { return s.id == id })].body
}

// code writes the module without its data.
func (m module) code() []byte {
	out := []byte(moduleHeader)
	for _, s := range m {
		if s.id != dataSection {
			out = append(append(out, s.id), sized(s.body)...)
		}
	}
	return out
}

// image gives the memory that the data would fill. Each of its
// segments reads "memory 0, i32.const OFFSET, end, LENGTH, bytes".
func (m module) image() (memory []byte) {
	segments := *m.body(dataSection)
	for range segments.number() {
		segments.take(2)
		offset := segments.number()
		segments.take(1)
		data := segments.take(segments.number())
		memory = append(memory, make([]byte, max(0, offset+len(data)-len(memory)))...)
		copy(memory[offset:], data)
	}
	return memory
}

// withoutGaps leaves an image's long runs of zeros out. Each piece is the length of a gap and of the
// data after it, in four bytes each, and that data. Short runs stay, as they pack better than lengths do.
func withoutGaps(memory []byte) (pieces []byte) {
	long := make([]byte, 256)
	for len(memory) > 0 {
		rest := bytes.TrimLeft(memory, "\x00")
		data, _, _ := bytes.Cut(rest, long)
		pieces = binary.LittleEndian.AppendUint32(pieces, uint32(len(memory)-len(rest)))
		pieces = binary.LittleEndian.AppendUint32(pieces, uint32(len(data)))
		pieces, memory = append(pieces, data...), rest[len(data):]
	}
	return pieces
}

// sized puts its length before some data.
func sized(data []byte) []byte { return append(binary.AppendUvarint(nil, uint64(len(data))), data...) }

// A cursor is the unread part of a module.
type cursor []byte

func (c *cursor) take(n int) []byte {
	taken := (*c)[:n]
	*c = (*c)[n:]
	return taken
}

func (c *cursor) number() int {
	n, size := binary.Uvarint(*c)
	c.take(size)
	return int(n)
}
