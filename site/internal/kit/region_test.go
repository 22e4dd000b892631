package kit

import (
	"math/rand/v2"
	"strings"
	"testing"

	g "maragu.dev/gomponents"
)

// randomRegion nests regions, each between tags that name it. Most of it is the same each time.
func randomRegion(r *rand.Rand, id string) g.Node {
	parts := g.Group{g.Raw("<" + id + ">")}
	for _, child := range []string{"a", "b"} {
		parts = append(parts, g.If(r.IntN(30) == 0, g.Text("changed")))
		if len(id) < 4 && r.IntN(30) > 0 {
			parts = append(parts, randomRegion(r, id+child))
		}
	}
	return Region(id, append(parts, g.Raw("</"+id+">")))
}

func TestPatchesTurnEachPageIntoTheNext(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 0))
	page := randomRegion(r, "p")
	sheet := Draw(page, Sheet{})
	shown, inner := sheet.HTML(), 0
	for range 500 {
		page = randomRegion(r, "p")
		next, changes := Draw(page, sheet), map[string]string{}
		if !next.Patch(sheet, changes) {
			t.Fatal("nothing outside the regions changed")
		}
		for id, html := range changes {
			before, rest, _ := strings.Cut(shown, "<"+id+">")
			_, after, _ := strings.Cut(rest, "</"+id+">")
			shown = before + html + after
			inner += len(id) / 4
		}
		var want strings.Builder
		if err := page.Render(&want); err != nil || shown != want.String() {
			t.Fatalf("got %s, want %s", shown, &want)
		}
		sheet = next
	}
	if inner == 0 {
		t.Error("no innermost region was ever sent alone")
	}
}
