package grounding

import (
	"context"
	"strings"

	"groundlab/engine/detect"
	"groundlab/engine/grade"
	"groundlab/engine/internal/words"
	"groundlab/engine/lab/internal/experiment"
	"groundlab/engine/model"
	"groundlab/engine/text"
	"groundlab/engine/world"
)

// Writing is what a real model wrote, and how much of it could be read.
type Writing struct {
	// World can spell the values that it made up.
	World *world.World

	// UnreadSentences hold no claim that could be read. UnreadDetails are the names
	// and years of the other sentences that no claim accounts for. Neither is graded.
	UnreadSentences int `metric:"unread_sentences"`
	UnreadDetails   int `metric:"unread_details"`
	Sentences       int `metric:"sentences"`

	// Biographies are everyone's in order, run after run.
	Biographies []Written    `table:"biographies"`
	Unread      []UnreadPart `table:"unread"`
}

// Written is one biography by a real model.
type Written struct {
	Entity     int    `json:"eid"`
	Text       string `json:"text"`
	Cut        bool   `json:"cut"`
	Claims     int    `json:"claims"`
	TrueClaims int    `json:"true_claims"`

	Prompt []model.Message
	// Answer has a claim for each fact of the Sentences, in order.
	Answer    world.Response
	Sentences []grade.Sentence
}

// UnreadPart is some words of a biography that are in no figure.
type UnreadPart struct {
	Entity int    `json:"eid"`
	Kind   string `json:"kind"` // "sentence" or "detail"
	Text   string `json:"text"`
}

// replies is a real writer's work.
type replies struct {
	world.Transcriber
	vocabulary grade.Vocabulary
	answers    []Written   // everyone's, run after run
	samples    [][]Written // of each person's first
}

// relationOfTopic gives the world's name for what the reader reads.
var relationOfTopic = [grade.Topics]world.Relation{
	grade.BornYear: world.BornYear, grade.HomeCity: world.BornCity, grade.Field: world.Field, grade.University: world.PhDUniversity,
	grade.DoctorateYear: world.PhDYear, grade.Employer: world.Employer, grade.Award: world.Award,
}

func newReplies(w *world.World) *replies {
	r := &replies{Transcriber: w.Transcriber(), samples: make([][]Written, len(w.Entities))}
	for topic, relation := range relationOfTopic {
		r.vocabulary[topic] = relation.Words()
	}
	return r
}

// askWriter has the real model write everyone's biography in each run, and further samples of it.
func (w writer) askWriter(in *experiment.Input, runs, samples int) (*replies, error) {
	err := experiment.Limit("people × biographies of each", float64(len(w.world.Entities))*float64(runs+samples), maxBiographies)
	if err != nil {
		return nil, err
	}
	return w.gather(in, runs, samples, in.Chat)
}

// gather gets all the replies at once, so that a page can say how many calls it needs.
func (w writer) gather(in *experiment.Input, runs, samples int, chat func([]model.Request) ([]model.Reply, error)) (*replies, error) {
	prompts, err := w.requests(in)
	if err != nil {
		return nil, err
	}
	w.maxTokens = in.Int("max_tokens")
	var requests []model.Request
	var asked []world.Request
	for run := range runs {
		for _, q := range prompts {
			requests, asked = append(requests, w.chatRequest(q, run)), append(asked, q)
			for n := range samples {
				q.Temperature = in.Float("sample_temperature")
				if in.Bool("reword") {
					q.Variant++
				}
				sample := w.chatRequest(q, run)
				sample.Sample = n + 1
				requests, asked = append(requests, sample), append(asked, q)
			}
		}
	}
	said, err := chat(requests)
	if err != nil {
		return nil, err
	}
	r := newReplies(w.world)
	for i, reply := range said {
		written := r.read(asked[i], reply)
		written.Prompt = requests[i].Messages
		if requests[i].Sample == 0 {
			r.answers = append(r.answers, written)
		} else if !reply.Empty() {
			r.samples[written.Entity] = append(r.samples[written.Entity], written)
		}
		if err := in.Ctx.Err(); err != nil {
			return nil, err
		}
	}
	return r, nil
}

