package main

import (
	"bytes"
	"encoding/binary"
)

// functionTables starts the tables in which Go describes each function to its runtime.
// The number in it names their layout, which is that of runtime.pcHeader and runtime._func.
const functionTables = "\xf1\xff\xff\xff\x00\x00\x01\x08"

// dropLines clears from a memory image what only a stack trace reads: each call's file,
// line and arguments. A panic still gives its message and names every function, and the
// same run on the command line gives the lines. Tables of another layout stay whole.
func dropLines(memory []byte) {
	if bytes.Count(memory, []byte(functionTables)) != 1 {
		return
	}
	tables := memory[bytes.Index(memory, []byte(functionTables)):]
	header := func(field int) int { return int(binary.LittleEndian.Uint64(tables[8*field:])) }
	count, files, values, functions := header(1), header(5), header(7), header(8)

	old := tables[values:functions]
	kept, moved := []byte{0}, map[uint32]uint32{0: 0} // 0 stands for no table
	for i := range count {
		function := words(tables[functions:])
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
	clear(tables[files:functions])
	copy(old, kept)
}

// words are bytes that are read four at a time.
type words []byte

func (w words) get(i int) uint32        { return binary.LittleEndian.Uint32(w[4*i:]) }
func (w words) set(i int, value uint32) { binary.LittleEndian.PutUint32(w[4*i:], value) }

// dropLines clears one function's fields. It returns those that still point to a table of values.
func (w words) dropLines() (tables []int) {
	const stackSizes, files, lines, tableCount, unit, firstLine, dataCount, firstTable = 4, 5, 6, 7, 8, 9, 10, 11
	const unsafePoints, liveArguments = 0, 3   // among its tables; wasm is never interrupted at a point
	const argumentShapes, argumentSlots = 5, 6 // among its data
	for _, field := range []int{files, lines, unit, firstLine} {
		w.set(field, 0)
	}
	tables = []int{stackSizes}
	for i := range int(w.get(tableCount)) {
		if i == unsafePoints || i == liveArguments {
			w.set(firstTable+i, 0)
		} else {
			tables = append(tables, firstTable+i)
		}
	}
	for i := range int(w.get(dataCount) >> 24) {
		if i == argumentShapes || i == argumentSlots {
			w.set(firstTable+int(w.get(tableCount))+i, ^uint32(0))
		}
	}
	return tables
}

// valueTable cuts off one table: pairs of a change and a distance, up to a change of 0 that is not the first.
func valueTable(from []byte) []byte {
	rest := cursor(from)
	for first := true; rest.number() != 0 || first; first = false {
		rest.number()
	}
	return from[:len(from)-len(rest)]
}
