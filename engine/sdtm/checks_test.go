package sdtm_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"groundlab/engine/dataset"
	"groundlab/engine/internal/testenv"
	"groundlab/engine/sdtm"
	"groundlab/engine/text"
)

// studyOf builds datasets from a name, a header and rows, each ended by a bar.
func studyOf(tables ...string) *dataset.Study {
	study := &dataset.Study{}
	for _, table := range tables {
		lines := strings.Split(table, "|")
		var variables []dataset.Variable
		for name := range strings.SplitSeq(lines[1], ",") {
			variables = append(variables, dataset.Variable{Name: name})
		}
		b := dataset.NewBuilder(lines[0], "", variables...)
		for _, line := range lines[2:] {
			b.Add(strings.Split(line, ",")...)
		}
		study.Datasets = append(study.Datasets, b.Dataset())
	}
	return study
}

// skipped checks that a check is a gap, for a reason that names what is absent.
func (f figures) skipped(check sdtm.Check, name, absent string) {
	f.Helper()
	f.optional(sdtm.Count{Check: check, Dataset: name}.Name(), nil)
	if !slices.ContainsFunc(f.NotChecked, func(g sdtm.Gap) bool {
		return g.Check == check && g.Dataset == name && strings.Contains(g.Reason.Error(), absent)
	}) {
		f.Errorf("%s of %s is not listed as lacking %s", check, name, absent)
	}
}

func TestPartialDateIsUndeterminable(t *testing.T) {
	strict, interval := check(t, read(t, testenv.Case(t, "partial-dates")))
	strict.rows("teae.before")
	strict.rows("teae.on_or_after", 1, 2, 9)
	strict.rows("teae.undeterminable", 3, 4, 5, 6, 7, 8, 10, 11)
	strict.rows("ae.not_iso8601", 10, 11)
	strict.rows("ae.start_after_end")
	strict.rows("ae.start_after_end_undeterminable", 1, 2, 9)
	interval.rows("teae.before", 4, 6)
	interval.rows("teae.undeterminable", 3, 5, 7, 8, 10, 11)
	interval.rows("ae.start_after_end", 9)
}

func TestDatesGovernsEveryComparison(t *testing.T) {
	strict, interval := check(t, studyOf(
		"DM|USUBJID,RFSTDTC,RFXSTDTC,RFXENDTC,RFICDTC,DTHFL,DTHDTC|A,2021-03-05,2021-01,2021-02,2021-04,Y,2021-06",
		"EX|USUBJID,EXSTDTC,EXENDTC|A,2021-03-05,2021-07-01",
		"DS|USUBJID,DSCAT,DSDECOD,DSSTDTC|A,DISPOSITION EVENT,DEATH,2020",
		"AE|USUBJID,AESEQ,AESTDTC,AEENDTC,AESTDY,AEOUT|A,1,2021-08,2021-07,3,FATAL",
		"ADAE|USUBJID,AESEQ,TRTEMFL|A,1,N",
	))
	for name := range strings.FieldsSeq(`dm.rfxstdtc_mismatch dm.rfxendtc_mismatch dm.consent_after_dose dm.death_mismatch
		ds.before_first_dose ds.disposition_before_dose ae.start_after_end ae.fatal_end_date
		ae.after_death ex.after_death adae.trtemfl_mismatch`) {
		strict.rows(name)
		strict.rows(name+"_undeterminable", 1)
		interval.rows(name, 1)
	}
	strict.rows("ae.study_day_mismatch", 1) // a partial date has no study day, however it is read
	interval.rows("ae.study_day_mismatch", 1)
}

func TestKeysAndParentsSpanSplitFiles(t *testing.T) {
	f, _ := check(t, read(t, testenv.Case(t, "split-and-supp")))
	f.rows("qsaa.duplicate_key_rows", 2)
	f.rows("qsbb.duplicate_key_rows", 1)
	f.rows("suppqsbb.no_parent", 2)
	if c, _ := f.Find("qsaa.duplicate_key_rows"); !strings.HasSuffix(c.Examples[0].Why.Error(), "row 1 of QSBB") {
		t.Errorf("the example does not name the other row: %v", c.Examples[0].Why)
	}
}

func TestDomainGivenWholeAndSplitRepeatsNothing(t *testing.T) {
	f, _ := check(t, studyOf("LB|USUBJID,LBSEQ|A,1|A,2|B,1", "LBCH|USUBJID,LBSEQ|A,1", "LBHE|USUBJID,LBSEQ|A,2|B,1"))
	for _, name := range []string{"lb", "lbch", "lbhe"} {
		f.rows(name + ".duplicate_key_rows")
	}
}

func TestSequenceNumbersCompareAsNumbers(t *testing.T) {
	f, _ := check(t, studyOf("AE|USUBJID,AESEQ|A,1|A,1.0|a,1|A,2",
		"SUPPAE|RDOMAIN,USUBJID,IDVAR,IDVARVAL,QNAM|AE,A,AESEQ,02,X|AE,a,AESEQ,2,X|AE,A,AEGRPID,1,X|,A,AESEQ,1,X"))
	f.rows("ae.duplicate_key_rows", 1, 2)
	f.rows("suppae.no_parent", 2, 3, 4)
}

