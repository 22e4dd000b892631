// Package shelf keeps files that few pages need out of the page's start-up.
//
// The page's build packs such a file by itself, and embeds a [Ticket] in its place.
// Every other build embeds the file. Code that passes what was embedded through
// [Take] gets the file either way.
package shelf

import "bytes"

const mark = "\x00shelved "

// Unpack gives a file that the build shelved under a name. The page's worker sets it.
var Unpack func(name string) []byte

// Ticket is what stands in a shelved file's place.
func Ticket(name string) string { return mark + name }

// Take returns an embedded file's content, which it unpacks if it was shelved.
func Take(embedded []byte) []byte {
	if name, shelved := bytes.CutPrefix(embedded, []byte(mark)); shelved {
		return Unpack(string(name))
	}
	return embedded
}
