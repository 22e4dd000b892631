package main

import (
	"encoding/binary"
	"slices"
)

// splitMemory takes the data out of a module, as the image of the memory that it
// would fill. Go's linker skips runs of zeros with 100,000 segments, whose offsets
// compress worse than the zeros do. The code that is left is shortened.
func splitMemory(module []byte) (code, memory []byte) {
	const header, codeSection, dataSection = 8, 10, 11
	code = slices.Clone(module[:header])
	for rest := cursor(module[header:]); len(rest) > 0; {
		id := rest.take(1)[0]
		body := rest.take(rest.number())
		if id == codeSection {
			body = shorten(body)
		}
		if id == dataSection {
			memory = image(body)
		} else {
			code = append(binary.AppendUvarint(append(code, id), uint64(len(body))), body...)
		}
	}
	return code, memory
}

// image takes segments that each read "memory 0, i32.const OFFSET, end, LENGTH, bytes".
func image(section cursor) []byte {
	var memory []byte
	for range section.number() {
		section.take(2)
		offset := section.number()
		section.take(1)
		data := section.take(section.number())
		memory = append(memory, make([]byte, max(0, offset+len(data)-len(memory)))...)
		copy(memory[offset:], data)
	}
	return memory
}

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
