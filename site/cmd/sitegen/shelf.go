package main

import (
	"encoding/json"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"groundlab/internal/shelf"
)

// shelved gives, by their paths, the embedded files that the page unpacks only when it needs them.
func (b *builder) shelved() map[string]string {
	files := map[string]string{"site/internal/source/methods.txt": b.listings()}
	recordings, _ := filepath.Glob("engine/lab/*/recordings/*.jsonl") // the pattern is well formed
	for _, path := range recordings {
		files[path] = b.read(path)
	}
	return files
}

// shelve packs each file by itself. It returns their elements, and the
// overlay that tells the compiler to embed a ticket in each one's place.
func (b *builder) shelve(files map[string]string) (elements, overlay string) {
	overlay = ".build/overlay.json"
	tickets := map[string]string{}
	for _, path := range slices.Sorted(maps.Keys(files)) {
		id := "shelf-" + strings.ReplaceAll(filepath.ToSlash(path), "/", "-")
		elements += b.packed(id, files[path])
		tickets[path] = ".build/" + id + ".ticket"
		b.write(tickets[path], shelf.Ticket(id))
	}
	replace, _ := json.Marshal(map[string]any{"Replace": tickets})
	b.write(overlay, string(replace))
	return elements, overlay
}
