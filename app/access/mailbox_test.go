package access

import "testing"

func TestSpellingsOfOneMailboxAreKnownAndOthersKeptApart(t *testing.T) {
	for mailbox, spellings := range map[string][]string{
		"eva@example.com":           {" Eva@EXAMPLE.com", "eva+a+b@example.com", "eva+@example.com", "ｅva@example.com", "eva@example。com"},
		"e.va@example.com":          {"e.va+x@example.com"},
		"+420@example.com":          {"+420@example.com"},
		"eva@gmail.com":             {"e.v.a@gmail.com", "E.va+x@googlemail.com"},
		"eva@proton.me":             {"e_v-a@pm.me"},
		"eva@xn--aj-dma.example":    {"eva@čaj.example", "eva@c\u030caj.example", "eva@XN--AJ-DMA.example"},
		"eva-novakova@shop.example": {"eva-novakova@shop.example"},
	} {
		for _, spelling := range append(spellings, mailbox) {
			if got := mailboxOf(spelling); got != mailbox {
				t.Errorf("%s is %s, not %s", spelling, got, mailbox)
			}
		}
	}
}
