package dataset

import (
	"math"
	"slices"
	"strings"

	"groundlab/engine/internal/read"
)

// CSV keeps no types. Guessing them from the cells would turn subject 0012 into
// 12, so they come from CDISC's naming rules, and every other variable is text.
func csvVariable(name string) Variable {
	v := Variable{Name: strings.ToUpper(strings.TrimSpace(name))}
	ends := func(suffixes string) bool {
		return slices.ContainsFunc(strings.Fields(suffixes), func(s string) bool { return strings.HasSuffix(v.Name, s) })
	}
	switch {
	case ends("SEQ DY NUM STRESN STNRLO STNRHI LLOQ ULOQ DOSE DOSTOT TAETORD AGE AVAL BASE CHG BL DUR N"):
		v.Kind = Number
	case ends("DT"):
		v.Kind = Date
	case ends("DTM"):
		v.Kind = DateTime
	case ends("TM"):
		v.Kind = Time
	}
	return v
}

// finishTable types the columns. A name only suggests a kind (ADaM's numeric
// codes end in N, but so does DOMAIN), and the values must bear it out.
func (f *fileReader) finishTable(b *Builder, t *read.Table, format Format, naIsMissing bool) *Dataset {
	d := &Dataset{Name: b.name, Format: format, Rows: b.rows}
	na := "NA"
	if naIsMissing {
		na = ""
	}
	for i := range b.columns {
		raw := &b.columns[i]
		decode := func(value []byte) cell {
			s := string(value)
			switch {
			case s == bareNA:
				s = na
			case format == Excel && raw.Kind == DateTime && !math.IsNaN(parseMoment(Date, s)):
				s += "T00:00" // a workbook stores midnight as the bare date
			}
			return csvCell(raw.Kind, s, t)
		}
		if !raw.mayBe(decode) {
			raw.Kind = Text
		}
		c := raw.finish(decode)
		f.warnMistyped(c, false)
		d.Columns = append(d.Columns, c)
	}
	// A file such as "study 12 ae.csv" says in its rows which dataset it is.
	// ADaM datasets may carry the DOMAIN that they came from.
	if domain := d.domain(); len(domain) == 2 && !isPartName(d.Name, domain) && !strings.HasPrefix(d.Name, "AD") {
		d.Name = domain
	}
	f.cells += int64(d.Rows) * int64(len(d.Columns))
	return d
}

// mayBe reports whether at least half of the column's values are of its kind or,
// like 01/02/2014, an ambiguous spelling of it. One identifier, such as 0012,
// shows that the column is no number.
func (c *rawColumn) mayBe(decode func([]byte) cell) bool {
	if c.Kind == Text {
		return true
	}
	const digits, exactDigits = "0123456789", 15
	fit, unfit := 0, 0
	for code := 1; code < c.raw.len(); code++ {
		word := strings.TrimSpace(string(c.raw.at(code)))
		if c.Kind == Number && len(word) > 1 && (word[0] == '0' || len(word) > exactDigits) && strings.Trim(word, digits) == "" {
			return false
		}
		if 2*fit > c.raw.len() {
			continue // the rest cannot outweigh them
		}
		switch v := decode(c.raw.at(code)); {
		case v.text == "":
		case !math.IsNaN(v.number) || strings.Trim(v.text, digits+"+-.,:/ ") == "":
			fit++
		default:
			unfit++
		}
	}
	// With no value to go by, a last N alone is too weak a sign: AEACN may be all "NONE".
	return fit >= unfit && (fit > 0 || !strings.HasSuffix(c.Name, "N") || strings.HasSuffix(c.Name, "STRESN"))
}

// csvCell also reads the spellings that other programs give a number or an ADaM
// date, where they are not ambiguous. The table knows its own decimal mark.
func csvCell(kind Kind, s string, t *read.Table) cell {
	word := strings.TrimSpace(s)
	switch v, isMissing := parseMissing(word); {
	case kind == Text:
		return parseCell(Text, s)
	case isMissing:
		return v
	case read.Missing(word):
		return missing
	case kind != Number:
		return parseCell(kind, isoMoment(kind, word))
	}
	t.Row[0] = word
	if x, err := t.Number(0); err == nil && !strings.HasSuffix(word, "%") {
		return numberCell(Number, x)
	}
	return cell{text: word, number: math.NaN()}
}
