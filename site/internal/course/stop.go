package course

import (
	"slices"
	"strconv"

	"groundlab/engine/lesson"
	"groundlab/site/internal/link"
)

// stop is one page of a lesson.
type stop struct {
	kind  kind
	index int // among those of its kind, from 0
}

// kind is also a message's id, after "course.".
type kind string

const (
	theExample   kind = "example"
	aStep        kind = "step"
	anExercise   kind = "exercise"
	aDesign      kind = "design"
	theChallenge kind = "challenge"
	theEnd       kind = "end"
)

// stops lists the pages on the lesson's path, in the order in which they are met.
func (p progress) stops() []stop {
	var all []stop
	for _, k := range []kind{theExample, aStep, anExercise, aDesign, theChallenge, theEnd} {
		path, _ := p.indexes(k)
		for _, i := range path {
			all = append(all, stop{k, i})
		}
	}
	return all
}

// further lists the steps and exercises that the path leaves out. The last page offers them.
func (p progress) further() []stop {
	var all []stop
	for _, k := range []kind{aStep, anExercise} {
		_, further := p.indexes(k)
		for _, i := range further {
			all = append(all, stop{k, i})
		}
	}
	return all
}

func (p progress) indexes(k kind) (path, further []int) {
	switch {
	case k == aStep:
		return p.StepPath()
	case k == anExercise:
		return p.ExercisePath()
	case k == aDesign:
		for i := range p.Designs {
			path = append(path, i)
		}
		return path, nil
	case k == theExample && p.Example == nil, k == theChallenge && p.Challenge == nil:
		return nil, nil
	}
	return []int{0}, nil
}

// count counts the stops of one kind on the path.
func (p progress) count(k kind) int {
	path, _ := p.indexes(k)
	return len(path)
}

// rank is a stop's place among those of its kind on the path, from 1, or 0 for a further one.
func (p progress) rank(s stop) int {
	path, _ := p.indexes(s.kind)
	return slices.Index(path, s.index) + 1
}

// next is the stop that follows one. The last of the further ones leads back to the end.
func (p progress) next(s stop) stop {
	stops := p.stops()
	if p.rank(s) == 0 {
		stops = append(p.further(), stop{theEnd, 0})
	}
	return stops[slices.Index(stops, s)+1]
}

// name is a stop's step in a link. The challenge has no number, so that no design moves it.
func (p progress) name(s stop) string {
	if s.kind == theChallenge {
		return string(theChallenge)
	}
	return strconv.Itoa(p.number(s))
}

// number is any other stop's step=N. The example is 0 and the designs are
// numbered after the end, so that adding either moves no other stop.
func (p progress) number(s stop) int {
	switch s.kind {
	case theExample:
		return 0
	case aStep:
		return p.StepNumber(s.index)
	case anExercise:
		return p.ExerciseNumber(s.index)
	case theEnd:
		return p.Numbered() + len(p.Exercises) + 1
	}
	return p.Numbered() + len(p.Exercises) + s.index + 2
}

// answerOf gives an exercise's or a design's place among the answers.
func (p progress) answerOf(s stop) int {
	if s.kind == aDesign {
		return len(p.Exercises) + s.index
	}
	return s.index
}

// href leads to a stop. A finished step opens with its knob moved, and a design
// as it was last checked.
func (p progress) href(s stop) string {
	to := p.Link.ToCourse("lesson/"+p.ID).With("step", p.name(s))
	switch {
	case s.kind == aStep && p.done(s):
		to = to.With(p.Steps[s.index].Knob, p.Steps[s.index].To)
	case s.kind == aDesign && p.keys[p.answerOf(s)] != nil:
		to = to.Merge(link.Parse("?" + p.typed(p.answerOf(s))))
	}
	return to.String()
}

func (p progress) title(s stop) string {
	var title lesson.Text
	switch s.kind {
	case theExample:
		title = p.Example.Title
	case aStep:
		title = p.Steps[s.index].Title
	case anExercise:
		title = p.Exercises[s.index].Title
	case aDesign:
		title = p.Designs[s.index].Title
	case theChallenge:
		title = p.Challenge.Title
	default:
		return p.T("course.summary")
	}
	return title.In(p.Lang)
}

// place says which step or exercise a stop is.
func (p progress) place(s stop) string {
	if p.rank(s) == 0 {
		return p.T("course.further_" + string(s.kind))
	}
	return p.T("course."+string(s.kind), "n", p.rank(s), "of", p.count(s.kind))
}

// sign is a stop's short name in the lesson's bar.
func (p progress) sign(s stop) string { return p.T("course."+string(s.kind)+"_sign", "n", p.rank(s)) }
