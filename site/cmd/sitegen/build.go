package main

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

const web = "site/web/"

// builder gathers the site's files. After its first error it does nothing, so
// that the steps read as a list.
type builder struct {
	files map[string]string
	// quick trades the page's size for the build's time.
	quick bool
	err   error
}

func build(out, with string, quick bool) error {
	course, err := bake(with)
	if err != nil {
		return err
	}
	b := &builder{files: map[string]string{}, quick: quick}
	b.files["licenses.txt"] = b.licenses()
	b.files["embed.js"] = b.bundle("src/embed.ts")
	payload, home := b.payload(course), firstScreen{b.home("en"), b.home("zh")}
	b.files["index.html"] = b.page(payload, home, false)
	b.files["live.html"] = b.page(payload, home, true)
	b.files["manifest.webmanifest"] = b.manifest()
	b.files["deck/index.html"] = b.read(web + "deck/index.html")
	b.files["deck/deck.js"] = b.bundle("deck/deck.js")
	b.files["deck/deck.css"] = b.bundle("deck/deck.css")
	b.files["sw.js"] = b.serviceWorker()
	b.files["classifier.mjs"] = b.classifierServer() // no page needs it, so the service worker does not keep it
	for name, content := range b.files {
		b.write(filepath.Join(out, name), content)
	}
	if b.err == nil {
		fmt.Printf("%s: %.2f MB\n", filepath.Join(out, "index.html"), float64(len(b.files["index.html"]))/1e6)
	}
	return b.err
}

func (b *builder) read(path string) string {
	if b.err != nil {
		return ""
	}
	var data []byte
	data, b.err = os.ReadFile(path)
	return string(data)
}

// write leaves alone a file that is already right, as a browser may be reading it.
func (b *builder) write(path, content string) {
	if old, err := os.ReadFile(path); err == nil && string(old) == content {
		return
	}
	if b.err == nil {
		b.err = os.MkdirAll(filepath.Dir(path), 0o755)
	}
	if b.err == nil {
		b.err = os.WriteFile(path, []byte(content), 0o644)
	}
}

// remembered gives what slow work makes of an input. It keeps the last result under a name.
func (b *builder) remembered(name, input string, work func() string) string {
	path, stamp := ".build/"+name+".kept", fmt.Sprintf("%x\n", sha256.Sum256([]byte(input)))
	kept, _ := os.ReadFile(path)
	if result, same := strings.CutPrefix(string(kept), stamp); same || b.err != nil {
		return result
	}
	result := work()
	b.write(path, stamp+result)
	return result
}

// run returns a program's output. Its complaints go straight to ours.
func (b *builder) run(cmd *exec.Cmd) string {
	if b.err != nil {
		return ""
	}
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	if err != nil {
		b.err = fmt.Errorf("%s: %w", cmd.Args[0], err)
	}
	return string(out)
}

// bundle gives a script or a style sheet with its imports, minified.
func (b *builder) bundle(entry string, options ...string) string {
	options = append(options, web+entry, "--bundle", "--minify", "--log-level=warning", "--target=es2022,chrome120,firefox126,safari17.2", "--loader:.svg=dataurl")
	return strings.TrimSpace(b.run(exec.Command(web+"node_modules/.bin/esbuild", options...)))
}

func define(name string, value any) string {
	literal, _ := json.Marshal(value) // only strings and lists of them
	return "--define:" + name + "=" + string(literal)
}

// worker is Go's own JavaScript support, which must match the compiler, and our start-up.
func (b *builder) worker() string {
	cmd := exec.Command(web+"node_modules/.bin/esbuild", "--minify")
	cmd.Stdin = strings.NewReader(b.read(filepath.Join(b.goroot(), "lib", "wasm", "wasm_exec.js")))
	return b.run(cmd) + b.bundle("src/worker.ts")
}

// onnxRuntime is the wasm that runs an entailment model.
const onnxRuntime = web + "node_modules/onnxruntime-web/dist/ort-wasm-simd-threaded.wasm"

// nliWorker is a classic script, so it has no address of its own. The runtime is handed its wasm, and needs none.
func (b *builder) nliWorker() string {
	return b.bundle("src/nli-worker.ts", define("import.meta.url", ""))
}

// classifierServer is one file that needs nothing but Node.
func (b *builder) classifierServer() string {
	runtime := base64.StdEncoding.EncodeToString([]byte(b.compress("onnxruntime", b.read(onnxRuntime))))
	return `const RUNTIME="` + runtime + `";` + "\n" + b.bundle("tools/classifier.mjs", "--format=esm", "--external:node:*") + "\n"
}

func (b *builder) goroot() string {
	return strings.TrimSpace(b.run(exec.Command("go", "env", "GOROOT")))
}

func (b *builder) manifest() string {
	manifest, _ := json.Marshal(map[string]any{
		"name": "groundlab", "short_name": "groundlab", "start_url": "./", "scope": "./", "display": "standalone",
		"background_color": "#f7f6f2", "theme_color": "#0e6f73",
		"icons": []any{map[string]string{"src": b.icon(), "sizes": "any", "type": "image/svg+xml"}},
	})
	return string(manifest)
}

// serviceWorker changes whenever a file does, which makes browsers replace their copy.
func (b *builder) serviceWorker() string {
	names := slices.Sorted(maps.Keys(b.files))
	hash := sha256.New()
	for _, name := range names {
		hash.Write([]byte(b.files[name]))
	}
	return b.bundle("src/sw.ts", define("BUILD", fmt.Sprintf("%.8x", hash.Sum(nil))), define("FILES", names))
}
