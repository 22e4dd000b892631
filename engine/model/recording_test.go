package model

import (
	"bytes"
	"errors"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"groundlab/engine/input"
	"groundlab/engine/text"
)

// recorded returns a file of the requests' calls, and their replies.
func recorded(t testing.TB, requests []Request) ([]byte, []Reply) {
	session := fresh(&parrot{})
	replies, err := session.Chat(t.Context(), requests, nil)
	if err != nil {
		t.Fatal(err)
	}
	return session.Recording.Bytes(), replies
}

func opened(t testing.TB, file []byte) *Recording {
	t.Helper()
	recording, err := ReadRecording(input.Bytes("r", file))
	if err != nil {
		t.Fatal(err)
	}
	return recording
}

// longSamples are requests whose calls take about that many bytes each.
func longSamples(n, size int) []Request {
	requests := samples(n)
	for i := range requests {
		requests[i].Messages[0].Content = strings.Repeat("word ", size/10)
	}
	return requests
}

func TestATornLineCostsOnlyItself(t *testing.T) {
	file, _ := recorded(t, samples(3))
	lines := strings.SplitAfter(string(file), "\n")
	header, a, b, c := lines[0], lines[1], lines[2], lines[3]
	for cut := 1; cut < len(header)-1; cut++ {
		for _, torn := range []struct {
			file           string
			calls, damaged int
		}{
			{header + a + b[:cut], 1, 1},
			{header + a[:cut] + "\n" + b + c, 2, 1},
			{header + a[:cut] + b + c, 2, 1},
			{header + a[:cut] + b[:cut] + header + c, 1, 1},
			{header + a[:cut] + b + a[cut:] + c, 2, 2},
			{header[:cut] + header + a, 1, 1},
			{header + strings.Repeat("\x00", cut) + a, 1, 1},
			{header + a + `{"request":{}}` + "\n" + b, 2, 1},
		} {
			recording := opened(t, []byte(torn.file))
			if recording.Len() != torn.calls || len(recording.Warnings) != 1 || recording.Warnings[0].Values["lines"] != torn.damaged {
				t.Fatalf("%q gives %d calls and %v", torn.file, recording.Len(), recording.Warnings)
			}
			if again := opened(t, recording.Bytes()); again.Len() != torn.calls || again.Warnings != nil {
				t.Fatalf("%q is saved as %q", torn.file, recording.Bytes())
			}
		}
	}
	if joined := opened(t, []byte(header+strings.TrimSpace(a)+b)); joined.Len() != 2 || joined.Warnings != nil {
		t.Errorf("a lost line end gives %d calls and %v", joined.Len(), joined.Warnings)
	}
}

func TestALargeRecordingStaysInItsFileAndGivesTheSameReplies(t *testing.T) {
	requests := samples(3)
	small, want := recorded(t, requests)
	padding := strings.Repeat(" ", heldBytes) + "\r\n"
	file := []byte("\ufeff" + strings.Replace(string(small), "\n", "\r\n"+padding+`{"request":{"mess`, 1))
	recording := opened(t, file)
	got, err := (&Session{Recording: recording}).Chat(t.Context(), requests, nil)
	if err != nil || !reflect.DeepEqual(got, want) || recording.lines[1].data != nil || !bytes.Equal(recording.Bytes(), small) {
		t.Fatalf("got %v, %v", got, err)
	}

	saving := fresh(nil)
	saving.Append = func([]byte) error { return nil }
	if err := saving.Use(recording); err != nil {
		t.Fatal(err)
	}
	file[len(file)-5]++
	if _, err := (&Session{Recording: recording}).Chat(t.Context(), requests, nil); text.Of(err).ID != "recording.changed" {
		t.Errorf("a changed file gave %v", err)
	}
	got, err = saving.Chat(t.Context(), requests, nil)
	if err != nil || !reflect.DeepEqual(got, want) || !bytes.Equal(saving.Recording.Bytes(), small) {
		t.Errorf("a session that had copied it gave %v, %v", got, err)
	}
}

func TestWhatWasWrittenOpensAndAFullRecordingStartsNoCall(t *testing.T) {
	file, _ := recorded(t, samples(1))
	ofSize := func(size int64) (*Recording, error) {
		return ReadRecording(input.File{Name: "r", Size: size, Data: bytes.NewReader(file)})
	}
	if _, err := ofSize(maxBytes + 1); text.Of(err).ID != "recording.too_big" {
		t.Errorf("past the limit: %v", err)
	}
	for size, wantCalls := range map[int64]int{fullBytes - 1: 2, fullBytes: 0, maxBytes: 0} {
		recording, err := ofSize(size)
		if err != nil {
			t.Fatal(err)
		}
		backend := &parrot{}
		session := &Session{Recording: recording, Backend: backend, Parallel: 2}
		_, err = session.Chat(t.Context(), samples(9), nil)
		if text.Of(err).ID != "recording.full" || int(backend.calls.Load()) != wantCalls || recording.Len() != 1+wantCalls {
			t.Errorf("at %d bytes: kept %d after %d calls: %v", size, recording.Len(), backend.calls.Load(), err)
		}
		if _, err := session.Chat(t.Context(), samples(1), nil); err != nil {
			t.Errorf("at %d bytes, a recorded call gave %v", size, err)
		}
	}
}

func TestAnotherRecordingThatWouldNotFitIsNotAppended(t *testing.T) {
	file, _ := recorded(t, samples(useBatch+1))
	session := fresh(nil)
	session.Recording.size = maxBytes - int64(len(file)) + 1
	session.Append = func([]byte) error { return errors.New("appended") }
	if err := session.Use(opened(t, file)); text.Of(err).ID != "recording.full" {
		t.Errorf("got %v", err)
	}
}

func TestAHeaderThatCouldNotBeAppendedGoesWithTheNextCall(t *testing.T) {
	var file []byte
	session := fresh(&parrot{})
	session.Append = func([]byte) error { return errors.New("no space") }
	if _, err := session.Chat(t.Context(), samples(1), nil); err == nil || session.Recording.Len() != 0 {
		t.Fatalf("got %v, with %d kept", err, session.Recording.Len())
	}
	session.Append = func(lines []byte) error { file = append(file, lines...); return nil }
	if _, err := session.Chat(t.Context(), samples(2), nil); err != nil || opened(t, file).Len() != 2 {
		t.Errorf("got %v and %s", err, file)
	}
}

// BenchmarkReadRecording also reports the memory that the open recording holds.
func BenchmarkReadRecording(b *testing.B) {
	file, _ := recorded(b, longSamples(68_000, 1900))
	b.SetBytes(int64(len(file)))
	before := liveBytes()
	var recording *Recording
	for b.Loop() {
		recording = opened(b, file)
	}
	b.ReportMetric((liveBytes()-before)/1e6, "MB-held")
	runtime.KeepAlive(recording)
}

func liveBytes() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}