// read finds a reply's claims, which it does without the truth, and then grades them.
func (r *replies) read(q world.Request, reply model.Reply) Written {
	sentences := r.vocabulary.Biography(r.World.Entities[q.Entity].Name, reply.Text, reply.Cut)
	answer := r.Transcribe(q, reply.Text, detect.Claims(forDetectors(sentences)))
	w := Written{Entity: q.Entity, Text: reply.Text, Cut: reply.Cut, Claims: len(answer.Claims), Answer: answer, Sentences: sentences}
	for _, c := range answer.Claims {
		if c.True {
			w.TrueClaims++
		}
	}
	return w
}

// writing counts and lists what was not read, and warns of it.
func (r *replies) writing(in *experiment.Input) *Writing {
	w, empty := &Writing{World: r.World, Biographies: r.answers}, 0
	for _, b := range r.answers {
		w.Sentences += len(b.Sentences)
		if len(b.Sentences) == 0 {
			empty++
		}
		for _, s := range b.Sentences {
			if len(s.Facts) == 0 {
				w.UnreadSentences++
				w.Unread = append(w.Unread, UnreadPart{b.Entity, "sentence", s.Text})
				continue
			}
			for _, span := range s.Unread {
				w.UnreadDetails++
				w.Unread = append(w.Unread, UnreadPart{b.Entity, "detail", s.Text[span.Start:span.End]})
			}
		}
	}
	if len(w.Unread) > 0 {
		in.Warn(text.M("parts.unread", "unread", w.UnreadSentences, "sentences", w.Sentences, "details", w.UnreadDetails))
	}
	if empty > 0 {
		in.Warn(text.M("parts.empty", "count", empty, "biographies", len(r.answers)))
	}
	return w
}

// proseReader is a [detect.Reader] of free prose. It reads the answer, if it has
// one, as the biography that it was asked for as.
type proseReader struct {
	vocabulary *grade.Vocabulary
	answer     *Written
}

func (r *replies) reader(answer *Written) detect.Reader { return proseReader{&r.vocabulary, answer} }

func (p proseReader) Read(_ context.Context, prose string) ([]detect.Sentence, error) {
	if p.answer != nil && prose == p.answer.Text {
		return forDetectors(p.answer.Sentences), nil
	}
	return forDetectors(p.vocabulary.Prose(prose)), nil
}

// forDetectors words each fact as the world's passages would.
func forDetectors(sentences []grade.Sentence) []detect.Sentence {
	all := make([]detect.Sentence, len(sentences))
	for i, s := range sentences {
		all[i].Text = s.Text
		for _, f := range s.Facts {
			r := relationOfTopic[f.Topic]
			all[i].Claims = append(all[i].Claims, detect.Claim{Subject: f.Subject, Predicate: r.Clause(f.Value), Relation: r.String(), Value: f.Value})
			all[i].Places = append(all[i].Places, detect.Place(f.Span))
		}
		if len(s.Facts) > 0 && s.Mention.End > 0 {
			all[i].Mention, all[i].Resolved = resolve(s)
		}
	}
	return all
}

// resolve gives a sentence's first mention of its subject as the subject of a claim,
// and the sentence with the full name in its place.
func resolve(s grade.Sentence) (mention, resolved string) {
	mention, name := s.Text[s.Mention.Start:s.Mention.End], s.Facts[0].Subject
	if owner, owns := map[string]string{"his": "He", "her": "She", "their": "They"}[words.Fold(mention)]; owns {
		mention, name = owner, name+"'s"
	}
	return strings.ToUpper(mention[:1]) + mention[1:], s.Text[:s.Mention.Start] + name + s.Text[s.Mention.End:]
}

// reader returns what reads a person's biography, and the passages about it.
func (w writer) reader(entity int) detect.Reader {
	if w.real == nil {
		return world.Reader{}
	}
	return w.real.reader(&w.real.answers[entity])
}

// spelling returns the world that can spell the values of the writer's claims.
func (w writer) spelling() *world.World {
	if w.real == nil {
		return w.world
	}
	return w.real.World
}
