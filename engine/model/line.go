package model

import (
	"encoding/json"
	"hash/crc32"

	"groundlab/engine/input"
	"groundlab/engine/text"
)

// line is a header or a call. A call is held in memory, or left in a large file
// until a run asks for it.
type line struct {
	header *entry // nil for a call
	key    digest
	size   int // without the line end
	// passing says that its reply has a flaw which another try may not have.
	passing bool

	data []byte
	held *answer
	// decode stands in for held in a built-in recording.
	decode func() (answer, error)

	file     *input.File
	offset   int64
	checksum uint32
}

// heldLine holds an entry, with the data that spells it.
func heldLine(e entry, data []byte) line {
	if e.Model != nil {
		return line{header: new(e), size: len(data), data: data}
	}
	if e.Reply != nil && e.Reply.Unusable == "" && plainlyCut(*e.Request, e.Reply.PromptTokens) {
		e.Reply = new(e.Reply.flawed(PromptCut))
	}
	passing := e.Reply != nil && e.Reply.Unusable.Passing()
	return line{key: e.key(), size: len(data), passing: passing, data: data, held: new(e.answer())}
}

// newLine holds an entry as a file will give it back, so that a live run and its
// replay see the same bytes.
func newLine(e entry) (line, error) {
	data, err := e.encode()
	if err != nil {
		return line{}, err
	}
	var read entry
	err = json.Unmarshal(data, &read)
	if err != nil {
		return line{}, err
	}
	return heldLine(read, data), nil
}

// leftIn returns a call that notes only where it is in a file.
func (l line) leftIn(file *input.File, offset int64) line {
	if l.passing { // the file may not say so
		return l
	}
	return line{key: l.key, size: l.size, file: file, offset: offset, checksum: crc32.ChecksumIEEE(l.data)}
}

// read returns the line's data, and refuses a file that now has other data there.
func (l line) read() ([]byte, error) {
	if l.file == nil {
		return l.data, nil
	}
	data := make([]byte, l.size)
	n, _ := l.file.Data.ReadAt(data, l.offset) // any error leaves it short
	if n < l.size || crc32.ChecksumIEEE(data) != l.checksum {
		return nil, text.M("recording.changed", "file", l.file.Name)
	}
	return data, nil
}

func (l line) answer() (answer, error) {
	if l.held != nil {
		return *l.held, nil
	}
	if l.decode != nil {
		return l.decode()
	}
	var a answer
	data, err := l.read()
	if err == nil {
		err = json.Unmarshal(data, &a)
	}
	return a, err
}

// sizeOf counts the bytes that lines take in a file.
func sizeOf(lines []line) (size int64) {
	for _, l := range lines {
		size += int64(l.size) + 1
	}
	return size
}
