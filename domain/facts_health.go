package domain

import (
	"fmt"
	"strings"
)

// ConcernReported tells the owner of a trouble. Its notices and all later entries about the trouble share a trace.
type ConcernReported struct {
	Concerns []Concern `json:"concerns"`
	Reminder bool      `json:"reminder,omitempty"`
}

func (ConcernReported) Type() EntryType { return "concern.reported" }

func (f ConcernReported) Describe() string {
	texts := make([]string, len(f.Concerns))
	for i, concern := range f.Concerns {
		texts[i] = fmt.Sprintf("%s. %s", concern.Title(), concern.Advice())
	}
	if f.Reminder {
		return "reminder: " + strings.Join(texts, " ")
	}
	return strings.Join(texts, " ")
}

// Notice is what the owner gets.
func (f ConcernReported) Notice() Notice {
	return Notice{Kind: NoticeKind(f.Concerns[0].Kind), Concerns: f.Concerns, Reminder: f.Reminder}
}

// ConcernCleared ends a trouble that was reported.
type ConcernCleared struct {
	// Concerns are as they were last reported.
	Concerns []Concern `json:"concerns"`
	// Fixed is false if the owner dismissed it or gave the part up. No notice follows then.
	Fixed bool `json:"mended,omitempty"`
	// Messages and Orders are what arrived late, Lost what ended without arriving, and Waiting what something else still holds up.
	Waiting  int `json:"waiting,omitempty"`
	Lost     int `json:"lost,omitempty"`
	Messages int `json:"messages,omitempty"`
	Orders   int `json:"orders,omitempty"`
}

func (ConcernCleared) Type() EntryType { return "concern.cleared" }

func (f ConcernCleared) Describe() string {
	if !f.Fixed {
		return fmt.Sprintf("no longer reported: %s", f.Concerns[0].Title())
	}
	return fmt.Sprintf("%s. %s", f.Concerns[0].FixedTitle(), f.Outcome())
}

// Outcome says what was caught up, and what cannot be.
func (f ConcernCleared) Outcome() Reason {
	var parts []Reason
	if f.Messages > 0 {
		parts = append(parts, Because("cleared.messages", f.Messages))
	}
	if f.Orders > 0 {
		parts = append(parts, Because("cleared.orders", f.Orders))
	}
	if f.Waiting > 0 {
		parts = append(parts, Because("cleared.waiting", f.Waiting))
	}
	if f.Lost > 0 {
		parts = append(parts, Because("cleared.lost", f.Lost))
	}
	switch kind := f.Concerns[0].Kind; {
	case kind == ConcernRefused || kind == ConcernQuiet:
		parts = append(parts, Because("cleared.check_shop"))
	case len(parts) == 0:
		parts = append(parts, Because("cleared.nothing"))
	}
	return Join(" ", parts...)
}

// Notice is what the owner gets.
func (f ConcernCleared) Notice() Notice {
	return Notice{Kind: NoticeFixed, Concerns: f.Concerns, Detail: f.Outcome()}
}

// ConcernsTold returns those of a ConcernReported or a ConcernCleared.
func ConcernsTold(fact Fact) []Concern {
	if cleared, ok := fact.(ConcernCleared); ok {
		return cleared.Concerns
	}
	reported, _ := fact.(ConcernReported)
	return reported.Concerns
}

// ConcernDismissed is a person's word that a concern needs no more attention.
type ConcernDismissed struct{ Concern }

func (ConcernDismissed) Type() EntryType    { return "concern.dismissed" }
func (f ConcernDismissed) Describe() string { return fmt.Sprintf("dismissed: %s", f.Title()) }

// OwnersMailed says that a notice reached no destination, and so was mailed to the shop's owners.
type OwnersMailed struct {
	// Notice is the ConcernReported or ConcernCleared.
	Notice     EntryID `json:"notice,omitempty"`
	Recipients int     `json:"recipients"`
	// Fault says why there were none.
	Fault Fault `json:"fault,omitempty"`
}

func (OwnersMailed) Type() EntryType { return "concern.mailed" }

func (f OwnersMailed) Describe() string {
	if f.Recipients == 0 {
		return "no owner could be mailed. " + f.Fault.Reason().String()
	}
	return fmt.Sprintf("the notice is queued as mail to owners: %d", f.Recipients)
}

// OwnerMailFared is what became of a notice's mail to one owner: it has to wait, was sent, was refused, or was dropped as outdated.
type OwnerMailFared struct {
	Notice EntryID `json:"notice"`
	// Owner counts from zero among the notice's recipients.
	Owner int `json:"owner"`
	Progress
}

func (OwnerMailFared) Type() EntryType { return "concern.mail_status" }

func (f OwnerMailFared) Describe() string {
	return strings.TrimSpace(fmt.Sprintf("the notice's mail to an owner: %s. %s", f.Status, f.Explain()))
}
