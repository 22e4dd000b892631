package main

import (
	"bytes"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// TestHelperRun is the CLI, in the process that [another] starts.
func TestHelperRun(t *testing.T) {
	options := os.Getenv("GROUNDLAB_TEST_OPTIONS")
	if options == "" {
		t.Skip("only another test starts it")
	}
	status, _, errOut := askTwo(t, strings.Split(options, "\n")...)
	os.Stderr.WriteString(errOut)
	os.Exit(status)
}

// another is [askTwo] in a process of its own. Its tests are not parallel, since a
// child briefly holds the locks of every other test.
func another(t *testing.T, options ...string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^TestHelperRun$")
	cmd.Env = append(os.Environ(), "GROUNDLAB_TEST_OPTIONS="+strings.Join(options, "\n"))
	return cmd
}

func write(t *testing.T, path string, data []byte) {
	t.Helper()
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestASecondRunIsRefusedUntilTheFirstIsKilled(t *testing.T) {
	waiting := make(chan bool)
	endpoint, calls := scripted(t, func(n int, _ http.ResponseWriter, r *http.Request) bool {
		if n == 4 {
			close(waiting)
			<-r.Context().Done()
		}
		return n == 4
	})
	path := filepath.Join(t.TempDir(), "r.jsonl")
	options := []string{"--endpoint", endpoint, "--parallel", "1", "--record", path}
	first := another(t, options...)
	if err := first.Start(); err != nil {
		t.Fatal(err)
	}
	<-waiting
	if status, _, errOut := askTwo(t, options...); status != 2 || !strings.Contains(errOut, "Another run") || calls.Load() != 4 {
		t.Errorf("the second run: exit %d: %s", status, errOut)
	}
	if _, _, errOut := askTwo(t, "--file", path); !strings.Contains(errOut, "The recording of script lacks") {
		t.Errorf("a replay meanwhile: %s", errOut)
	}
	_ = first.Process.Kill()
	_ = first.Wait()
	if status, _, errOut := askTwo(t, options...); status != 0 || calls.Load() != 4+25 {
		t.Errorf("after the kill: exit %d after %d calls: %s", status, calls.Load(), errOut)
	}
}

func TestAWriteThatFailsHalfWayIsUndoneAndTheRunResumes(t *testing.T) {
	shell, err := exec.LookPath("sh")
	if err != nil {
		t.Skip("a shell's ulimit stands for the full disk")
	}
	endpoint, calls := scripted(t, nil)
	path := filepath.Join(t.TempDir(), "r.jsonl")
	options := []string{"--endpoint", endpoint, "--record", path}
	limited := another(t, options...)
	limited.Path, limited.Args = shell, append([]string{"sh", "-c", `ulimit -f 8; exec "$@"`, "sh"}, limited.Args...)
	said, _ := limited.CombinedOutput()
	kept, _ := os.ReadFile(path)
	if !bytes.Contains(said, []byte("make room on the disk")) || !bytes.HasSuffix(kept, []byte("}\n")) {
		t.Fatalf("got %s and %s", said, kept)
	}
	calls.Store(0)
	status, _, errOut := askTwo(t, options...)
	if status != 0 || int(calls.Load()) != 29-bytes.Count(kept, []byte("\n")) || strings.Contains(errOut, "damaged") {
		t.Errorf("exit %d after %d calls: %s", status, calls.Load(), errOut)
	}
}

func TestATornLineCostsOneCallAndAWarning(t *testing.T) {
	t.Parallel()
	endpoint, calls := scripted(t, nil)
	path := filepath.Join(t.TempDir(), "r.jsonl")
	askTwo(t, "--endpoint", endpoint, "--record", path)
	whole, _ := os.ReadFile(path)
	lines := bytes.SplitAfter(whole, []byte("\n"))
	lines[5], lines[28] = lines[5][:50], lines[28][:50]
	write(t, path, bytes.Join(lines, nil))
	if _, _, errOut := askTwo(t, "--file", path); !strings.Contains(errOut, "Left out 2 damaged lines") {
		t.Errorf("with no model: %s", errOut)
	}
	calls.Store(0)
	status, _, errOut := askTwo(t, "--endpoint", endpoint, "--record", path)
	if status != 0 || calls.Load() != 2 || !strings.Contains(errOut, "Left out 2 damaged lines") {
		t.Errorf("resumed: exit %d after %d calls: %s", status, calls.Load(), errOut)
	}
	status, out, errOut := askTwo(t, "--file", path)
	if status != 0 || !strings.Contains(out, "Left out 1 damaged line of r.jsonl, starting at line 6") {
		t.Errorf("replayed: exit %d: %s%.900s", status, errOut, out)
	}
}

func TestAFileThatCannotBeRecordedInIsNotChanged(t *testing.T) {
	t.Parallel()
	const header = `{"recording":"groundlab","format":1,"model":{"name":"script"}}`
	endpoint, calls := scripted(t, nil)
	path := filepath.Join(t.TempDir(), "r.jsonl")
	for content, want := range map[string]string{
		"My notes.":                             "not a groundlab recording",
		`{"a":1}` + "\n" + `{"a":`:              "not a groundlab recording",
		`Look for "recording":"groundlab".`:     "no whole header",
		`{"recording":"groundlab"} is its mark`: "no whole header",
		strings.Replace(header, "1", "2", 1):    "format 2",
		"\xff\xfe" + strings.Join(strings.Split(header, ""), "\x00") + "\x00": "UTF-16",
	} {
		write(t, path, []byte(content))
		status, _, errOut := askTwo(t, "--endpoint", endpoint, "--record", path)
		kept, _ := os.ReadFile(path)
		if status != 2 || !strings.Contains(errOut, want) || string(kept) != content || calls.Load() != 0 {
			t.Errorf("%q became %q: exit %d: %s", content, kept, status, errOut)
		}
	}
}
