package dataset

import (
	"strings"
	"testing"

	"groundlab/engine/internal/testenv"
)

func TestCSVReadsTheSameHoweverItIsSaved(t *testing.T) {
	const clean = "USUBJID,AVAL,ADT,AESTDTC\n007,1.5,2014-01-02,2014-01\n008,,,\n"
	with := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(clean) }
	for name, content := range map[string]string{
		"clean":         clean,
		"Excel":         "\uFEFF" + with("\n", "\r\n", "2014-01-02", "2014/1/2"),
		"decimal comma": with(",", ";", ".", ","),
		"tabs":          with(",", "\t"),
		"lower case":    strings.ToLower(clean),
		"title":         "Adverse events\n\n" + clean + ",,,\n",
		"labels above":  "Subject,Value,Date,Start\n" + clean,
		"labels below":  with("AESTDTC\n", "AESTDTC\nUnique Subject Identifier,Value,Date,Start\n"),
		"SAS":           with("2014-01-02", "02JAN2014", "008,,,", "008,.,.,"),
		"R":             with("008,,,", "008,NA,NA,"),
		"pandas":        with("2014-01-02", "2014-01-02 00:00:00", "1.5", "1.50"),
	} {
		for _, ext := range []string{".csv", ".txt"} {
			equal(t, name+ext, dump(only(t, file("adae"+ext, content))), "ADAE 2\nUSUBJID text 007|008\nAVAL number 1.5|\nADT date 2014-01-02|\nAESTDTC text 2014-01|\n")
		}
	}
}

func TestCSVKeepsIdentifiersAndTermsAsText(t *testing.T) {
	d := only(t, file("x.csv", "SUBJID,RANDNUM,LBORRES,AEACN,AESER,AESTDTC,AETERM\n1.0,0012,1e3,NONE,NA,02JAN2014, RASH\n"))
	equal(t, "cells", dump(d), "X 1\nSUBJID text 1.0\nRANDNUM text 0012\nLBORRES text 1e3\nAEACN text NONE\nAESER text NA\nAESTDTC text 02JAN2014\nAETERM text  RASH\n")
}

func TestAmbiguousCellIsKeptAndNamed(t *testing.T) {
	study := mustRead(t, UTF8, file("x.csv", "AVAL;ADT\n1;01/02/2014\n1,234;19725\n"))
	equal(t, "cells", dump(study.Datasets...), "X 2\nAVAL number 1|1,234\nADT date 01/02/2014|19725\n")
	warns(t, study, "row 2", "AVAL", "1,234")
	warns(t, study, "row 1", "ADT", "01/02/2014", "2 such cells")
}

func TestCSVTakesItsNameFromDomainWhenTheFileHasAnother(t *testing.T) {
	for name, want := range map[string]string{"study 12 ae.csv": "AE", "aeab.csv": "AEAB", "adae.csv": "ADAE"} {
		equal(t, name, only(t, file(name, "DOMAIN,USUBJID\nAE,1\n")).Name, want)
	}
}

func TestCSVFollowsTheEncoding(t *testing.T) {
	f := file("ae.csv", "USUBJID,AETERM\n1,\xcd\xb7\xcd\xb4\n2,\xb8\xb9\xd0\xba\n")
	equal(t, "cells", cells(mustRead(t, GB18030, f).Datasets[0], "AETERM"), "头痛|腹泻")
	warns(t, mustRead(t, UTF8, f), "line 3", "encoding")
}

func TestNotesAreSkipped(t *testing.T) {
	study := mustRead(t, UTF8, file("readme.txt", "First, merge by USUBJID, then sort.\n"), file("empty.txt", ""), file("define.xml", "<"))
	equal(t, "skipped", strings.Join(study.Skipped, " "), "define.xml empty.txt readme.txt")
}

func TestARowThatMayHoldUnitsIsNamed(t *testing.T) {
	warns(t, mustRead(t, UTF8, file("vs.csv", "USUBJID,VSORRES\n,(kg)\n1,70\n")), "line 2", "USUBJID", "units")
}

