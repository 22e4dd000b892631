package main

import (
	"bytes"
	"encoding/binary"
	"slices"
)

// functionTables starts the tables in which Go describes each function to its runtime.
// The number in it names their layout, which is that of runtime.pcHeader and runtime._func.
const functionTables = "\xf1\xff\xff\xff\x00\x00\x01\x08"

// trimTables clears from a memory image what a running page does not read. Tables of another layout stay whole.
func trimTables(memory []byte) {
	if bytes.Count(memory, []byte(functionTables)) == 1 {
		t := tables(memory[bytes.Index(memory, []byte(functionTables)):])
		t.dropLines()
		t.thinIndex()
	}
}

// tables are the image from [functionTables] on.
type tables []byte

func (t tables) header(field int) int { return int(binary.LittleEndian.Uint64(t[8*field:])) }

func (t tables) count() int { return t.header(1) }

// thinIndex clears most of the index from an address to its function, which is two fifths of the image. It
// has sixteen like entries for each function, and the runtime reads the first. An entry is only where a
// search starts, so one that was cleared would still lead to the right function.
func (t tables) thinIndex() {
	const copies, size = 16, 20
	var index []byte
	for function := range t.count() - 1 { // the last has fewer
		entry := make(words, size)
		entry.set(0, uint32(function))
		index = append(index, bytes.Repeat(entry, copies)...)
	}
	if at := bytes.Index(t, index); at >= 0 {
		for entries := range slices.Chunk(t[at:at+len(index)], copies*size) {
			clear(entries[size:])
		}
	}
}

// dropLines clears what only a stack trace reads: each call's file, line and arguments. A panic
// still gives its message and names every function, and the same run in the CLI gives the lines.
func (t tables) dropLines() {
	files, values, functions := t.header(5), t.header(7), t.header(8)
	old := t[values:functions]
	kept, moved := []byte{0}, map[uint32]uint32{0: 0} // 0 stands for no table
	for i := range t.count() {
		function := words(t[functions:])
		function = function[function.get(2*i+1):]
		for _, field := range function.dropLines() {
			from := function.get(field)
			if _, done := moved[from]; !done {
				moved[from] = uint32(len(kept))
				kept = append(kept, valueTable(old[from:])...)
			}
			function.set(field, moved[from])
		}
	}
	clear(t[files:functions])
	copy(old, kept)
}

// words are bytes that are read four at a time.
type words []byte

func (w words) get(i int) uint32        { return binary.LittleEndian.Uint32(w[4*i:]) }
func (w words) set(i int, value uint32) { binary.LittleEndian.PutUint32(w[4*i:], value) }

// dropLines clears one function's fields. It returns those that still point to a table of values.
func (w words) dropLines() (fields []int) {
	const stackSizes, files, lines, tableCount, unit, firstLine, dataCount, firstTable = 4, 5, 6, 7, 8, 9, 10, 11
	const unsafePoints, liveArguments = 0, 3   // among its tables; wasm is never interrupted at a point
	const argumentShapes, argumentSlots = 5, 6 // among its data
	for _, field := range []int{files, lines, unit, firstLine} {
		w.set(field, 0)
	}
	fields = []int{stackSizes}
	for i := range int(w.get(tableCount)) {
		if i == unsafePoints || i == liveArguments {
			w.set(firstTable+i, 0)
		} else {
			fields = append(fields, firstTable+i)
		}
	}
	for i := range int(w.get(dataCount) >> 24) {
		if i == argumentShapes || i == argumentSlots {
			w.set(firstTable+int(w.get(tableCount))+i, ^uint32(0))
		}
	}
	return fields
}

// valueTable cuts off one table: pairs of a change and a distance, up to a change of 0 that is not the first.
func valueTable(from []byte) []byte {
	rest := cursor(from)
	for first := true; rest.number() != 0 || first; first = false {
		rest.number()
	}
	return from[:len(from)-len(rest)]
}
