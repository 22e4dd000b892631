package sdtm_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"groundlab/engine/dataset"
	"groundlab/engine/internal/testenv"
	"groundlab/engine/rng"
	"groundlab/engine/sdtm"
)

// agree recounts every figure of a study both ways, and returns the figures.
func agree(t *testing.T, study *dataset.Study) (counts []sdtm.Count) {
	t.Helper()
	for _, dates := range []sdtm.Dates{sdtm.Strict, sdtm.Interval} {
		all := sdtm.NewChecker(study, dates).All()
		for _, c := range all.Counts {
			if again, agrees := sdtm.Recount(study, dates, c); !agrees {
				t.Fatalf("%s, %v: the check gave %d and the recount %d; %s", c.Name(), dates, c.Value, again.Value, disputed(study.Dataset(c.Source), c.Rows, again.Rows))
			}
			// A check lists its undecided rows only if it has some, so ask for them too.
			open := sdtm.Count{Check: c.Check, Dataset: c.Dataset, Source: c.Source, Undecided: true}
			if _, listed := all.Find(open.Name()); !listed && c.Check.Section() >= "4.2" && c.Check.Unit() != sdtm.PerVariable {
				if again, _ := sdtm.Recount(study, dates, open); again.Value > 0 {
					t.Fatalf("%s, %v: only the recount has undecided rows %v", c.Name(), dates, again.Rows)
				}
			}
		}
		counts = append(counts, all.Counts...)
	}
	return counts
}

// disputed quotes the first row that only one of two lists has.
func disputed(d *dataset.Dataset, a, b []int) (cells string) {
	for row := 1; row <= d.Rows && cells == ""; row++ {
		_, inA := slices.BinarySearch(a, row)
		if _, inB := slices.BinarySearch(b, row); inA != inB {
			for _, c := range d.Columns {
				cells += " " + c.Name + "=" + strconv.Quote(c.Text(row-1))
			}
		}
	}
	return cells
}

func everyFault(seed int64, subjects int) *dataset.Study {
	faults := map[sdtm.Check]int{}
	for _, check := range sdtm.Plantable() {
		faults[check] = 2
	}
	study, _ := sdtm.Invent(sdtm.Design{Seed: seed, Subjects: subjects, Faults: faults})
	return study
}

func TestEveryCheckIsRecounted(t *testing.T) {
	counts := append(agree(t, everyFault(1, 300)), agree(t, read(t, testenv.Case(t, "missed-faults/study")))...)
	for _, check := range sdtm.Checks() {
		if check != sdtm.ZeroForMissing && !slices.ContainsFunc(counts, func(c sdtm.Count) bool { return c.Check == check && c.Value > 0 }) {
			t.Errorf("%s was never above 0", check)
		}
	}
}

func TestRealStudiesAreRecounted(t *testing.T) {
	for _, folder := range []string{"data/pilot", "data/send/xpt"} {
		study, err := dataset.Read(t.Context(), testenv.Files(t, testenv.Shared(t, folder)), dataset.Options{})
		if err != nil {
			t.Fatal(err)
		}
		if counts := agree(t, study); len(counts) < 200 {
			t.Errorf("%s: only %d figures", folder, len(counts))
		}
	}
}

func TestAWrongFigureIsCaught(t *testing.T) {
	study := everyFault(1, 100)
	right, _ := sdtm.NewChecker(study, sdtm.Strict).Onset().Find("teae.before")
	rounded, moved := right, right
	rounded.Value++
	moved.Rows = slices.Clone(right.Rows)
	moved.Rows[0]++
	for _, wrong := range []sdtm.Count{rounded, moved} {
		if again, agrees := sdtm.Recount(study, sdtm.Strict, wrong); agrees || again.Value != right.Value {
			t.Errorf("the recount followed the check to %d %v", again.Value, again.Rows)
		}
	}
}

