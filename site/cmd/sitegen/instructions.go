package main

import (
	"encoding/binary"
)

// The WebAssembly operations that the build looks for.
const (
	opUnreachable  = 0x00
	opBlock        = 0x02
	opLoop         = 0x03
	opIf           = 0x04
	opEnd          = 0x0b
	opBranch       = 0x0c
	opBranchIf     = 0x0d
	opBranchTable  = 0x0e
	opReturn       = 0x0f
	opCall         = 0x10
	opCallIndirect = 0x11
	opLocalGet     = 0x20
	opLocalSet     = 0x21
	opFirstLoad    = 0x28
	opLastLoad     = 0x35
	opLastStore    = 0x3e
	opConst32      = 0x41
	opConst64      = 0x42
	opFloat32      = 0x43
	opFloat64      = 0x44
	opIsZero32     = 0x45
	opIsZero64     = 0x50
	opAdd64        = 0x7c
	opNarrow       = 0xa7
	opWiden        = 0xad
	opPrefix       = 0xfc
)

// noResult is the argument of a block that leaves no value.
const noResult = 0x40

// An instruction is an operation's byte, and the bytes of its arguments.
type instruction []byte

func instructionOf(op byte, arguments ...int) instruction {
	in := instruction{op}
	for _, n := range arguments {
		in = binary.AppendUvarint(in, uint64(n))
	}
	return in
}

func (in instruction) op() byte { return in[0] }

func (in instruction) opens() bool  { return opBlock <= in.op() && in.op() <= opIf }
func (in instruction) loads() bool  { return opFirstLoad <= in.op() && in.op() <= opLastLoad }
func (in instruction) stores() bool { return opLastLoad < in.op() && in.op() <= opLastStore }

// negative reads the sign of a constant, which is the highest of its last seven bits.
func (in instruction) negative() bool { return in[len(in)-1]&0x40 != 0 }

// arguments reads them as numbers without a sign.
func (in instruction) arguments() (all []int) {
	for rest := cursor(in[1:]); len(rest) > 0; {
		all = append(all, rest.number())
	}
	return all
}

// instruction takes one of those that Go's compiler writes.
func (c *cursor) instruction() instruction {
	from := *c
	numbers := 0
	switch op := c.take(1)[0]; {
	case op == opBranchTable:
		numbers = c.number() + 1
	case op == opFloat32:
		c.take(4)
	case op == opFloat64:
		c.take(8)
	case op == opPrefix:
		const copyMemory, fillMemory = 10, 11
		numbers = map[int]int{copyMemory: 2, fillMemory: 1}[c.number()]
	case op == opCallIndirect, opFirstLoad <= op && op <= opLastStore:
		numbers = 2
	case opBlock <= op && op <= opIf, op == opBranch, op == opBranchIf, op == opCall, opLocalGet <= op && op <= opConst64:
		numbers = 1
	}
	for range numbers {
		for c.take(1)[0] >= 0x80 { // a number ends at its first byte below 128
		}
	}
	return instruction(from.take(len(from) - len(*c)))
}

func startsWith(code []instruction, ops ...byte) bool {
	for i, op := range ops {
		if i >= len(code) || code[i].op() != op {
			return false
		}
	}
	return true
}

func endsWith(code []instruction, ops ...byte) bool {
	return startsWith(code[max(0, len(code)-len(ops)):], ops...)
}
