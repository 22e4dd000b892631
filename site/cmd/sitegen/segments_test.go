package main

import "testing"

func TestTheImageHoldsWhatTheSegmentsWouldFillMemoryWith(t *testing.T) {
	const header, custom = "\x00asm\x01\x00\x00\x00", "\x00\x02\x01x"
	split := header + "\x0b\x0e\x02" + "\x00\x41\x05\x0b\x01c" + "\x00\x41\x01\x0b\x02ab" + custom
	if code, memory := splitMemory([]byte(split)); string(code) != header+custom || string(memory) != "\x00ab\x00\x00c" {
		t.Errorf("the code is %q, and the memory %q", code, memory)
	}
}
