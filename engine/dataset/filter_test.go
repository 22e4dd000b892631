package dataset

import (
	"fmt"
	"strings"
	"testing"
)

func events() *Dataset {
	b := NewBuilder("AE", "", Variable{Name: "ID"}, Variable{Name: "TERM"}, Variable{Name: "DY", Kind: Number},
		Variable{Name: "ENDY", Kind: Number}, Variable{Name: "STDTC"}, Variable{Name: "ADT", Kind: Date}, Variable{Name: "RES"})
	b.Add("01", "Skin rash", "10", "12", "2014-02-01", "2014-02-01", "9")
	b.Add("1", "COUGH", "-2", "", "2014", "", "10")
	b.Add("02", "头痛", "", "3", "2013-12-30", "2013-12-30", "<1")
	b.Add("01", "Crohn's", "9", "8", "", "2014-01-02", "")
	b.Add("03", "COUGH", ".A", "", "2015-01", "", "100")
	return b.Dataset()
}

func TestFilterReadsAsAWhereClause(t *testing.T) {
	for condition, want := range map[string]string{
		"": "[0 1 2 3 4]", "cough": "[1 4]", "头痛": "[2]", "rash 01": "[0]", `"skin rash"`: "[0]",
		"ID = 01": "[0 3]", "id=1": "[1]", "where term eq 'Crohn''s';": "[3]", "TERM = “cough”": "[1 4]",
		"DY < 10": "[1 3]", "DY<-1": "[1]", "DY>=-2": "[0 1 3]", "DY = 9.0": "[3]", "DY != 9": "[0 1 2 4]",
		"DY is missing": "[2 4]", "missing(DY)": "[2 4]", "DY = .": "[2 4]", "DY = .A": "[4]", "STDTC = ''": "[3]", "DY is not null": "[0 1 3]",
		"DY > ENDY": "[3]", "DY between 9 and 10 and ID = 01": "[0 3]", "RES > 9": "[1 4]",
		"STDTC >= 2014": "[0 1 4]", "ADT > 2014-01-01": "[0 3]", "ADT = '02JAN2014'd": "[3]", "ADT < 2014": "[2]",
		"ID in (02, 03)": "[2 4]", "ID not in （01，1）": "[2 4]", "TERM contains OU": "[1 4]", "TERM like 'c%_s'": "[3]", "TERM =: sk": "[0]",
		"ID = 02 or ID = 01 and DY = 9": "[2 3]", "not (ID = 02 or ID = 01)": "[1 4]",
		"DY between 10 and 9": "[0 3]", "cough and ID = 03": "[4]", "cough or ID = 02": "[1 2 4]", "ID = 01 DY = 9": "[3]", "ID in (02 03)": "[2 4]",
		"TERM = FEVER": "[]", "TERM != N": "[0 1 2 3 4]", "STDTC < '01JAN2014'd": "[1 2]", `"term"`: "[]",
	} {
		rows, err := events().Filter(t.Context(), condition)
		equal(t, fmt.Sprint(condition, " ", err), fmt.Sprint(rows), want)
	}
}

func TestWideSignsReadAsPlainOnesOutsideQuotes(t *testing.T) {
	for wide, narrow := range map[string]string{
		"TERM＝cough": "TERM=cough", "TERM ＝ 头痛。": "TERM = 头痛", "DY＞＝９；": "DY>=9", "DY ≥ 10": "DY >= 10", "DY≤−2": "DY<=-2", "DY≠9": "DY!=9",
		"DY《10": "DY<10", "ＤＹ　！＝　９．０": "DY != 9", "ID in （02、03）": "ID in (02, 03)", "ID＝01＆DY＝9｜ID＝02": "ID=01&DY=9|ID=02",
		"TERM ＝： sk": "TERM =: sk", "TERM like c％": "TERM like c%", "TERM＝「skin rash」": "TERM='skin rash'", "TERM＝＂cough＂": "TERM=cough",
		"ADT ＞ ２０１４－０１－０１": "ADT > 2014-01-01",
	} {
		got, err := events().Filter(t.Context(), wide)
		want, _ := events().Filter(t.Context(), narrow)
		if len(got) == 0 || fmt.Sprint(got) != fmt.Sprint(want) {
			t.Errorf("%s gives %v, %v; want %v", wide, got, err, want)
		}
	}
	b := NewBuilder("AE", "", Variable{Name: "TERM"})
	for _, term := range []string{"发热（高）", "发热(高)", "Ｂ型：轻"} {
		b.Add(term)
	}
	d := b.Dataset()
	for condition, want := range map[string]string{"TERM＝“发热（高）”": "[0]", "TERM＝'发热(高)'": "[1]", "TERM＝Ｂ型：轻": "[2]", "Ｂ型": "[2]"} {
		rows, err := d.Filter(t.Context(), condition)
		equal(t, fmt.Sprint(condition, " ", err), fmt.Sprint(rows), want)
	}
}

