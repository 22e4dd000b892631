package lesson

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"groundlab/engine/lab"
	"groundlab/engine/text"
)

var errPending = errors.New("the result is not there yet")

// scope is what a step's formulas can refer to.
type scope struct {
	before, after *lab.Result
	names         map[string]string
	// supposed stands for figures after the move, by their paths, while there is no such result.
	supposed map[string]float64
}

// fill computes the texts' placeholders. One whose result is not there yet is "…".
func (s scope) fill(texts ...Text) (map[string]any, error) {
	values := map[string]any{}
	for _, formula := range placeholders(texts...) {
		x, err := s.value(formula)
		switch {
		case errors.Is(err, errPending):
			values[formula] = "…"
		case err != nil:
			return values, err
		default:
			values[formula] = x
		}
	}
	return values, nil
}

// value computes a formula: an operand, or two with one of + - * / between blanks.
func (s scope) value(formula string) (float64, error) {
	words := strings.Fields(formula)
	if len(words) == 1 {
		return s.operand(words[0])
	}
	if len(words) == 3 {
		a, errA := s.operand(words[0])
		b, errB := s.operand(words[2])
		if x, known := map[string]float64{"+": a + b, "-": a - b, "*": a * b, "/": a / b}[words[1]]; known {
			return x, errors.Join(errA, errB)
		}
	}
	return 0, fmt.Errorf("%q is no formula", formula)
}

func (s scope) operand(word string) (float64, error) {
	if formula, named := s.names[word]; named {
		return s.value(formula)
	}
	if path, ok := strings.CutPrefix(word, "before."); ok {
		return lookUp(s.before, path)
	}
	if path, ok := strings.CutPrefix(word, "after."); ok {
		if x, given := s.supposed[path]; given {
			return x, nil
		}
		return lookUp(s.after, path)
	}
	x, err := strconv.ParseFloat(word, 64)
	if err != nil {
		return 0, fmt.Errorf("%q is no number, name, before.PATH or after.PATH", word)
	}
	return x, nil
}

// holds tests a rule: formulas with <, <= or = between them, as in 0.6 < x < 0.9.
// Rules can be joined by "and".
func (s scope) holds(rule string) (bool, error) {
	all := true
	for chain := range strings.SplitSeq(rule, " and ") {
		words := strings.Fields(chain)
		var left float64
		for sign := ""; ; {
			end := slices.IndexFunc(words, func(w string) bool { return w == "<" || w == "<=" || w == "=" })
			if end < 0 && sign == "" {
				return false, fmt.Errorf("%q compares nothing; use <, <= or =", chain)
			}
			if end < 0 {
				end = len(words)
			}
			right, err := s.value(strings.Join(words[:end], " "))
			if err != nil {
				return false, err
			}
			all = all && (sign == "" || left < right && sign != "=" || left == right && sign != "<")
			if end == len(words) {
				break
			}
			left, sign, words = right, words[end], words[end+1:]
		}
	}
	return all, nil
}

// lookUp reads a metric, or else a knob. by_tier[head].precision reads a column in
// the table's first row that starts with the cells in brackets.
func lookUp(r *lab.Result, path string) (float64, error) {
	if r == nil {
		return math.NaN(), errPending
	}
	if x, found := r.Metric(path); found {
		return x, nil
	}
	cell := r.Knobs.Value(path)
	if name, rest, inTable := strings.Cut(path, "["); inTable {
		start, column, _ := strings.Cut(rest, "].")
		table, _ := r.Table(name)
		cell = findCell(table, strings.Split(start, ","), column)
	}
	switch x := cell.(type) {
	case float64:
		return x, nil
	case int:
		return float64(x), nil
	case bool:
		return map[bool]float64{true: 1}[x], nil
	}
	return math.NaN(), fmt.Errorf("%s gives no number %s", r.Experiment, path)
}

func findCell(table lab.Table, start []string, column string) any {
	at := slices.Index(table.Columns, column)
rows:
	for i := 0; i < table.Len && at >= 0 && len(start) <= len(table.Columns); i++ {
		row := table.Row(i)
		for j, want := range start {
			if text.Engine().Value(text.English, row[j], "raw") != want {
				continue rows
			}
		}
		return row[at]
	}
	return nil
}
