package dataset

import (
	"encoding/json"
	"strings"

	"groundlab/engine/internal/read"
	"groundlab/engine/text"
)

// jsonText is a piece of metadata that should be a string. A flaw in one costs no
// data, so it is noted and not refused.
type jsonText struct {
	text string
	flaw string // what stood there instead
}

// UnmarshalJSON also takes ["text"], as R writes a string unless told not to.
func (t *jsonText) UnmarshalJSON(data []byte) error {
	var boxed []string
	switch {
	case json.Unmarshal(data, &t.text) == nil:
	case json.Unmarshal(data, &boxed) == nil && len(boxed) == 1:
		t.text = boxed[0]
	default:
		t.flaw = read.Clip(string(data))
	}
	return nil
}

// jsonColumn is a variable as Dataset-JSON 1.1 describes it.
type jsonColumn struct {
	Name, Label, DataType, TargetDataType, DisplayFormat jsonText
}

// kind tells ADaM's dates, which are to become numbers, from SDTM's, which are text.
func (c jsonColumn) kind() Kind {
	switch dataType := strings.ToLower(c.DataType.text); {
	case dataType == "integer", dataType == "float", dataType == "double", dataType == "decimal":
		return formatKind(c.DisplayFormat.text)
	case c.TargetDataType.text == "":
		return Text
	case dataType == "date":
		return Date
	case dataType == "datetime":
		return DateTime
	case dataType == "time":
		return Time
	}
	return Text
}

// checkMetadata names the first flaw in the metadata, and counts them all.
func (j *jsonReader) checkMetadata() {
	var attributes, flaws []string
	note := func(attribute string, t jsonText) {
		if t.flaw != "" {
			attributes, flaws = append(attributes, attribute), append(flaws, t.flaw)
		}
	}
	note("name", j.name)
	note("label", j.label)
	for _, c := range j.columns {
		name := read.Clip(c.Name.text) + "."
		note("columns.name", c.Name)
		note(name+"label", c.Label)
		note(name+"dataType", c.DataType)
		note(name+"targetDataType", c.TargetDataType)
		note(name+"displayFormat", c.DisplayFormat)
	}
	if len(flaws) > 0 {
		j.warn(text.M("dataset.json_flaw", "file", j.file.Name, "attribute", attributes[0], "value", flaws[0], "count", len(flaws)))
	}
}
