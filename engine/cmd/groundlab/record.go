package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"os"
	"strings"

	"groundlab/engine/input"
	"groundlab/engine/model"
	"groundlab/engine/text"
)

var errLocked = errors.New("locked")

// recordFile is the file that --record names. No other run can record in it
// until it is closed, or this process ends.
type recordFile struct {
	file      *os.File
	recording *model.Recording
}

// openRecordFile reads the recording at path, which it makes if need be, and
// readies it for more lines. It leaves any other file as it is.
func openRecordFile(path string) (*recordFile, error) {
	file, err := openLocked(path)
	if errors.Is(err, errLocked) {
		return nil, text.M("cli.record_in_use", "path", path)
	}
	if err != nil {
		return nil, text.M("cli.unwritable", "path", path, "cause", err)
	}
	r := &recordFile{file: file}
	err = r.resume()
	if err != nil {
		r.close()
		return nil, err
	}
	return r, nil
}

func (r *recordFile) close() { _ = r.file.Close() } // each write has reported its own error

// resume reads the recording, and drops the line that a kill may have left unfinished.
func (r *recordFile) resume() error {
	info, err := r.file.Stat()
	if err != nil {
		return r.failed(err)
	}
	f := input.File{Name: r.file.Name(), Size: info.Size(), Data: r.file}
	if unbegun(f) {
		r.recording = &model.Recording{}
		return r.endAt(f, 0)
	}
	r.recording, err = model.ReadRecording(f)
	if err != nil {
		return err
	}
	if model.IsUTF16(f) {
		return text.M("cli.record_utf16", "path", f.Name)
	}
	return r.endAt(f, f.Size-r.recording.Unfinished)
}

// unbegun reports whether a file is blank, or was cut in its first header.
func unbegun(f input.File) bool {
	const opening = `{"recording":"groundlab"`
	const longestHeader = 16 << 20 // a knob may hold a pasted text
	if f.Size > longestHeader {
		return false
	}
	data, err := io.ReadAll(f.Open())
	data = bytes.TrimRight(data, " \t\r\n")
	opens := strings.HasPrefix(opening, string(data[:min(len(data), len(opening))]))
	if err != nil || !opens || bytes.Contains(data, []byte("\n")) {
		return false
	}
	err = json.NewDecoder(bytes.NewReader(data)).Decode(new(json.RawMessage))
	return err == io.EOF || err == io.ErrUnexpectedEOF
}

// endAt cuts the file to a size, and ends its last line.
func (r *recordFile) endAt(f input.File, size int64) error {
	var err error
	if size < f.Size {
		err = r.file.Truncate(size)
	}
	last := []byte("\n")
	if err == nil && size > 0 {
		_, err = r.file.ReadAt(last, size-1)
	}
	if err != nil {
		return r.failed(err)
	}
	if last[0] != '\n' {
		return r.append([]byte("\n"))
	}
	return nil
}

// append writes all of the lines, or none.
func (r *recordFile) append(lines []byte) error {
	end, err := r.file.Seek(0, io.SeekEnd)
	if err != nil {
		return r.failed(err)
	}
	_, err = r.file.Write(lines)
	if err != nil {
		_ = r.file.Truncate(end) // failing that, the torn line is left out when it is read
		return r.failed(err)
	}
	return nil
}

func (r *recordFile) failed(cause error) error {
	return text.M("cli.record_failed", "path", r.file.Name(), "cause", cause)
}
