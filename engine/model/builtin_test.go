package model

import (
	"bytes"
	"os"
	"path/filepath"
	"reflect"
	"testing"
)

func TestBuiltInRecordingsReadTheSameOnTheFastPath(t *testing.T) {
	paths, _ := filepath.Glob("../lab/*/recordings/*.jsonl")
	if len(paths) == 0 {
		t.Fatal("found no recording")
	}
	for _, path := range paths {
		data, _ := os.ReadFile(path)
		fast, err := ReadBuiltIn(path, data)
		if err != nil {
			t.Fatal(err)
		}
		for _, want := range opened(t, data).Parts() {
			got := fast.Part(want.Model.Classifier)
			if !reflect.DeepEqual(got.calls, want.calls) || !reflect.DeepEqual(got.Runs, want.Runs) || got.Model != want.Model || !bytes.Equal(got.Bytes(), want.Bytes()) {
				t.Fatalf("%s has other calls or runs", path)
			}
			for _, at := range want.calls {
				a, err := got.lines[at].answer()
				if err != nil || !reflect.DeepEqual(a, *want.lines[at].held) || got.lines[at].passing != want.lines[at].passing {
					t.Fatalf("%s answers %s with %+v, %v", path, want.lines[at].data, a, err)
				}
			}
		}
	}
}