func TestEqualCountsDoNotHideAnOrphan(t *testing.T) {
	f, _ := check(t, studyOf("DM|USUBJID|A|B", "AE|USUBJID,AESEQ|A,1|b,1|b,2|,3"))
	f.value("ae.subjects", 2)
	f.value("ae.not_in_dm", 1)
	f.rows("ae.not_in_dm", 2, 3)
	f.rows("ae.no_records", 2)
	f.rows("ae.required_values", 4)
}

func TestPopulationsNest(t *testing.T) {
	f, _ := check(t, studyOf("DM|USUBJID,ARMCD|A,X|B,X|C,Scrnfail|D,|E,X", "ADSL|USUBJID,SAFFL,EFFFL|A,Y,N|B,N,Y|C,Y,N"))
	f.value("population.randomised", 3)
	f.rows("adsl.population_order", 2, 3)
}

func TestStudyDayHasNoDayZero(t *testing.T) {
	f, _ := check(t, studyOf("DM|USUBJID,RFSTDTC|A,2020-02-28T23:00",
		"LB|USUBJID,LBDTC,LBDY|A,2020-02-27,-1|A,2020-02-28T01:00,1|A,2020-03-01,3|A,2020-02-27,0|A,2020-02-28,0|A,2020-03-01,"))
	f.rows("lb.study_day_mismatch", 4, 5)
}

func TestExtremeValuesAreJudgedAmongPeers(t *testing.T) {
	lb, ex := "LB|USUBJID,LBTESTCD,LBSTRESN|A,K,140", "EX|USUBJID,EXTRT,EXDOSE|A,DRUG,500|A,DRUG,0|A,OTHER,-1"
	for i := range 12 {
		lb += fmt.Sprintf("|A,K,4.%d|A,SODIUM,13%d", i%10, i%10)
		ex += "|A,DRUG,50"
	}
	f, _ := check(t, studyOf(lb, ex, "DM|USUBJID,AGE,AGEU|A,130,YEARS|B,130,WEEKS"))
	f.rows("lb.extreme_values", 1)
	f.rows("ex.extreme_values", 1, 3)
	f.rows("dm.extreme_values", 1)
}

func TestDeathNeedsNoFatalEventButAFatalEventNeedsADeath(t *testing.T) {
	f, _ := check(t, studyOf(
		"DM|USUBJID,DTHFL,DTHDTC|A,Y,2021-05-01|B,,|C,,2021-05-01",
		"DS|USUBJID,DSDECOD,DSSTDTC|A,DEATH,2021-05-01|B,COMPLETED,2021-05-01|C,DEATH,2021-05-01",
		"AE|USUBJID,AEOUT,AESER|B,Fatal,",
	))
	f.rows("dm.death_mismatch", 2, 3)
	f.rows("ae.fatal_not_serious", 1)
	f.rows("ae.controlled_terms", 1)
}

func TestCheckWithoutItsInputsNeverPasses(t *testing.T) {
	f, _ := check(t, studyOf("AE|USUBJID,AESTDTC,AESTDY|A,2021-03-05,1", "SUPPCM|RDOMAIN,USUBJID,IDVAR,IDVARVAL|CM,A,CMSEQ,1", "NOTES|X|1"))
	f.skipped(sdtm.NotInDM, "AE", "DM")
	f.skipped(sdtm.OnsetBefore, "AE", "EX")
	f.skipped(sdtm.StartAfterEnd, "AE", "AEENDTC")
	f.skipped(sdtm.StudyDayMismatch, "AE", "DM")
	f.skipped(sdtm.DuplicateKeys, "AE", "AESEQ")
	f.skipped(sdtm.FatalNotSerious, "AE", "AESER")
	f.skipped(sdtm.PopulationOrder, "ADSL", "ADSL")
	f.skipped(sdtm.NoParent, "SUPPCM", "CM")
	f.skipped(sdtm.RequiredVariables, "NOTES", "SDTM")
	f.skipped(sdtm.ZeroForMissing, "", "case report")

	f, _ = check(t, studyOf("DM|USUBJID,RFICDTC,DTHFL|A,,", "EX|USUBJID,EXSTDTC|A,2021-03-05"))
	f.skipped(sdtm.ConsentAfterDose, "DM", "every row")
	f.skipped(sdtm.DeathMismatch, "DM", "DS")
	f.skipped(sdtm.AfterDeath, "EX", "DTHDTC")
}

func TestEverythingIsWordedAndNamedOnce(t *testing.T) {
	faults := map[sdtm.Check]int{}
	for _, check := range sdtm.Plantable() {
		faults[check] = 5
	}
	faulty, _ := sdtm.Invent(sdtm.Design{Subjects: 300, Faults: faults})
	var messages []text.Message
	for _, study := range []*dataset.Study{faulty, studyOf(), studyOf("NOTES|X", "SV|USUBJID,SVSTDTC|A,2021")} {
		all, names := sdtm.NewChecker(study, sdtm.Strict).All(), map[string]bool{}
		for _, c := range all.Counts {
			if names[c.Name()] {
				t.Errorf("%s is counted twice", c.Name())
			}
			names[c.Name()] = true
			messages = append(messages, c.Message(), c.Check.Title(), c.Severity().Label())
			if c.IsFinding() {
				messages = append(messages, c.Action())
			}
			for _, e := range c.Examples {
				messages = append(messages, e.Why)
			}
		}
		for _, g := range all.NotChecked {
			messages = append(messages, g.Check.Title(), g.Reason)
		}
	}
	for _, m := range messages {
		if words := m.In(text.English) + m.In(text.Chinese); strings.Contains(words, "⟦") {
			t.Error(words)
		}
	}
}
