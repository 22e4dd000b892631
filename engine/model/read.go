package model

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"io"
	"slices"

	"groundlab/engine/input"
	"groundlab/engine/internal/read"
	"groundlab/engine/text"
)

const (
	// mark is in a recording's first line.
	mark = `"recording":"groundlab"`
	// A file of up to heldBytes is held in memory, where a run finds its calls soonest.
	heldBytes = 8 << 20
)

// IsRecording tells a recording from other files by its first line.
func IsRecording(f input.File) bool {
	head, _ := io.ReadAll(io.LimitReader(read.Decode(f.Open(), read.UTF8), 64<<10)) // an unreadable file is no recording
	line, _, _ := bytes.Cut(bytes.TrimSpace(head), []byte("\n"))
	return bytes.Contains(bytes.ReplaceAll(line, []byte(" "), nil), []byte(mark))
}

// IsUTF16 reports whether a file was saved again as UTF-16, as PowerShell's > does.
// Such a recording opens, but cannot be appended to.
func IsUTF16(f input.File) bool {
	head, _ := io.ReadAll(io.LimitReader(f.Open(), 2))
	return string(head) == "\xff\xfe" || string(head) == "\xfe\xff"
}

// ReadRecording reads a recording, a line at a time, and leaves out the damaged
// lines. The calls of a large file stay there, so it must remain readable. Of a
// file with two recordings it returns the language model's, which leads to the other.
func ReadRecording(f input.File) (*Recording, error) {
	if !IsRecording(f) {
		return nil, text.M("recording.not_one", "file", f.Name)
	}
	if f.Size > maxBytes {
		return nil, text.M("recording.too_big", "file", f.Name, "limit", maxBytes>>30)
	}
	r := &reader{file: &f, hold: f.Size <= heldBytes || IsUTF16(f)}
	err := r.readLines()
	if err != nil {
		return nil, err
	}
	return r.recording()
}

// recording gives what the lines came to.
func (r *reader) recording() (*Recording, error) {
	f := r.file
	parts := slices.DeleteFunc([]*Recording{&r.language, &r.classifier}, func(part *Recording) bool { return len(part.lines) == 0 })
	if len(parts) == 0 || slices.ContainsFunc(parts, func(part *Recording) bool { return len(part.Runs) == 0 }) {
		return nil, text.M("recording.no_header", "file", f.Name)
	}
	for _, part := range parts {
		part.size, part.damaged, part.Unfinished = f.Size, r.damaged, r.unfinished
		if r.damaged > 0 {
			part.Warnings = []text.Message{text.M("recording.damaged", "file", f.Name, "lines", r.damaged, "first", r.firstDamaged)}
		}
	}
	if len(parts) == 2 {
		parts[0].beside = parts[1]
	}
	return parts[0], nil
}

// reader fills the recordings of a file.
type reader struct {
	language, classifier Recording

	file *input.File
	hold bool // keeps the calls in memory

	number                int // of the line being read
	damaged, firstDamaged int
	unfinished            int64
}

func (r *reader) readLines() error {
	source := r.file.Open()
	if IsUTF16(*r.file) {
		source = read.Decode(source, read.UTF8)
	}
	lines := bufio.NewReaderSize(source, 256<<10)
	var end int64
	for {
		data, readErr := lines.ReadBytes('\n')
		if readErr != nil && readErr != io.EOF {
			return text.M("read.failed", "file", r.file.Name, "cause", readErr)
		}
		r.number++
		end += int64(len(data))
		data = bytes.TrimPrefix(data, []byte("\ufeff"))
		err := r.readLine(data, end-int64(len(data)))
		if err != nil || readErr == io.EOF {
			return err
		}
	}
}

// readLine takes the line's entry. A torn line runs on into whatever was written
// next, so one that does not parse is searched for whole entries.
func (r *reader) readLine(data []byte, offset int64) error {
	taken, err := r.take(data, offset)
	if taken || err != nil {
		return err
	}
	damaged := false
	for len(data) > 0 {
		piece := data[:nextOpening(data)]
		taken, err = r.take(piece, offset)
		if err != nil {
			return err
		}
		damaged = damaged || !taken
		data, offset = data[len(piece):], offset+int64(len(piece))
		if !taken && len(data) == 0 && unfinished(piece) {
			r.unfinished = int64(len(piece))
		}
	}
	if damaged {
		r.damaged++
		r.firstDamaged = cmp.Or(r.firstDamaged, r.number)
	}
	return nil
}

func unfinished(piece []byte) bool {
	return !bytes.HasSuffix(piece, []byte("\n")) && !json.Valid(piece)
}

// take adds the entry that data spells. It reports whether data is one, or blank.
func (r *reader) take(data []byte, offset int64) (bool, error) {
	data = bytes.TrimRight(data, " \t\r\n")
	if len(data) == 0 {
		return true, nil
	}
	var e entry
	err := json.Unmarshal(data, &e)
	part, known := &r.language, format
	if e.ofClassifier() {
		part, known = &r.classifier, classifierFormat
	}
	switch {
	case e.Format > known:
		return false, text.M("recording.newer", "file", r.file.Name, "format", e.Format)
	case err != nil, !e.whole():
		return false, nil
	case e.Model != nil && len(part.Runs) > 0 && !part.Model.Same(*e.Model):
		return false, text.M("recording.two_models", "file", r.file.Name, "line", r.number, "first", part.Model.Shown(), "second", e.Model.Shown())
	}
	l := heldLine(e, data)
	if !r.hold && l.header == nil {
		l = l.leftIn(r.file, offset)
	}
	part.add(l)
	return true, nil
}

// nextOpening returns where the next entry starts after data's first byte, or else
// len(data). No text can hold an opening, since its quotes would be escaped.
func nextOpening(data []byte) int {
	openings := []string{`{"recording":`, `{"request":`, `{"embed":`, `{"pair":`}
	for at := 1; at < len(data); at++ {
		opens := func(opening string) bool { return bytes.HasPrefix(data[at:], []byte(opening)) }
		if data[at] == '{' && slices.ContainsFunc(openings, opens) {
			return at
		}
	}
	return len(data)
}
