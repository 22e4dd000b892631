package search

import (
	"slices"
	"strings"
	"sync"

	"groundlab/engine/internal/words"
)

// Index is an inverted index: for each term, the places at which it stands. The
// places number the terms of all documents, end to end. Documents are numbered
// from 0 in the order given. An Index never changes, so goroutines may share it.
//
// A pair of Chinese characters is a term too, but has no list of its own, as there
// are millions of them. It stands wherever its second half follows its first.
type Index struct {
	tokenizer  Tokenizer
	ids        map[string]int32
	places     []int32 // each term's, ascending, end to end
	listEnds   []int32 // where each term's end in places
	docEnds    []int32 // the place after each document's last
	lengths    []int32 // of each document, in terms
	meanLength float64

	skimmer func() *skimmer // made for the first [Index.Top] that needs it
}

// gap is the id of a place that holds no term. It parts characters that make no pair.
const gap = 0

// IndexBuilder makes an [Index] from one document at a time, so that its caller
// can report progress and need not keep the texts.
type IndexBuilder struct {
	index  *Index
	stream [][]int32 // the term at each place, in pieces, so that growing copies nothing
	counts []int32   // of each term
	places int32
	stems  map[string]string
}

// NewIndexBuilder starts an empty index.
func NewIndexBuilder(tokenizer Tokenizer) *IndexBuilder {
	x := &Index{tokenizer: tokenizer, ids: map[string]int32{}}
	return &IndexBuilder{index: x, stream: [][]int32{nil}, counts: []int32{gap: 0}, stems: map[string]string{}}
}

// Add appends a document.
func (b *IndexBuilder) Add(doc string) {
	x := b.index
	length, previous := int32(0), wordTerm
	x.tokenizer.scan(doc, b.stem, func(_, term string, kind termKind) {
		if term == "" {
			return
		}
		if kind == characterTerm && previous != pairTerm {
			b.put(gap)
		}
		if kind != pairTerm {
			b.put(b.id(term))
		}
		length, previous = length+1, kind
	})
	x.lengths, x.docEnds = append(x.lengths, length), append(x.docEnds, b.places)
}

// Terms counts the distinct words so far, each of which takes some 60 bytes.
func (b *IndexBuilder) Terms() int { return len(b.index.ids) }

// stem remembers Snowball's stems, which take far longer to make than to look up.
func (b *IndexBuilder) stem(word string) string {
	const mostRemembered = 200_000
	if !b.index.tokenizer.Snowball {
		return stem(word)
	}
	term, known := b.stems[word]
	if !known {
		word = strings.Clone(word)
		term = words.Stem(word)
	}
	if !known && len(b.stems) < mostRemembered {
		b.stems[word] = term
	}
	return term
}

func (b *IndexBuilder) id(term string) int32 {
	id, seen := b.index.ids[term]
	if !seen {
		id = int32(len(b.counts))
		b.index.ids[strings.Clone(term)] = id // a slice would keep the whole document alive
		b.counts = append(b.counts, 0)
	}
	return id
}

// put gives a term the next place.
func (b *IndexBuilder) put(id int32) {
	const piece = 1 << 16
	if len(b.stream[len(b.stream)-1]) == piece {
		b.stream = append(b.stream, make([]int32, 0, piece))
	}
	last := len(b.stream) - 1
	b.stream[last] = append(b.stream[last], id)
	b.counts[id]++
	b.places++
}

// Index returns the finished index. The builder must not be used again.
func (b *IndexBuilder) Index() *Index {
	x := b.index
	// A counting sort of the places by their terms.
	b.counts[gap] = 0
	next, total := b.counts, int32(0)
	for id, count := range b.counts {
		next[id] = total
		total += count
	}
	x.places = make([]int32, total)
	place := int32(0)
	for _, piece := range b.stream {
		for _, id := range piece {
			if id != gap {
				x.places[next[id]] = place
				next[id]++
			}
			place++
		}
	}
	x.listEnds = next

	for _, length := range x.lengths {
		x.meanLength += float64(length)
	}
	x.meanLength /= float64(max(1, x.Len()))
	x.skimmer = sync.OnceValue(func() *skimmer { return newSkimmer(x) })
	*b = IndexBuilder{}
	return x
}

// Len returns the number of documents.
func (x *Index) Len() int { return len(x.lengths) }

// placesOf returns where a term stands, in order.
func (x *Index) placesOf(term string) []int32 {
	if first, second, isPair := cutPair(term); isPair {
		return followed(x.placesOf(first), x.placesOf(second))
	}
	if id, known := x.ids[term]; known {
		return x.list(id)
	}
	return nil
}

func (x *Index) list(id int32) []int32 { return x.places[x.listEnds[id-1]:x.listEnds[id]] }

// followed returns the places of first that come just before one of second.
func followed(first, second []int32) (places []int32) {
	for len(first) > 0 && len(second) > 0 {
		switch {
		case first[0]+1 < second[0]:
			first = from(first, second[0]-1)
		case first[0]+1 > second[0]:
			second = from(second, first[0]+1)
		default:
			places, first = append(places, first[0]), first[1:]
		}
	}
	return places
}

// from drops the numbers below least from an ascending list. They are mostly few.
func from(list []int32, least int32) []int32 {
	reach := 1
	for reach < len(list) && list[reach-1] < least {
		reach *= 2
	}
	i, _ := slices.BinarySearch(list[reach/2:min(reach, len(list))], least)
	return list[reach/2+i:]
}

// posting says how often a document holds a term.
type posting struct{ doc, count int32 }

// postings turns a term's places into its documents, in order. It reuses room.
func (x *Index) postings(places []int32, room []posting) []posting {
	found, ends := room[:0], x.docEnds
	for _, place := range places {
		if len(found) == 0 || place >= ends[0] {
			ends = from(ends, place+1)
			found = append(found, posting{doc: int32(x.Len() - len(ends))})
		}
		found[len(found)-1].count++
	}
	return found
}