func TestUnreadableFilterIsAnErrorAndNotZeroRows(t *testing.T) {
	for _, condition := range []string{
		"DY≈9", "DY大于9", "TERM:cough", "TERM：cough", "TERM等于头痛", "TERM = 【cough】", "TERM = [cough]", "TERM = ”cough”", "ID = 01或02", "ID = 01/02",
		"TERM = cough\u200b", "TERM like *ou*", "TERM＝", "＝", "TERM = cough，DY = 9", "TERM ＝＝＝ cough", "TERM = cough；DY = 9",
	} {
		if rows, err := events().Filter(t.Context(), condition); err == nil {
			t.Errorf("%s gives %v", condition, rows)
		}
	}
}

func TestBadFilterNamesItsFault(t *testing.T) {
	for condition, want := range map[string]string{
		"AGE > 1": `no variable "AGE"`, "DY > high": "Give a number", "ADT > 01/02/2014": "2021-03-05", "DY >": "ends too soon",
		"(cough": "lacks a )", "'cough": "lacks a '", "DY = 1)": `")"`, strings.Repeat("(", 600): "limit of 500",
		"ENDY - DY > 30": "ENDY is a variable", "ENDY > DY + 1": `"+" beside`, "ENDY-DY > 1": "no variable", "upcase(TERM) = 'X'": "no functions",
		"ADT > '01JAN14'd": "cannot read", "ADT > '02JAN2014:10:00'dt": "cannot read", "ADT > 19725": "2021-03-05", "ADT <= 2014-01": "2021-03-05",
		"STDTC >= 01JAN2014": "2021-03-05", "STDTC >= '01JAN2014'": "2021-03-05", "STDTC > 2014-1-2": "2021-03-05", "STDTC > 20140102": "2021-03-05",
		"TERM = skin rash": `"rash" beside`, "TERM contains skin rash": `"rash" beside`, "TERM in (skin rash)": "neither", "if DY > 1": `"if" beside`,
		"DY = 9 or 10": `after "or"`, "TERM contains RES": "RES is a variable", "DY": "needs a comparison", "DY => 1": "DY is a variable",
		"ADT < STDTX": "the variable STDTC", "TERM = TREM": "the variable TERM", "TERM ne DECOD": "neither", "TERM < DECOD": "neither",
		"TERMS not in (A)": "no variable", "DY > 1 and STDTCC": "the variable STDTC",
	} {
		if _, err := events().Filter(t.Context(), condition); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20s: got %v, want %q", condition, err, want)
		}
	}
}

func TestFilterAsSASHoldsMissingLeastAndMindsCase(t *testing.T) {
	for condition, want := range map[string]string{
		"DY < 10": "[1 2 3 4]", "DY > ENDY": "[1 3]", "DY = .": "[2]", "TERM = 'cough'": "[]", "TERM = cough": "[1 4]", "TERM contains 'Skin'": "[0]",
	} {
		rows, err := events().FilterAsSAS(t.Context(), condition)
		equal(t, fmt.Sprint(condition, " ", err), fmt.Sprint(rows), want)
	}
}

func TestSortIsStableWithMissingFirst(t *testing.T) {
	for list, want := range map[string]string{
		"": "[0 1 2 3 4]", "DY": "[2 4 1 3 0]", "-dy": "[0 3 1 2 4]", "DY desc": "[0 3 1 2 4]", "descending DY": "[0 3 1 2 4]",
		`-"DY"`: "[0 3 1 2 4]", "ID, DY": "[3 0 1 2 4]", "RES": "[3 0 1 4 2]", "STDTC": "[3 2 1 0 4]", "ADT -ID": "[4 1 2 3 0]",
	} {
		rows := []int{0, 1, 2, 3, 4}
		keys, err := events().SortKeys(list)
		if err != nil || Sort(t.Context(), rows, keys) != nil {
			t.Fatal(list, err)
		}
		equal(t, list, fmt.Sprint(rows), want)
	}
	for _, list := range []string{"AGE", "DY, -DY", "-"} {
		if _, err := events().SortKeys(list); err == nil || strings.Contains(err.Error(), "⟦") {
			t.Errorf("%s: got %v", list, err)
		}
	}
}

func FuzzFilter(f *testing.F) {
	f.Add("not (DY between 1 and 9 or ID in (01, '1')) and ADT > '02JAN2014'd TERM like 'c%' missing(DY) DY is not null")
	d := events()
	f.Fuzz(func(t *testing.T, condition string) {
		if rows, err := d.Filter(t.Context(), condition); err != nil && rows != nil || len(rows) > d.Rows {
			t.Fatal(rows, err)
		}
	})
}
