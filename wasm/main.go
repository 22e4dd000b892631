//go:build js && wasm

// Wasm is the playground inside its Web Worker. It is the only package that
// touches JavaScript: it takes the shim's messages, which site/web/src/protocol.ts
// describes, and answers them one at a time.
package main

import (
	"context"
	"slices"
	"syscall/js"
	"time"

	"groundlab/internal/shelf"
	"groundlab/site"
)

type worker struct {
	app   *site.App
	queue []js.Value
	wake  chan struct{}
	// running is the type of the message in hand, and cancel ends the work on it.
	running string
	cancel  context.CancelFunc
	fetcher fetcher
}

func main() {
	collectSeldom()
	shelf.Unpack = unpack
	app, err := site.New(goBytes(js.Global().Get("course")))
	if err != nil {
		panic(err) // the build wrote it
	}
	w := &worker{app: app, wake: make(chan struct{}, 1), cancel: func() {}}
	app.KeepCalls(recorded)
	if js.Global().Get("isLive").Truthy() {
		w.fetcher.waiting = map[int]chan js.Value{}
		app.GoLive(w.fetcher.transport)
	}
	pause := newPause()
	js.Global().Set("onmessage", js.FuncOf(func(_ js.Value, event []js.Value) any {
		w.receive(event[0].Get("data"))
		return nil
	}))
	post(map[string]any{"type": "started"})
	for range w.wake {
		for len(w.queue) > 0 {
			next := w.queue[0]
			w.queue = w.queue[1:]
			ctx, cancel := context.WithCancel(context.Background())
			w.running, w.cancel = kind(next), cancel
			w.handle(&yielding{Context: ctx, pause: pause, last: time.Now()}, next)
			cancel()
		}
	}
}

// ends says which messages, waiting or in hand, each kind of message ends. Only the
// newest render matters, and one follows any change of the files or the model.
var ends = map[string][]string{
	"render": {"render"}, "give": {"render"}, "use": {"render"}, "remove": {"render"}, "connect": {"render"},
	"cancel": {"render", "run", "download", "connect"},
}

func (w *worker) receive(message js.Value) {
	switch kind(message) {
	case "fetched":
		w.fetcher.receive(message)
		return
	case "bytes":
		delivered <- message.Get("bytes")
		return
	}
	ended := ends[kind(message)]
	w.queue = slices.DeleteFunc(w.queue, func(waiting js.Value) bool { return slices.Contains(ended, kind(waiting)) })
	if slices.Contains(ended, w.running) {
		w.cancel()
	}
	if kind(message) == "render" {
		post(map[string]any{"type": "heard"})
	}
	w.queue = append(w.queue, message)
	select {
	case w.wake <- struct{}{}:
	default:
	}
}

func kind(message js.Value) string { return message.Get("type").String() }

func post(message map[string]any) { js.Global().Call("postMessage", message) }
