package main

import (
	"context"
	"crypto/sha256"
	"encoding/base64"
	"html"
	"strings"

	"groundlab/site"
)

// loopback is all that live.html may reach, so neither page can send a user's
// files off their machine. wllama reads its own module as data.
const loopback = "http://127.0.0.1:* http://localhost:* https://127.0.0.1:* https://localhost:* data:"

// page fills in the shell, as the sealed page or the live one. The modules come
// last, so that the first screen shows while they are still being read.
func (b *builder) page(payload string, home firstScreen, live bool) string {
	first, shim := b.bundle("src/first.ts"), b.bundle("src/main.ts", define("WORKER_SOURCE", b.worker()))
	connect, hashes := "'none'", scriptHash(first)+" "+scriptHash(shim)
	if live {
		script := b.bundle("src/live.ts")
		connect, hashes = loopback, hashes+" "+scriptHash(script)
		payload += b.packed("nli-worker", b.nliWorker()) + b.packed("onnxruntime", b.read(onnxRuntime))
		payload += b.packed("wllama", b.read(web+"node_modules/@wllama/wllama/esm/wasm/wllama.wasm")) + "<script>" + script + "</script>\n"
	}
	policy := "default-src 'none'; script-src " + hashes + " 'wasm-unsafe-eval'; " +
		"worker-src blob: 'self'; manifest-src 'self'; style-src 'unsafe-inline'; img-src data: blob:; " +
		"connect-src " + connect + "; base-uri 'none'; form-action 'none'"
	before, rest, _ := strings.Cut(b.read("index.html"), "<!--home-->")
	_, after, _ := strings.Cut(rest, "<!--/home-->")
	return strings.NewReplacer(
		"<!--policy-->", `<meta http-equiv="Content-Security-Policy" content="`+policy+`">`,
		"<!--style-->", `<link rel="icon" href="`+b.icon()+`">`+"\n<style>"+b.bundle("css/index.css")+"</style>",
		"<!--home-->", home.english,
		"<!--scripts-->", `<template id="first-en"></template><template id="first-zh">`+home.chinese+"</template>\n"+
			"<script>"+first+"</script>\n"+
			"<script>"+shim+"</script>\n"+
			payload+
			`<template id="embed-js">`+html.EscapeString(b.files["embed.js"])+"</template>\n"+
			`<template id="licenses">`+html.EscapeString(b.files["licenses.txt"])+"</template>", // they go where the file goes
	).Replace(before + "<!--home-->" + after)
}

// firstScreen is the home page in each language.
type firstScreen struct{ english, chinese string }

// home draws the home page natively, as the module will draw it again.
func (b *builder) home(lang string) string {
	app, err := site.New(nil)
	var frame site.Frame
	if err == nil {
		frame, err = app.Render(context.Background(), site.Request{Lang: lang})
	}
	if b.err == nil {
		b.err = err
	}
	return frame.HTML
}

func (b *builder) icon() string {
	return "data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString([]byte(b.read(web+"icon.svg")))
}

func scriptHash(script string) string {
	sum := sha256.Sum256([]byte(script))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}
