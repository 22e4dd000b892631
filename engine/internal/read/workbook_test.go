package read

import (
	"archive/zip"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"strconv"
	"strings"
	"testing"
	"time"

	"groundlab/engine/rng"
	"groundlab/engine/text"
)

// workbook writes an .xlsx file. Style 1 is a date, 2 a Chinese date, 3 a custom
// date and time and 4 a number of days. Shared text 0 is "shared". Sheets are S0, S1 and so on.
func workbook(properties string, sheets ...string) string {
	const relations = `xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships"`
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	add := func(name, content string) {
		part, _ := archive.CreateHeader(&zip.FileHeader{Name: "xl/" + name})
		part.Write([]byte(content))
	}
	list, targets := "", ""
	for i, rows := range sheets {
		list += fmt.Sprintf(`<sheet name="S%d" r:id="r%[1]d"/>`, i)
		targets += fmt.Sprintf(`<Relationship Id="r%d" Target="s%[1]d.xml"/>`, i)
		add(fmt.Sprintf("s%d.xml", i), "<worksheet><sheetData>"+rows+"</sheetData></worksheet>")
	}
	add("workbook.xml", "<workbook "+relations+"><workbookPr "+properties+"/><sheets>"+list+"</sheets></workbook>")
	add("_rels/workbook.xml.rels", "<Relationships>"+targets+"</Relationships>")
	add("sharedStrings.xml", `<sst uniqueCount="4000000000"><si><r><t>sha</t></r><r><t>red</t></r><rPh><t>guide</t></rPh></si></sst>`)
	add("styles.xml", `<styleSheet><numFmts><numFmt numFmtId="164" formatCode="d/m/yy h:mm"/>`+
		`<numFmt numFmtId="165" formatCode="[Red]0.0&quot; days&quot;\h"/></numFmts><cellXfs>`+
		`<xf numFmtId="0"/><xf numFmtId="14"/><xf numFmtId="31"/><xf numFmtId="164"/><xf numFmtId="165"/></cellXfs></styleSheet>`)
	archive.Close()
	return out.String()
}

// sheetRow writes a row. A cell with a > is the rest of its XML, and "" is left out.
func sheetRow(number int, cells ...string) string {
	row := fmt.Sprintf(`<row r="%d">`, number)
	for i, cell := range cells {
		if cell != "" && !strings.Contains(cell, ">") {
			cell = `t="inlineStr"><is><t>` + cell + "</t></is>"
		}
		if cell != "" {
			row += fmt.Sprintf(`<c r="%c%d" %s</c>`, 'A'+i, number, cell)
		}
	}
	return row + "</row>"
}

func TestWorkbookCellsAreSpelledPlainly(t *testing.T) {
	for _, c := range []struct{ properties, cell, want string }{
		{"", `><v>1.1000000000000001</v>`, "1.1"}, {"", `><v>1E-3</v>`, "0.001"}, {"", `t="b"><v>0</v>`, "FALSE"},
		{"", `t="s"><v>0</v>`, "shared"}, {"", `s="1" t="s"><v>0</v>`, "shared"}, {"", `t="e"><v>#N/A</v>`, "#N/A"},
		{"", `><f>1+1</f><v>2</v>`, "2"}, {"", `s="1"><v>41641</v>`, "2014-01-02"}, {"", `s="2"><v>41641</v>`, "2014-01-02"},
		{"", `s="1"><v>1</v>`, "1900-01-01"}, {`date1904="1"`, `s="1"><v>40179</v>`, "2014-01-02"},
		{"", `s="3"><v>41641.604166666664</v>`, "2014-01-02T14:30:00"}, {"", `s="3"><v>0.60416666666666663</v>`, "14:30:00"},
		{"", `s="4"><v>3</v>`, "3"}, {"", `s="1" t="str"><f>IF(1,"",1)</f><v></v>`, ""}, {"", `t="d"><v>2014-01-02T00:00:00Z</v>`, "2014-01-02"},
		{"", `t="inlineStr"><is><r><t>a</t></r><r><t>b</t></r><rPh><t>c</t></rPh></is>`, "ab"}, {"", "a_x000D__x0009_b_x005F_x0041_", "a\tb_x0041_"},
	} {
		got, _, err := all(workbook(c.properties, sheetRow(1, "id", "x")+sheetRow(2, "a", c.cell)), "")
		if err != nil || got[1][1] != c.want {
			t.Errorf("%s: got %q, %v, want %s", c.cell, got, err, c.want)
		}
	}
}

func TestWorkbookTimesComeBackToTheSecond(t *testing.T) {
	r, rows := rng.Keyed("times"), sheetRow(1, "when")
	var want []string
	for i := range 3 * sampleRows {
		seconds := 1 + r.IntN(86_399) + 86_400*r.IntN(20_000)
		days := strconv.FormatFloat(25569+float64(seconds)/86_400, 'g', 17, 64)
		rows += sheetRow(2*i+2, `s="3"><v>`+days+"</v>")
		want = append(want, time.Unix(int64(seconds), 0).UTC().Format("2006-01-02T15:04:05"))
	}
	got, _, err := all(workbook("", rows), "")
	if err != nil || len(got) != len(want)+1 {
		t.Fatal(len(got), err)
	}
	for i, moment := range want {
		if got[i+1][0] != moment {
			t.Fatalf("got %s, want %s", got[i+1][0], moment)
		}
	}
}

