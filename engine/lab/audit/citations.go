package audit

import (
	"cmp"
	"slices"
	"strings"

	"groundlab/engine/agent/auditor"
	"groundlab/engine/internal/read"
	"groundlab/engine/lab/internal/experiment"
	"groundlab/engine/sdtm"
	"groundlab/engine/text"
)

// CitationRow is the section that a check cites, whether or not this study needs it.
type CitationRow struct {
	Check sdtm.Check `json:"check"`
	// Section, Document and Heading are nil if it cites none.
	Section  *string `json:"section"`
	Document *string `json:"document"`
	Heading  *string `json:"heading"`
	// Score and Query are nil if no score decided.
	Score *float64 `json:"score"`
	Query *string  `json:"query"`
	// Corrected says that the knob cite chose it.
	Corrected bool `json:"corrected"`

	Ruling auditor.Ruling
}

// ruledChecks lists the checks that give a verdict, and so need a rule.
func ruledChecks() []sdtm.Check {
	return slices.DeleteFunc(sdtm.Checks(), func(c sdtm.Check) bool { return c.Severity() == sdtm.Tally })
}

// citeKnob holds the user's corrections, as in "onset_before:4.3; no_parent:none".
func citeKnob() experiment.Knob { return experiment.Text("cite", "", 10_000).In(experiment.Plan) }

// parseCitations parts the corrections at semicolons, commas or line breaks. A piece
// that does not open as a correction belongs to the heading before it.
func parseCitations(typed string) (map[sdtm.Check]string, error) {
	citations, last := map[sdtm.Check]string{}, sdtm.Check("")
	for typed != "" {
		end := strings.IndexAny(typed, ";,\n") + 1
		if end == 0 {
			end = len(typed)
		}
		piece := typed[:end]
		typed = typed[end:]
		at := strings.IndexAny(piece, ":=")
		id := strings.ToLower(strings.TrimSpace(piece[:max(at, 0)]))
		switch check := sdtm.Check(id); {
		case slices.Contains(ruledChecks(), check):
			citations[check], last = piece[at+1:], check
		case last != "" && !strings.Contains(id, "_"):
			citations[last] += piece
		case strings.Trim(piece, ";,\n\r\t ") != "":
			return nil, text.M("audit.cite.bad", "given", read.Clip(strings.TrimSpace(piece)), "checks", ids(ruledChecks()))
		}
	}
	for check, name := range citations {
		citations[check] = strings.Trim(name, ";,\n\r\t ")
	}
	return citations, nil
}

func ids(checks []sdtm.Check) (ids []string) {
	for _, check := range checks {
		ids = append(ids, check.String())
	}
	return ids
}

func checkCitations(knobs experiment.Knobs) error {
	_, err := parseCitations(knobs.Text("cite"))
	return err
}

// citationRows warns of a correction that fits no section, since a plan may be
// renumbered under a link. Its check then cites nothing.
func citationRows(in *experiment.Input, a auditor.Auditor) (rows []CitationRow, _ error) {
	for _, check := range ruledChecks() {
		r, err := a.Rule(in.Ctx, check)
		if err != nil {
			return nil, err
		}
		name, corrected := a.Citations[check]
		row := CitationRow{Check: check, Corrected: corrected, Ruling: r}
		if r.Found {
			section := cmp.Or(r.Hit.Section, r.Hit.Heading)
			row.Section, row.Document, row.Heading = &section, &r.Hit.Doc, &r.Hit.Heading
		} else if corrected && !strings.EqualFold(name, auditor.NoSection) {
			in.Warn(text.M("audit.cite.no_section", "check", check.String(), "section", read.Clip(name)))
		}
		if r.Query != "" {
			row.Score, row.Query = &r.Hit.Score, &r.Query
		}
		rows = append(rows, row)
	}
	return rows, nil
}
