package stats

import "math"

// Corrected estimates the true rate of positives from a judge that flagged some
// of all the items, and from a random sample of them that people labelled too.
// This is prediction-powered inference, with the weight on the judge that makes
// the interval narrowest:
//
//	rate = flagged share × P(positive | flagged) + the rest × P(positive | not flagged)
//
// A poor judge costs width, and adds no bias. With no labels there is no estimate.
// Nor is there while the flagged items, or the rest, have none: they might all be
// positive or all negative, and the interval spans both.
func Corrected(flagged, all int, labelled Confusion) Interval {
	n := labelled.TP + labelled.FP + labelled.FN + labelled.TN
	if n == 0 || n == all {
		return Wilson(labelled.TP+labelled.FN, n)
	}
	share := Wilson(flagged, all)
	ofFlagged, ofRest := Wilson(labelled.TP, labelled.TP+labelled.FP), Wilson(labelled.FN, labelled.FN+labelled.TN)
	switch {
	case math.IsNaN(ofFlagged.Value):
		return oneKind(ofRest, Wilson(all-flagged, all))
	case math.IsNaN(ofRest.Value):
		return oneKind(ofFlagged, share)
	}
	rate := float64(share.Value*ofFlagged.Value) + float64((1-share.Value)*ofRest.Value)

	// Each of the three figures moves the rate down and up by so much, and
	// independent errors add in squares (Zou and Donner's MOVER).
	var down, up float64
	add := func(weight float64, i Interval) {
		one, other := weight*(i.Low-i.Value), weight*(i.High-i.Value)
		down += float64(min(one, other) * min(one, other))
		up += float64(max(one, other) * max(one, other))
	}
	add(share.Value, ofFlagged)
	add(1-share.Value, ofRest)
	add(ofFlagged.Value-ofRest.Value, share)
	return Interval{rate, max(0, rate-math.Sqrt(down)), min(1, rate+math.Sqrt(up))}
}

// oneKind bounds the rate from the one kind of item that has labels, and its share of all.
func oneKind(rate, share Interval) Interval {
	bounds := Interval{math.NaN(), rate.Low * share.Low, 1 - float64((1-rate.High)*share.Low)}
	if share.Value == 1 {
		bounds.Value = rate.Value
	}
	return bounds
}
