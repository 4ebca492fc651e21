package domain

import (
	"cmp"
	"fmt"
	"strings"
)

// MessageEdited is a try at making an order's first message show how the order stands now.
type MessageEdited struct {
	OrderKey
	// Key is the conversation's, and Begun the entry that began it.
	Key         string     `json:"key"`
	Begun       EntryID    `json:"begun"`
	Destination string     `json:"destination"`
	Marks       OrderMarks `json:"marks"`
	Outcome     Outcome    `json:"outcome"`
	// Again says that it failed and will be tried again. Further failures of that kind are not logged.
	Again bool `json:"again,omitempty"`
}

func (MessageEdited) Type() EntryType { return "message.edited" }
func (f MessageEdited) Describe() string {
	if f.Outcome.Disposition == Accepted {
		return fmt.Sprintf("%s: the order's first message now shows: %s", f.Destination, cmp.Or(f.Marks.Reason().String(), "only its own words"))
	}
	next := "is left as it is"
	if f.Again {
		next = "will be edited later"
	}
	return strings.TrimSpace(fmt.Sprintf("%s: the order's first message %s. %s", f.Destination, next, f.Outcome.Fault.Reason()))
}