func TestWorkbookIsReadFromItsSheetOfData(t *testing.T) {
	notes := sheetRow(1, "made", "by", "me", "today")
	data := sheetRow(1, "Results") + sheetRow(3, "id", "note", "score") + sheetRow(4, " a ", "", "><v>1.234</v>") + sheetRow(9, "b") + sheetRow(10, "Total", "", "1")
	content := workbook("", notes, "", data)
	got, table, err := all(content, "", "score")
	if want := `[["id" "note" "score"] ["a" "" "1.234"] ["b" "" ""]]`; err != nil || fmt.Sprintf("%q", got) != want || table.Line != 9 {
		t.Fatalf("got %q, %v", got, err)
	}
	if said := fmt.Sprint(table.Warnings); len(table.Warnings) != 3 || !strings.Contains(said, `"S2" was read, and not S0.`) {
		t.Errorf("warnings: %s", said)
	}
}

func TestWorkbookThatWouldBeMisreadIsRefused(t *testing.T) {
	with := func(cell string) string { return workbook("", sheetRow(1, "id")+sheetRow(2, cell)) }
	for content, want := range map[string]string{
		with(`><f>1+1</f><v></v>`):                      "formula in A2",
		with(`><f>1+1</f>`):                             "formula in A2",
		with(`t="s"><v>7</v>`):                          "A2 is damaged",
		with(`t="s"><v>-1</v>`):                         "A2 is damaged",
		with(`s="9"><v>1</v>`):                          "A2 is damaged",
		with(`><v>1</v></c><c r="A2"><v>2</v>`):         "A2 is damaged",
		with(`><v>1</v></c><c r="XFD1048576"><v>2</v>`): "XFD1048576 lies far",
		with(`><v>1`):                                   "damaged",
		strings.Replace(with("abc"), "abc", "abd", 1):   "checksum",
		with("a")[:200]:                                 "damaged",
		workbook("", ""):                                "no data",
	} {
		if _, _, err := all(content, ""); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestCellsAndRowsNeedNoAddress(t *testing.T) {
	got, table, err := all(workbook("", sheetRow(1, "a", "b")+`<row><c/><c><v>2</v></c><c r="XFD2" s="1"/></row>`), "")
	if err != nil || fmt.Sprintf("%q", got) != `[["a" "b"] ["" "2"]]` || table.Line != 2 {
		t.Errorf("got %q, %v", got, err)
	}
}

// repack writes a workbook's parts again, as change leaves their headers and XML.
func repack(content string, change func(*zip.FileHeader, string) string) string {
	var out bytes.Buffer
	from, _ := zip.NewReader(strings.NewReader(content), int64(len(content)))
	to := zip.NewWriter(&out)
	for _, f := range from.File {
		r, _ := f.Open()
		data, _ := io.ReadAll(r)
		header := &zip.FileHeader{Name: f.Name}
		changed := change(header, string(data))
		header.CRC32, header.CompressedSize64 = crc32.ChecksumIEEE([]byte(changed)), uint64(len(changed))
		header.UncompressedSize64 = cmp.Or(header.UncompressedSize64, header.CompressedSize64)
		part, _ := to.CreateRaw(header)
		io.WriteString(part, changed)
	}
	to.Close()
	return out.String()
}

func TestHiddenSheetIsNotRead(t *testing.T) {
	got, _, err := all(repack(workbook("", sheetRow(1, "a", "b", "c"), sheetRow(1, "shown")), func(_ *zip.FileHeader, xml string) string {
		return strings.Replace(xml, `name="S0"`, `name="S0" state="veryHidden"`, 1)
	}), "")
	if err != nil || got[0][0] != "shown" {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestPartThatLiesAboutItsSizeIsRefused(t *testing.T) {
	for size, want := range map[uint64]string{10: "damaged", 190 * megabyte: "damaged", 1 << 40: "limit"} {
		_, _, err := all(repack(workbook("", sheetRow(1, "id")), func(header *zip.FileHeader, xml string) string {
			if header.Name == "xl/s0.xml" {
				header.UncompressedSize64 = size
			}
			return xml
		}), "")
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("size %d: got %v, want %q", size, err, want)
		}
	}
}

func TestDamagedWorkbookIsReadRightOrRefusedByName(t *testing.T) {
	sound := workbook("", sheetRow(1, "id", "when", "x")+sheetRow(2, `t="s"><v>0</v>`, `s="1"><v>41641</v>`, `><v>1.5</v>`))
	want, _, _ := all(sound, "")
	r := rng.Keyed("damage")
	damage := func(s string) string {
		const marks = "-019AZ<>/\"\x00\xff"
		at := r.IntN(len(s))
		return s[:at] + string(marks[r.IntN(len(marks))]) + s[at+1:]
	}
	for i := range 4000 {
		content, inZip := damage(sound), i%2 == 0
		if !inZip { // a faulty writer's checksums hold, so its cells may be anything
			content = repack(sound, func(_ *zip.FileHeader, xml string) string { return []string{damage(xml), xml, xml}[r.IntN(3)] })
		}
		got, _, err := all(content, "")
		if message, worded := errors.AsType[text.Message](err); err != nil && (!worded || message.Values["file"] == nil) {
			t.Fatalf("trial %d: %v", i, err)
		}
		if err == nil && inZip && IsWorkbook([]byte(content)) && fmt.Sprint(got) != fmt.Sprint(want) {
			t.Fatalf("trial %d: got %q", i, got)
		}
	}
}