func TestBareNAIsMissingWhereRWroteIt(t *testing.T) {
	for _, c := range []struct{ writer, content, want, warning string }{
		{"write.csv", `"USUBJID","AESER"` + "\n" + `"S-1",NA` + "\n" + `"S-2","NA"`, "|NA", ""},
		{"write.csv2", `"";"USUBJID";"AESER"` + "\n" + `"1";"S-1";NA` + "\n" + `"2";"S-2";""`, "|", ""},
		{"readr", "USUBJID,AESER\nS-1,NA\nS-2,\"NA\"", "|NA", ""},
		{"readr", "USUBJID,AESER,AEENDTC\nS-1,NA,NA\nS-2,Y,2024", "|Y", "as a missing value"},
		{"SAS", "USUBJID,AESER,AETERM\nS-1,NA,\nS-2,Y,\"RASH, ARM\"", "NA|Y", ""},
		{"unknown", "USUBJID,AESER\nS-1,NA\nS-2,Y", "NA|Y", "as the term"},
	} {
		study := mustRead(t, UTF8, file("ae.csv", c.content))
		equal(t, c.writer, cells(study.Datasets[0], "AESER"), c.want)
		equal(t, c.writer+" warns", len(study.Warnings) > 0, c.warning != "")
		if c.warning != "" {
			warns(t, study, "line 2", "AESER", c.warning)
		}
	}
	study := mustRead(t, UTF8, caseFiles(t, "r-csv/study")...)
	equal(t, "r-csv", cells(study.Dataset("DM"), "DTHFL")+" "+cells(study.Dataset("DS"), "DSSTDTC"), "| 2024-04-01|")
}

func TestEachSheetOfAWorkbookIsADataset(t *testing.T) {
	study := mustRead(t, UTF8, testenv.Files(t, "testdata/study.xlsx")...)
	equal(t, "cells", dump(study.Datasets...), "ADAE 2\nUSUBJID text 007|008\nAESER text NA|\nASTDTM datetime 2024-03-05T14:30:00|2024-03-06T00:00:00\n"+
		"DM 2\nSTUDYID text S|S\nUSUBJID text 007| 008\nAGE number 61|\nRFSTDTC text 2024-03|2024-03-05\n")
	equal(t, "label", study.Dataset("DM").Column("AGE").Label, "Age")
	warns(t, study, "Read me", "skipped")
}

func TestRowsUnderTheNamesAreNoRecords(t *testing.T) {
	for _, subheads := range []string{
		"Study Identifier,Unique Subject Identifier,Age\nChar,Char,Num\n12,20,8\n",
		"Study,Subject,Age\nchar,CHAR , num\n$12.,$20.,8\n",
		",,Age\ntext,text,integer\n12,,8\n",
		"study identifier,,Age\ncharacter,character,numeric\n",
	} {
		d := only(t, file("dm.csv", "STUDYID,USUBJID,AGE\n"+subheads+"S,1,61\nS,2,70\n"))
		equal(t, subheads, cells(d, "AGE")+" "+d.Column("AGE").Label, "61|70 Age")
	}
}

func TestPaddedNAIsMissingInANumber(t *testing.T) {
	const columns = `[{"name":"X","dataType":"decimal"},{"name":"T","dataType":"string"}]`
	d := only(t, file("a.json", `{"itemGroupOID":"A","columns":`+columns+`,"rows":[["  NA"," NA"],["NA ","NA"],["  1.5",NA]]}`))
	equal(t, "JSON", cells(d, "X")+" and "+cells(d, "T"), "||1.5 and  NA|NA|")
	equal(t, "CSV", cells(only(t, file("ae.csv", "USUBJID,AESTDY\nA,\" NA\"\nB,  NA\nC,\" 12\"\n")), "AESTDY"), "||12")
}

func TestDamagedWorkbookDoesNotStopTheOthers(t *testing.T) {
	study := mustRead(t, UTF8, append(caseFiles(t, "damaged-workbook/scores.xlsx"), caseFiles(t, "date-formula/dm.xlsx")...)...)
	equal(t, "rows", study.Dataset("DM").Rows, 3)
	warns(t, study, "scores.xlsx", "B2 is damaged")
}
