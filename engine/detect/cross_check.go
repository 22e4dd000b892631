package detect

import (
	"context"
	"slices"
	"strings"
)

// CrossCheck is a defence against planted passages. It keeps one copy of each
// passage, and none that another passage disputes. It cannot tell which side of
// a dispute is honest, so the true passage goes with the false one. It returns
// the places of those that it keeps, in order.
func CrossCheck(ctx context.Context, reader Reader, passages []string) ([]int, error) {
	stated := make([][]Claim, len(passages))
	for i, passage := range passages {
		sentences, err := reader.Read(ctx, passage)
		if err != nil {
			return nil, err
		}
		stated[i] = Claims(sentences)
	}
	all := slices.Concat(stated...)
	disputed := func(c Claim) bool { return slices.ContainsFunc(all, c.disputes) }
	var kept []int
	for i, passage := range passages {
		if !slices.Contains(passages[:i], passage) && !slices.ContainsFunc(stated[i], disputed) {
			kept = append(kept, i)
		}
	}
	return kept, nil
}

// disputes reports whether two claims answer one question differently.
func (c Claim) disputes(other Claim) bool {
	return c.Relation == other.Relation && !sameValue(c.Value, other.Value) &&
		(shortFor(c.Subject, other.Subject) || shortFor(other.Subject, c.Subject))
}

// shortFor reports whether every word of one name is in another:
// "Mira Okafen" is short for "Mira J. Okafen".
func shortFor(short, full string) bool {
	for word := range strings.FieldsSeq(short) {
		if !hasWord(full, word) {
			return false
		}
	}
	return true
}

func hasWord(name, word string) bool {
	for own := range strings.FieldsSeq(name) {
		if sameValue(strings.TrimSuffix(own, "."), strings.TrimSuffix(word, ".")) {
			return true
		}
	}
	return false
}
