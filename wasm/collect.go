//go:build js && wasm

package main

import (
	"runtime"
	"runtime/debug"
)

// ballast is never touched. It makes the heap look larger than it is.
//
//lint:ignore U1000 holding the memory is its use
var ballast []byte

// collectSeldom spares wasm's one thread the collector until the heap has grown by
// about 64 MB. The ballast would set off a collection itself, so it waits for the first.
func collectSeldom() {
	const usual, first = 100, 1600 // Go first collects at this percentage of 4 MB
	debug.SetGCPercent(first)
	runtime.AddCleanup(new([64]byte), func(percent int) {
		ballast = make([]byte, 48<<20)
		debug.SetGCPercent(percent)
	}, usual)
}
