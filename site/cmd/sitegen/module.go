package main

import (
	"context"
	"os"
	"os/exec"
	"strings"

	"groundlab/engine/lesson"
)

// hotPackages run for each row, claim or step. Inlining the others would cost a
// twentieth of the page's size, and buy nothing that the benchmark can see.
var hotPackages = []string{
	"runtime", "internal/...", "sync/...", "math/...", "bytes", "strings", "bufio", "unicode/utf8", "encoding/binary", "encoding/csv",
	"crypto/internal/fips140/sha256", "crypto/internal/fips140/sha512", "crypto/internal/fips140deps/...",
	"groundlab/engine/rng", "groundlab/engine/fmath", "groundlab/engine/search", "groundlab/engine/world",
	"groundlab/engine/detect", "groundlab/engine/solver", "groundlab/engine/verify", "groundlab/engine/dataset",
	"groundlab/engine/neural", "groundlab/engine/records", "groundlab/engine/support", "groundlab/engine/internal/words",
	"groundlab/engine/prm", "groundlab/engine/policy",
}

// wasm compiles the module, and parts its code from its memory.
func (b *builder) wasm(overlay string) (code, memory []byte) {
	const path = ".build/groundlab.wasm"
	words := []string{"build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-gcflags=all=-l", "-overlay", overlay, "-o", path}
	for _, pattern := range hotPackages {
		words = append(words, "-gcflags="+pattern+"=")
	}
	cmd := exec.Command("go", append(words, "./wasm")...)
	cmd.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	b.run(cmd)
	compiled := b.read(path)
	if b.err != nil {
		return nil, nil
	}
	code, memory = rewrite(compiled)
	return code, withoutGaps(memory)
}

// rewrite gives a module's code and the image of its memory, without what a page has no use for.
func rewrite(compiled string) (code, memory []byte) {
	m := readModule(compiled)
	m.shorten()
	memory = m.image()
	trimTables(memory)
	return m.code(), memory
}

// payload gives the elements that hold the module, the course and the shelved files.
func (b *builder) payload(course []byte) string {
	shelved, overlay := b.shelve(b.shelved())
	code, memory := b.wasm(overlay)
	b.remembered("lessons-checked", string(code)+string(memory)+shelved, func() string { // these hold the lessons and all that they run
		b.err = lesson.Check(context.Background())
		return ""
	})
	cut := len(code) * 3 / 4 // two workers unpack, and the second also has the memory
	return b.packed("wasm-code", string(code[:cut])) + b.packed("wasm-code-end", string(code[cut:])) +
		b.packed("wasm-memory", string(memory)) + b.packed("course", string(course)) + shelved
}

// packed gives an element that holds data. A browser reads a template's text faster than a script's.
func (b *builder) packed(id, data string) string {
	return `<template id="` + id + `">` + spell(b.compress(id, data)) + "</template>\n"
}

// compress gives data as xz, which makes Go's wasm a third smaller than gzip
// does. That is slow, so the last result is kept.
func (b *builder) compress(name, data string) string {
	preset := "6"
	if b.quick {
		preset = "1"
	}
	return b.remembered(name+"-"+preset+".xz", data, func() string {
		cmd := exec.Command("node", web+"tools/xz.mjs", preset)
		cmd.Stdin = strings.NewReader(data)
		return b.run(cmd)
	})
}

// spell writes seven bits to a character, which is a seventh shorter than base64. HTML would
// not keep four of the 128. Each of those has a partner, which differs in its last bit, and
// the partner stands for only the six bits that the two share.
func spell(data string) string {
	const unkept = "\x00\r<&"
	var out strings.Builder
	held, bits := 0, 0
	for at := 0; at < len(data) || bits > 0; {
		if bits < 7 && at < len(data) {
			held, bits = held<<8|int(data[at]), bits+8
			at++
		}
		digit := rune(held << 7 >> bits & 127)
		switch {
		case strings.ContainsRune(unkept, digit):
			digit, bits = digit^1, bits-6
		case strings.ContainsRune(unkept, digit^1):
			bits -= 6
		default:
			bits -= 7
		}
		out.WriteRune(digit)
	}
	return out.String()
}
