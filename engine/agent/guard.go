package agent

import (
	"maps"
	"slices"
	"strings"

	"groundlab/engine/text"
)

// Violation is a number or a citation that no fact backs.
type Violation struct {
	// Ref is what the answer stated, and the fact that it gave for it. It is zero
	// where the fault is the whole answer's.
	Ref Ref
	// Statement is the sentence, or the line of prose, that it stands in.
	Statement text.Message
	Why       text.Message
}

// Guard lists what an answer states without a fact from steps to back it. Each
// number and citation must name its own fact and equal it. That some fact has
// the same value is not enough: among hundreds, one usually does.
//
// In prose the fact's label follows the value in its sentence, as in "306 [F1]",
// "seven datasets [F2]" or "§3.1 [F9]". A sentence that names datasets must name
// the fact's, and a count of rows may not be called one of subjects. Any other word with a digit in it, such as a date or a subject's
// id, must occur in a tool's result.
//
// The guard does not read: it passes a true count of all events that is called a
// count of the serious ones, and any sentence with no number in it.
func Guard(answer Message, steps []Step) []Violation { return inspect(answer, steps).violations }

// Judge is [Guard] on a whole answer. "The study is clean" states no number that could
// be false, so an answer must also rest on some fact.
func Judge(answer Message, steps []Step) Draft {
	g := inspect(answer, steps)
	whole := Violation{Statement: text.M("verbatim", "text", strings.TrimSpace(answer.Content))}
	switch {
	case answer.isEmpty():
		whole.Why = text.M("agent.guard.empty")
	case g.backed == 0 && len(g.violations) == 0 && answer.Structured == nil:
		whole.Why = text.M("agent.guard.no_facts")
	default:
		return Draft{answer, g.violations}
	}
	return Draft{answer, []Violation{whole}}
}

func (m Message) isEmpty() bool { return m.Structured == nil && strings.TrimSpace(m.Content) == "" }

type guard struct {
	facts     map[int]Fact
	statement text.Message
	// backed counts the values that passed.
	backed     int
	violations []Violation
}

func inspect(answer Message, steps []Step) *guard {
	g := &guard{facts: map[int]Fact{}}
	for _, step := range steps {
		for _, f := range step.Facts {
			g.facts[f.ID] = f
		}
	}
	if answer.Structured != nil {
		for _, g.statement = range answer.Structured.Statements() {
			g.value(g.statement)
		}
		return g
	}
	reader := newProseReader(g.facts, steps)
	for line := range strings.Lines(answer.Content) {
		g.statement = text.M("verbatim", "text", strings.TrimSpace(line))
		for _, claim := range reader.claims(line) {
			g.check(claim)
		}
	}
	return g
}

// check is the whole rule.
func (g *guard) check(c claim) {
	ref, others := c.ref, c.others
	fact, exists := g.facts[ref.Fact]
	var why text.Message
	switch {
	case ref.Fact == 0:
		why = text.M("agent.guard.no_source", "stated", ref)
	case !exists:
		why = text.M("agent.guard.no_such_fact", "stated", ref, "fact", ref.Label())
	case ref.Value == Quote("["+ref.Label()+"]"):
		why = text.M("agent.guard.not_stated", "fact", fact.Label(), "value", fact.Value.Message())
	case ref.Value.Kind == Text && copiedFact.MatchString(" "+ref.Value.Text) && fact.Value != ref.Value:
		why = text.M("agent.guard.other_key", "stated", ref, "fact", fact.Label(), "key", fact.Key)
	case fact.Value != ref.Value:
		why = text.M("agent.guard.differs", "stated", ref, "fact", fact.Label(), "value", fact.Value.Message())
	case len(others) > 0:
		why = text.M("agent.guard.other_dataset", "stated", ref, "fact", fact.Label(), "key", fact.Key, "named", others)
	case c.unit != "":
		why = text.M("agent.guard.not_"+string(c.unit), "stated", ref, "fact", fact.Label())
	default:
		g.backed++
		return
	}
	g.violations = append(g.violations, Violation{ref, g.statement, why})
}

// value checks one of a statement's values. A bare number names no fact.
func (g *guard) value(v any) {
	switch v := v.(type) {
	case Ref:
		g.check(claim{ref: v})
	case Value:
		g.value(Ref{Value: v})
	case int:
		g.value(float64(v))
	case int64:
		g.value(float64(v))
	case float64:
		g.value(Value{Kind: Number, Number: v})
	case []int:
		for _, n := range v {
			g.value(n)
		}
	case []text.Message:
		for _, m := range v {
			g.value(m)
		}
	case text.Message:
		for _, name := range slices.Sorted(maps.Keys(v.Values)) {
			g.value(v.Values[name])
		}
	}
}

// Prose words statements as a language model should write them: one to a line,
// with each number and citation followed by the label of its fact.
func Prose(lang text.Lang, statements []text.Message) string {
	var prose strings.Builder
	for _, statement := range statements {
		for _, span := range Spans(lang, statement) {
			prose.WriteString(span.Text)
			if span.Ref != nil && span.Ref.Fact != 0 {
				prose.WriteString(" [" + span.Ref.Label() + "]")
			}
		}
		prose.WriteString("\n")
	}
	return prose.String()
}

// Statements turns prose into statements, a line each, whose numbers and
// citations are the [Ref] values that the guard reads in it.
func Statements(prose string, steps []Step) []text.Message {
	reader := newProseReader(inspect(Message{}, steps).facts, steps)
	var statements []text.Message
	for line := range strings.Lines(prose) {
		if strings.TrimSpace(line) != "" {
			statements = append(statements, reader.statement(line))
		}
	}
	return statements
}
