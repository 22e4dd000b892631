package main

import (
	"bytes"
	"encoding/binary"
	"slices"
)

// shorten rewrites a module's code section. Go's compiler writes WebAssembly in long
// set phrases, and the browser must unpack, check and compile every byte of them.
// Each rule here changes only a phrase that it matches whole, and keeps its meaning.
func (m module) shorten() {
	bodies := *m.body(codeSection)
	count := bodies.number()
	out := binary.AppendUvarint(nil, uint64(count))
	for range count {
		out = append(out, sized(shortenFunction(bodies.take(bodies.number())))...)
	}
	*m.body(codeSection) = out
}

func shortenFunction(body []byte) []byte {
	rest := cursor(body)
	for range rest.number() { // the locals, as counts and types
		rest.number()
		rest.take(1)
	}
	out := slices.Clone(body[:len(body)-len(rest)])
	code := make([]instruction, 0, len(rest)/2)
	for len(rest) > 0 {
		code = append(code, rest.instruction())
	}
	for _, in := range dropDetours(foldOffsets(jumpDirectly(code))) {
		out = append(out, in...)
	}
	return out
}

// A Go function's first local is the place to go on from, and its second the stack pointer.
var (
	getPlace = instruction{opLocalGet, 0}
	setPlace = instruction{opLocalSet, 0}
	getStack = instruction{opLocalGet, 1}
)

// jumpDirectly spares a forward jump its way through the table. So that a goroutine
// can go on from any place, Go lays a function out in parts:
//
//	block loop block block block
//	  get place; branch by table
//	end PART 0  end PART 1  end PART 2
//	end unreachable end return 1
//
// Every jump sets the place and goes round the loop, though a later part can be reached
// by leaving blocks. A call leaves the outermost block if its goroutine must wait.
// Returning there and then reads the same at every depth, and so packs better.
func jumpDirectly(code []instruction) []instruction {
	table := slices.IndexFunc(code, func(in instruction) bool { return in.op() == opBranchTable })
	if table < 1 || !bytes.Equal(code[table-1], getPlace) {
		return code
	}
	blocks := slices.DeleteFunc(slices.Clone(code[:table]), func(in instruction) bool { return !in.opens() })
	loop := slices.IndexFunc(blocks, func(in instruction) bool { return in.op() == opLoop })
	waits := bytes.Equal(slices.Concat(code[len(code)-4:]...), []byte{opUnreachable, opEnd, opConst32, 1, opEnd})
	partAt := code[table].arguments()[1:]

	out := append(make([]instruction, 0, len(code)*9/8), code[:table]...)
	depth, partsBegun := len(blocks), 0
	for i := table; i < len(code); i++ {
		in := code[i]
		switch {
		case in.opens():
			depth++
		case in.op() == opEnd:
			depth--
			partsBegun = max(partsBegun, len(blocks)-depth)
		case waits && in.op() == opBranchIf && in.arguments()[0] == depth-1:
			out = append(out, instruction{opIf, noResult}, instruction{opConst32, 1}, instruction{opReturn})
			in = instruction{opEnd}
		case startsWith(code[i:], opConst32, opLocalSet, opBranch) && bytes.Equal(code[i+1], setPlace):
			part := partAt[min(in.arguments()[0], len(partAt)-1)]
			if code[i+2].arguments()[0] == depth-1-loop && part >= partsBegun {
				in = instructionOf(opBranch, depth-len(blocks)+part)
				i += 2
			}
		}
		out = append(out, in)
	}
	return out
}

// foldOffsets has a load or a store add the offset of a place on the stack itself.
// Go widens the stack pointer to 64 bits, adds the offset, and narrows the sum again.
func foldOffsets(code []instruction) []instruction {
	out := code[:0] // it only gets shorter
	for i := 0; i < len(code); i++ {
		out = append(out, code[i])
		if !bytes.Equal(code[i], getStack) || !startsWith(code[i+1:], opWiden, opConst64, opAdd64, opNarrow) || code[i+2].negative() {
			continue
		}
		offset, rest := code[i+2].arguments()[0], code[i+5:]
		if at, found := access(rest); found {
			alignment, own := rest[at].arguments()[0], rest[at].arguments()[1]
			rest[at] = instructionOf(rest[at].op(), alignment, own+offset)
			i += 4
		}
	}
	return out
}

// access finds the load or store that takes the value on top as its address.
func access(code []instruction) (at int, found bool) {
	above := 0 // the values that lie on the address
	for i, in := range code {
		switch op := in.op(); {
		case in.loads() && above == 0, in.stores() && above == 1:
			return i, true
		case op == opLocalGet, op == opConst64, op == opFloat64:
			above++
		case op == opAdd64 && above > 1:
			above--
		case above > 0 && (in.loads() || op == opWiden || op == opNarrow): // one value for another
		default:
			return 0, false
		}
	}
	return 0, false
}

// dropDetours takes out steps that undo each other.
func dropDetours(code []instruction) []instruction {
	out := code[:0]
	for _, in := range code {
		out = append(out, in)
		n := len(out)
		switch {
		case endsWith(out, opWiden, opNarrow):
			out = out[:n-2]
		case endsWith(out, opWiden, opIsZero64):
			out = append(out[:n-2], instruction{opIsZero32})
		case endsWith(out, opIsZero32, opIsZero32, opIf):
			out = append(out[:n-3], in)
		case endsWith(out, opIf, opBranch, opEnd) && out[n-2].arguments()[0] > 0:
			out = append(out[:n-3], instructionOf(opBranchIf, out[n-2].arguments()[0]-1))
		}
	}
	return out
}
