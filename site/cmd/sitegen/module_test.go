package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestTheImageHoldsWhatTheSegmentsWouldFillMemoryWith(t *testing.T) {
	const custom = "\x00\x02\x01x"
	m := readModule(moduleHeader + "\x0b\x0e\x02" + "\x00\x41\x05\x0b\x01c" + "\x00\x41\x01\x0b\x02ab" + custom)
	if code, memory := m.code(), m.image(); string(code) != moduleHeader+custom || string(memory) != "\x00ab\x00\x00c" {
		t.Errorf("the code is %q, and the memory %q", code, memory)
	}
}

func TestOnlyLongRunsOfZerosBecomeGaps(t *testing.T) {
	got := withoutGaps([]byte("\x00a\x00\x00b" + strings.Repeat("\x00", 258) + "c"))
	if want := "\x01\x00\x00\x00\x04\x00\x00\x00a\x00\x00b" + "\x02\x01\x00\x00\x01\x00\x00\x00c"; string(got) != want {
		t.Errorf("got %q", got)
	}
}

func TestSpellingUsesOnlyWhatHTMLKeeps(t *testing.T) {
	var data []byte
	for n := range 1 << 16 {
		data = append(data, byte(n>>8), byte(n))
	}
	if spelt := spell(string(data)); strings.ContainsAny(spelt, "\x00\r<&") || len(spelt) > len(data)*116/100 {
		t.Errorf("%d bytes take %d characters, or one that is not kept", len(data), len(spelt))
	}
}

func TestARewrittenProgramIsSmallerRunsTheSameAndNamesItsPanic(t *testing.T) {
	b, folder := &builder{}, t.TempDir()
	at := func(name string) string { return filepath.Join(folder, name) }
	compile := exec.Command("go", "build", "-trimpath", "-ldflags=-s -w", "-o", at("whole"), "./testdata/program")
	compile.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	b.run(compile)
	whole := b.read(at("whole"))
	if b.err != nil {
		t.Fatal(b.err)
	}
	run := func(code, memory []byte) string {
		b.write(at("code"), string(code))
		b.write(at("memory"), string(memory))
		return b.run(exec.Command("node", "testdata/run.cjs", filepath.Join(b.goroot(), "lib/wasm/wasm_exec.js"), at("code"), at("memory")))
	}
	m := readModule(whole)
	code, memory := rewrite(whole)
	if len(code) > len(m.code())*95/100 || len(withoutGaps(memory)) > len(withoutGaps(m.image()))*2/3 || bytes.Contains(memory, []byte("program/main.go")) {
		t.Errorf("it has %d bytes of code and %d of memory: has Go changed its phrases or its tables?", len(code), len(withoutGaps(memory)))
	}
	want, _, _ := strings.Cut(run(m.code(), m.image()), "goroutine")
	got, trace, _ := strings.Cut(run(code, memory), "goroutine")
	if b.err != nil || got != want || !strings.Contains(got, "111 true\npanic: runtime error: index out of range [3] with length 1") || !strings.Contains(trace, "main.fails") {
		t.Errorf("it says %q and %q, and not %q: %v", got, trace, want, b.err)
	}
}
