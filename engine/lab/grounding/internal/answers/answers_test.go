package answers

import (
	"reflect"
	"strings"
	"testing"

	"groundlab/engine/input"
	"groundlab/engine/internal/read"
)

func parse(record string) (a Answer, err error) {
	_, err = read.Records(input.Bytes("f", []byte(record)), func(r read.Record) (err error) {
		a, err = FromRecord(r)
		return err
	})
	return a, err
}

func TestLayoutsAgree(t *testing.T) {
	want := Answer{"7", "One. Two.", []string{"One.", "Two."}, []Label{Accurate, Minor}, []string{"s"}}
	for _, record := range []string{
		`{"id": "7", "answer": "One. Two.", "samples": ["s", ""], "labels": [false, 0.5]}`,
		`{"id": 7, "sentences": ["One.", "Two."], "samples": ["s"], "labels": [0, "Minor inaccurate"]}`,
		`{"wiki_bio_test_idx": 7, "gpt3_text": "One. Two.", "gpt3_sentences": ["One.", "Two."], "gpt3_text_samples": ["s"], "annotation": ["accurate", "minor_inaccurate"]}`,
	} {
		if got, err := parse(record); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %v", record, got, err)
		}
	}
}

func TestBadRecordNamesTheRecordAndTheCause(t *testing.T) {
	for record, want := range map[string]string{
		`{"samples": ["s"]}`:                                       "no answer",
		`{"answer": "A", "samples": []}`:                           "no samples",
		`{"answer": "A", "samples": "s"}`:                          "a list",
		`{"sentences": ["A"], "samples": ["s"], "labels": [0, 1]}`: "2 labels for 1 sentence",
		`{"answer": "A", "samples": ["s"], "labels": ["maybe"]}`:   `"maybe"`,
	} {
		_, err := parse(`{"answer": "A", "samples": ["s"]}` + "\n" + record)
		if err == nil || !strings.Contains(err.Error(), "record 2") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", record, err, want)
		}
	}
}

func TestPastedSamplesAreCutAtTheStrongestDivider(t *testing.T) {
	for pasted, want := range map[string]int{"a\nb\nc\n": 3, "a\nb\r\n\r\n\r\nc": 2, "a\n\nb\n\nc\n---\nd\n---": 2, " \n": 0} {
		if got := splitSamples(pasted); len(got) != want {
			t.Errorf("%q: got %q", pasted, got)
		}
	}
}
