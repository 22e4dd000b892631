//go:build js && wasm

package main

import "syscall/js"

// unpack waits while the worker's script unpacks a shelved file.
func unpack(name string) []byte {
	arrived := make(chan []byte, 1)
	done := js.FuncOf(func(_ js.Value, data []js.Value) any {
		arrived <- goBytes(data[0])
		return nil
	})
	defer done.Release()
	js.Global().Call("unshelve", name, done)
	return <-arrived
}
