//go:build js && wasm

package main

import (
	"io"
	"slices"
	"syscall/js"

	"groundlab/engine/input"
	"groundlab/engine/text"
)

// windowBytes is how much of a file is fetched at a time. Wasm memory never
// shrinks, so a file is not read whole.
const windowBytes = 4 << 20

// files opens the shim's list of named Blobs.
func files(list js.Value) []input.File {
	out := make([]input.File, list.Length())
	shared := &window{}
	for i := range out {
		data := list.Index(i).Get("data")
		b := &blob{name: list.Index(i).Get("name").String(), data: data, size: int64(data.Get("size").Float()), window: shared}
		out[i] = input.File{Name: b.name, Size: b.size, Data: b}
	}
	return out
}

type blob struct {
	name string
	data js.Value
	size int64
	*window
}

// window holds the bytes that were fetched last. The files of one drop share it,
// so that a folder of thousands keeps one.
type window struct {
	of    *blob
	from  int64
	bytes []byte
}

func (b *blob) ReadAt(p []byte, offset int64) (n int, err error) {
	for n < len(p) {
		at := offset + int64(n)
		if at >= b.size {
			return n, io.EOF
		}
		if b.of != b || at < b.from || at >= b.from+int64(len(b.bytes)) {
			if err := b.fetch(at); err != nil {
				return n, err
			}
		}
		n += copy(p[n:], b.bytes[at-b.from:])
	}
	return n, nil
}

// delivered brings the page's answer to a read: the bytes, or null.
var delivered = make(chan js.Value, 1)

// fetch has the page's thread read a window, because in WebKit the worker of a
// page that was opened from disk can read no Blob.
func (b *blob) fetch(from int64) error {
	size := int(min(windowBytes, b.size-from))
	post(map[string]any{"type": "read", "data": b.data, "from": from, "to": from + int64(size)})
	buffer := <-delivered
	if buffer.IsNull() || buffer.Get("byteLength").Int() != size { // the browser refuses once a file has changed on disk
		b.of = nil
		return text.M("files.changed", "file", b.name)
	}
	b.of, b.from, b.bytes = b, from, slices.Grow(b.bytes[:0], size)[:size]
	js.CopyBytesToGo(b.bytes, js.Global().Get("Uint8Array").New(buffer))
	return nil
}

func goBytes(array js.Value) []byte {
	data := make([]byte, array.Length())
	js.CopyBytesToGo(data, array)
	return data
}

func jsBytes(data []byte) js.Value {
	array := js.Global().Get("Uint8Array").New(len(data))
	js.CopyBytesToJS(array, data)
	return array
}
