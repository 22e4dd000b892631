package model

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"sync"

	"groundlab/engine/input"
)

// ReadBuiltIn is a fast path of [ReadRecording], for a file that this package wrote and
// nobody has changed. A request is spelt there in the one way, so it gives its key undecoded,
// and a reply is decoded when it is first asked for. A test holds each built-in recording
// to the same calls on both paths.
func ReadBuiltIn(name string, data []byte) (*Recording, error) {
	r := &reader{file: new(input.Bytes(name, data)), hold: true}
	for text := range bytes.Lines(data) {
		r.number++
		if l, isChat := chatLine(bytes.TrimSpace(text)); isChat {
			r.language.add(l)
		} else if err := r.readLine(text, 0); err != nil {
			return nil, err
		}
	}
	return r.recording()
}

// chatLine takes a line that reads {"request":…,"reply":…}, unless its reply has a flaw.
func chatLine(data []byte) (l line, isChat bool) {
	rest, isChat := bytes.CutPrefix(data, []byte(`{"request":`))
	at := bytes.LastIndex(rest, []byte(`,"reply":`))
	if !isChat || at < 0 || bytes.Contains(rest[at:], []byte(`"unusable":`)) {
		return line{}, false
	}
	decode := sync.OnceValues(func() (a answer, err error) {
		err = json.Unmarshal(rest[at+len(`,"reply":`):len(rest)-len("}")], &a.Reply)
		return a, err
	})
	var request bytes.Buffer
	json.HTMLEscape(&request, rest[:at]) // as json.Marshal does for a key
	return line{key: sha256.Sum256(request.Bytes()), size: len(data), data: data, decode: decode}, true
}