// damage drops datasets and variables, and blanks, cuts, pads or swaps cells.
func damage(study *dataset.Study, r *rng.Stream) *dataset.Study {
	out := &dataset.Study{}
	for _, d := range study.Datasets {
		columns := slices.DeleteFunc(slices.Clone(d.Columns), func(*dataset.Column) bool { return r.IntN(14) == 0 })
		var variables []dataset.Variable
		for _, c := range columns {
			variables = append(variables, c.Variable)
		}
		b, rows := dataset.NewBuilder(d.Name, "", variables...), d.Rows
		if r.IntN(20) == 0 {
			rows = 0
		}
		for row := range rows {
			var cells []string
			for _, c := range columns {
				value := c.Text(row)
				spoiled := []string{"", value[:min(len(value), 7)], value[:min(len(value), 4)], " " + value, value + "x", "0", c.Text(r.IntN(d.Rows))}
				if i := r.IntN(50); i < len(spoiled) {
					value = spoiled[i]
				}
				cells = append(cells, value)
			}
			b.Add(cells...)
		}
		if r.IntN(10) > 0 {
			out.Datasets = append(out.Datasets, b.Dataset())
		}
	}
	return out
}

func TestDamagedStudiesAreRecounted(t *testing.T) {
	for seed := range int64(60) {
		agree(t, damage(everyFault(seed, 40), rng.Keyed("damage", seed)))
	}
}

// datedStudy has a subject for each pair of dates and study day.
func datedStudy(rows ...[3]string) *dataset.Study {
	table := func(name, variables string) *dataset.Builder {
		var declared []dataset.Variable
		for v := range strings.FieldsSeq(variables) {
			declared = append(declared, dataset.Variable{Name: v})
		}
		return dataset.NewBuilder(name, "", declared...)
	}
	ae, dm := table("AE", "USUBJID AESTDTC AEENDTC AESTDY"), table("DM", "USUBJID RFSTDTC")
	for i, row := range rows {
		ae.Add(strconv.Itoa(i), row[0], row[1], row[2])
		dm.Add(strconv.Itoa(i), row[1])
	}
	return &dataset.Study{Datasets: []*dataset.Dataset{ae.Dataset(), dm.Dataset()}}
}

func TestTheTwoDateParsersAgree(t *testing.T) {
	r := rng.Keyed("dates")
	// Each step of a date takes its usual text, an odd one, or ends the date.
	spell := func(steps ...string) (date string) {
		for _, step := range steps {
			choices := strings.Split(step, "|")
			if luck := r.IntN(10); luck == 0 {
				break
			} else if luck > 2 {
				choices = choices[:1]
			}
			date += choices[r.IntN(len(choices))]
		}
		return date
	}
	moment := func() string {
		if r.IntN(8) == 0 {
			return spell("P|-P|", "1Y|2.5M|Y|1.D|", "3D|1W|1Y|1,25D|", "T||T", "4H|5M|1..2S|6S7M")
		}
		return spell("2021|2020|-|21|0000", "-02|-03|--|-13|-00|", "-15|-29|-31|--|-5", "T10|T-|T24|T| 10", ":15|:-|:60|", ":30|:-|:61|", ".5|,25|.|", "Z|+08|-05:30|+24|+|-|-05:-")
	}
	rows := make([][3]string, 20_000)
	for i := range rows {
		rows[i] = [3]string{moment(), moment(), strconv.Itoa(r.IntN(60) - 30)}
		if i%4 == 0 {
			rows[i][0] += "/" + moment()
		}
	}
	agree(t, datedStudy(rows...))
}

func FuzzDates(f *testing.F) {
	for _, seed := range []string{"2021-03", "2021---15", "-----T07:15", "2021-03-05T10:-:17.5+08:00", "2021-03-01/P1Y2.5WT3M", "03/05/2021"} {
		f.Add(seed, "2021-03-05", "1")
	}
	f.Fuzz(func(t *testing.T, a, b, day string) { agree(t, datedStudy([3]string{a, b, day})) })
}
