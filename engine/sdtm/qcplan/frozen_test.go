package qcplan

import (
	"crypto/sha256"
	"fmt"
	"io"
	"testing"

	"groundlab/engine/text"
)

// Saved traces and links rest on these documents' scores, and every score
// depends on every document. A rewrite goes beside them, under a new plan name.
func TestBuiltInDocumentsAreFrozen(t *testing.T) {
	for lang, want := range map[text.Lang]string{
		text.English: "d770732c07dbd84c18f551f114e3f6ccec4b8925d0145d57bc4e9929a0900cb9",
		text.Chinese: "9132510db72a6aeac119c194b03345288cd080c2dc9944efbbd0c216c5d2226d",
	} {
		hash := sha256.New()
		for _, doc := range Documents(lang) {
			markdown, _ := io.ReadAll(doc.Open())
			fmt.Fprintf(hash, "%s\n%s", doc.Name, markdown)
		}
		if got := fmt.Sprintf("%x", hash.Sum(nil)); got != want {
			t.Errorf("the %s documents have changed: their SHA-256 is %s", lang, got)
		}
	}
}
