package support

import "slices"

// Refuses reports whether a whole answer declines, and claims nothing.
func Refuses(sentences []string) bool {
	declines := false
	for _, text := range sentences {
		all := scan(text)
		if distinct := distinct(all); len(distinct) > 0 {
			return false
		}
		declines = declines || slices.ContainsFunc(all, func(w word) bool { return w.kind == negator }) && Length(text) > 1
	}
	return declines
}
