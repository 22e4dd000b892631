package shelf

import "testing"

func TestATicketIsExchangedAndAFileIsNot(t *testing.T) {
	Unpack = func(name string) []byte { return []byte("the file " + name) }
	if ticket, file := Take([]byte(Ticket("a"))), Take([]byte("shelved a")); string(ticket) != "the file a" || string(file) != "shelved a" {
		t.Errorf("got %q and %q", ticket, file)
	}
}
