package sdtm_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"groundlab/engine/dataset"
	"groundlab/engine/internal/testenv"
	"groundlab/engine/rng"
	"groundlab/engine/sdtm"
)

// problemRows lists a study's problems as name=rows, and has each figure recounted.
func problemRows(t *testing.T, study *dataset.Study) []string {
	t.Helper()
	agree(t, study)
	var found []string
	for _, c := range sdtm.NewChecker(study, sdtm.Strict).All().Findings() {
		if c.Severity().IsProblem() {
			found = append(found, c.Name()+"="+strings.ReplaceAll(fmt.Sprint(c.Rows), " ", ","))
		}
		for _, e := range c.Examples {
			if strings.Contains(e.Why.Error(), "⟦") {
				t.Errorf("%s is unworded: %v", c.Name(), e.Why)
			}
		}
	}
	return found
}

func TestCasesHaveExactlyTheirPublishedFaults(t *testing.T) {
	for name, want := range map[string]string{
		"screening-epoch": "", "unplanned-visits": "", "device-domains": "",
		"two-death-records": "dm.death_mismatch=[2,3]",
		"death-no-date":     "dm.death_mismatch=[1] ae.fatal_end_date=[1]",
		"missed-faults": "teae.undeterminable=[2,3] ae.seriousness_mismatch=[1] ae.start_after_end=[1] ae.study_day_mismatch=[2,3] " +
			"ae.controlled_terms=[1] dm.controlled_terms=[1] suppae.required_values=[1]",
	} {
		if got := strings.Join(problemRows(t, read(t, testenv.Case(t, name+"/study"))), " "); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

// Each study has conformant rows beside its faults. A figure that is not named may be anything.
func TestEachKindOfPublishedFault(t *testing.T) {
	const dosed = "EX|USUBJID,EXSTDTC,EXENDTC|A,2024-03-05T09:00,2024-03-20T09:00"
	for name, c := range map[string]struct {
		tables []string
		want   map[string][]int
	}{
		"epochs before treatment": {[]string{dosed, "DS|USUBJID,DSCAT,DSSCAT,EPOCH,DSSTDTC|A,DISPOSITION EVENT,,Run-in,2024-03-01|" +
			"A,DISPOSITION EVENT,END OF SCREENING,,2024-03-01|A,DISPOSITION EVENT,,TREATMENT,2024-03-01|A,DISPOSITION EVENT,,,2024-03-05T08:00"},
			map[string][]int{"ds.disposition_before_dose": {3, 4}, "ds.before_first_dose": {1, 2, 3}}},
		"visits planned in TV": {[]string{"TV|VISITNUM|1|2", "SV|USUBJID,VISITNUM|A,1|A,1.0|A,99|A,99"},
			map[string][]int{"sv.duplicate_key_rows": {1, 2}}},
		"visits planned by SVPRESP": {[]string{"SV|USUBJID,VISITNUM,SVPRESP|A,1,Y|A,1,Y|A,99,|A,99,"},
			map[string][]int{"sv.duplicate_key_rows": {1, 2}}},
		"devices": {[]string{
			"DE|USUBJID,SPDEVID,DESEQ,DETERM|A,D1,1,X|A,D2,1,X|,D3,1,X|,D3,1,X|A,,2,X", "DU|USUBJID,SPDEVID,DUSEQ|A,,1|,D1,1|,,1",
			"DI|STUDYID,DOMAIN,SPDEVID,DISEQ,DIPARMCD,DIPARM,DIVAL|S,DI,D1,1,A,A,A|S,DI,D1,1,B,B,B|S,DI,D1,1,B,B,B", "DR|USUBJID,SPDEVID|A,D1|A,D2|A,D1",
			"SUPPDI|STUDYID,RDOMAIN,SPDEVID,IDVAR,IDVARVAL,QNAM,QLABEL,QVAL|S,DI,D1,DISEQ,1,Q,Q,Q|S,DI,D2,DISEQ,1,Q,Q,Q",
			"AE|USUBJID,SPDEVID,AESEQ|A,D1,1|A,D2,1|,D1,2",
		}, map[string][]int{
			"de.duplicate_key_rows": {3, 4}, "de.required_values": {5}, "du.required_values": {3}, "di.duplicate_key_rows": {2, 3}, "di.required_variables": nil,
			"dr.duplicate_key_rows": {1, 3}, "suppdi.no_parent": {2}, "suppdi.required_variables": nil, "suppdi.duplicate_key_rows": nil,
			"ae.duplicate_key_rows": {1, 2}, "ae.required_values": {3},
		}},
		"associated persons": {[]string{
			"APDM|DOMAIN,APID|APDM,P|APDM,P|APDM,Q", "APMH|DOMAIN,APID,MHSEQ,MHTERM,MHPRESP|APMH,P,1,X,N|APMH,Q,1,X,Y|APMH,,1,X,",
			"SQAPMH|RDOMAIN,APID,IDVAR,IDVARVAL,QNAM|APMH,P,MHSEQ,1,Q|APMH,R,MHSEQ,1,Q",
		}, map[string][]int{
			"apdm.duplicate_key_rows": {1, 2}, "apmh.duplicate_key_rows": nil, "apmh.required_values": {3}, "apmh.controlled_terms": {1}, "sqapmh.no_parent": {2},
		}},
		"pools": {[]string{
			"DM|USUBJID,SETCD,RFSTDTC,RFXSTDTC|A,1,2024-03-05,2024-03-05|B,1,2024-03-05,2024-03-04", "POOLDEF|STUDYID,POOLID,USUBJID|S,P,A|S,P,B",
			"EX|USUBJID,POOLID,EXSEQ,EXSTDTC,EXSTDY|,P,1,2024-03-05,1|,Q,1,2024-03-05,1|,,1,2024-03-05,",
			"FW|STUDYID,DOMAIN,POOLID,FWSEQ,FWTESTCD,FWTEST|S,FW,P,1,F,F|S,FW,P,1,F,F|S,FW,Q,1,F,F",
			"SUPPEX|RDOMAIN,USUBJID,POOLID,IDVAR,IDVARVAL,QNAM|EX,,P,EXSEQ,1,Q|EX,,R,EXSEQ,1,Q", "BW|USUBJID,BWDTC,BWDY|A,,3|A,2024-03,3",
		}, map[string][]int{
			"dm.rfxstdtc_mismatch": {2}, "ex.duplicate_key_rows": nil, "ex.required_values": {3}, "ex.study_day_mismatch": nil,
			"fw.required_variables": nil, "fw.duplicate_key_rows": {1, 2}, "suppex.no_parent": {2}, "bw.study_day_mismatch": {2},
		}},
		"seriousness": {[]string{"AE|USUBJID,AESER,AESDTH,AESLIFE,AESHOSP,AESDISAB,AESCONG,AESMIE,AESCAN,AESOD|A,N,,Y,,,,,,|A,,,,Y,,,,,|A,N,,,,Y,,,,|" +
			"A,N,,,,,Y,,,|A,N,,,,,,Y,,|A,N,,,,,,,Y,|A,N,,,,,,,,Y|A,Y,N,N,N,N,N,N,N,N|A,Y,,,Y,,,,,|A,Y,Y,,,,,,,|A,N,N,N,N,N,N,N,N,N"},
			map[string][]int{"ae.seriousness_mismatch": {1, 2, 3, 4, 5, 6, 7, 8}, "ae.fatal_not_serious": nil}},
		"a serious event whose criterion was not collected": {[]string{"AE|USUBJID,AESER,AESHOSP|A,Y,N"}, map[string][]int{"ae.seriousness_mismatch": nil}},
		"flags": {[]string{"LB|USUBJID,LBBLFL,LBLOBXFL,LBDRVFL,LBFAST|A,N,,,|A,,N,,|A,,,N,|A,Y,Y,Y,N", "ADLB|USUBJID,ABLFL,ANL01FL,SAFFL|A,N,,Y|A,,N,Y|A,Y,Y,N"},
			map[string][]int{"lb.controlled_terms": {1, 2, 3}, "adlb.controlled_terms": {1, 2}}},
		"times": {[]string{dosed, "DM|USUBJID,RFICDTC,RFXSTDTC,RFXENDTC|A,2024-03-05T10:00,2024-03-05T09:00:30,2024-03-20T11:00",
			"AE|USUBJID,AESTDTC,AEENDTC|A,2024-03-05T08:00,2024-03-05T07:59|A,2024-03-06T10:30,2024-03-06T10|A,2024-03-06T10:30,2024-03-06|" +
				"A,2024-03-06T23:00-05:00,2024-03-07T01:00Z|A,2024-03-07T01:00+08:00,2024-03-06T20:00Z|A,2024-03-06T10:00Z,2024-03-06T09:00",
		}, map[string][]int{"ae.start_after_end": {1, 4}, "teae.before": nil, "dm.consent_after_dose": {1}, "dm.rfxstdtc_mismatch": nil, "dm.rfxendtc_mismatch": {1}}},
		"study days": {[]string{"DM|USUBJID,RFSTDTC|A,2024-03-05|B,2024-03|C,", "CM|USUBJID,CMSTDTC,CMSTDY,CMENDTC,CMENDY|A,2024,,2024-04,30|" +
			"B,2024-03-09,5,,|C,2024-03-09,5,,|Z,2024-03-09,5,,|A,09MAR2024,5,,|A,2024,,,"},
			map[string][]int{"cm.study_day_mismatch": {1, 2, 3}, "cm.study_day_mismatch_undeterminable": {4, 5}}},
		"pointers": {[]string{"SUPPAE|RDOMAIN,USUBJID,IDVAR,IDVARVAL|AE,A,,|AE,A,AESEQ,|AE,A,AESEQ,1", "SUPPDM|RDOMAIN,USUBJID,IDVAR,IDVARVAL|DM,A,,|DM,A,,1"},
			map[string][]int{"suppae.required_values": {1, 2}, "suppdm.required_values": {2}}},
		"deaths elsewhere": {[]string{"DM|USUBJID,DTHFL|A,|B,|C,|D,|E,Y", "DD|USUBJID|A", "SS|USUBJID,SSSTRESC|B,DEAD|D,ALIVE", "CE|USUBJID,CETERM,CEOCCUR|C,Death,|D,DEATH,N",
			"DS|USUBJID,DSDECOD,DSSTDTC|E,DEATH,2024|E,DEATH,2024-04-01|E,DEATH,2024-04-02"},
			map[string][]int{"dm.death_mismatch": {1, 2, 3, 5}}},
		"SEND's deaths": {[]string{"DM|USUBJID,SETCD|A,1|B,1|C,1|D,1",
			"DS|USUBJID,DSDECOD,DSSTDTC|A,FOUND DEAD,2024-03-09|B,TERMINAL SACRIFICE,2024-03-10T08:00|C,REMOVED FROM STUDY ALIVE,2024-03-09|D,MORIBUND SACRIFICE,2024-03-10",
			"EX|USUBJID,EXSTDTC|A,2024-03-10|B,2024-03-10T09:00|C,2024-03-10|D,2024-03-10T09:00"},
			map[string][]int{"ex.after_death": {1, 2}}},
	} {
		t.Run(name, func(t *testing.T) {
			study := studyOf(c.tables...)
			problemRows(t, study)
			f, _ := check(t, study)
			for name, rows := range c.want {
				f.rows(name, rows...)
				if rows == nil {
					f.value(name, 0)
				}
			}
		})
	}
}

// With 1 to 11 and one more, PROC UNIVARIATE's quartiles are 3.5 and 9.5, so the
// fence is at 27.5.
func TestQuartilesAreSASs(t *testing.T) {
	for value, want := range map[string]int{"27.5": 0, "27.6": 1} {
		study := studyOf("LB|LBTESTCD,LBSTRESN|K,1|K,2|K,3|K,4|K,5|K,6|K,7|K,8|K,9|K,10|K,11|K," + value)
		agree(t, study)
		f, _ := check(t, study)
		f.value("lb.extreme_values", want)
	}
}

// The recount is written apart from the checks, so random rows try one on the other.
func TestRandomTimesDeathsAndOwnersAreRecounted(t *testing.T) {
	choices := map[string]string{
		"USUBJID": "A B C D E F _", "POOLID": "P Q _ _", "SPDEVID": "D1 D2 _", "APID": "P Q _", "DTHFL": "Y Y N _", "DSDECOD": "DEATH DEATH COMPLETED",
		"AEOUT": "FATAL _", "AESER": "Y N _", "AESHOSP": "Y N _", "EPOCH": "SCREENING TREATMENT _", "RDOMAIN": "EX DE DM", "IDVAR": "EXSEQ DESEQ _",
		"DTC": "2024-03-05 2024-03-05T09 2024-03-05T09:30 2024-03-05T10:00:01 2024-03-05T09:30Z 2024-03-06T01:00+08 2024-03-06 2024-03 x _",
	}
	layouts := []string{
		"DM|USUBJID,RFSTDTC,RFXSTDTC,RFXENDTC,RFICDTC,DTHFL,DTHDTC", "EX|USUBJID,POOLID,EXSEQ,EXSTDTC,EXENDTC,EXSTDY", "POOLDEF|POOLID,USUBJID",
		"DS|USUBJID,DSDECOD,EPOCH,DSSTDTC", "AE|USUBJID,AEOUT,AESER,AESHOSP,AESTDTC,AEENDTC", "DE|USUBJID,SPDEVID,DESEQ", "DD|USUBJID",
		"SUPPEX|RDOMAIN,USUBJID,POOLID,SPDEVID,IDVAR,IDVARVAL,QNAM", "SV|USUBJID,VISITNUM", "TV|VISITNUM",
	}
	for seed := range int64(150) {
		r, tables := rng.Keyed("published", seed), slices.Clone(layouts)
		for i, layout := range layouts {
			for range r.IntN(12) {
				var cells []string
				for v := range strings.SplitSeq(strings.Split(layout, "|")[1], ",") {
					values := strings.Fields(choices[v] + choices[v[len(v)-3:]])
					if len(values) == 0 {
						values = []string{"1", "2", "3", "_"}
					}
					cells = append(cells, strings.Trim(values[r.IntN(len(values))], "_"))
				}
				tables[i] += "|" + strings.Join(cells, ",")
			}
		}
		agree(t, studyOf(tables...))
	}
}
