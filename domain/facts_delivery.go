package domain

import (
	"cmp"
	"fmt"
	"strings"
	"time"
)

// DeliveryQueued is a rendered message on its way. Its payload is the OutboundMessage.
type DeliveryQueued struct {
	DeliverySpec
	Progress
	// Once is set where the same delivery could be asked for again, as by a rule that waits.
	Once string `json:"once,omitempty"`
}

func (DeliveryQueued) Type() EntryType { return "delivery.queued" }
func (f DeliveryQueued) Describe() string {
	maker := "notice " + string(f.Notice)
	if rule := f.Rule(); rule.Rule != "" {
		maker = fmt.Sprintf("rule %s v%d", rule.Rule, rule.Version)
	}
	return strings.TrimSpace(fmt.Sprintf("message of %s for %s: %s. %s", maker, f.Destination, f.Status, f.Explain()))
}

// DeliveryStep is a later change of a delivery.
type DeliveryStep struct {
	// Queued is the entry that queued it.
	Queued      EntryID `json:"queued"`
	ID          string  `json:"delivery"`
	Destination string  `json:"destination"`
	Progress
}

// Step lets a projection treat every change of a delivery alike.
func (s DeliveryStep) Step() DeliveryStep { return s }

func (s DeliveryStep) describe(what string) string {
	text := fmt.Sprintf("%s: %s", s.Destination, what)
	if !s.NextAt.IsZero() {
		text += ", next at " + s.NextAt.UTC().Format(time.RFC3339)
	}
	return strings.TrimSpace(text + ". " + s.Explain())
}

// DeliveryAttempted is one try at sending.
type DeliveryAttempted struct {
	DeliveryStep
	Outcome Outcome `json:"outcome"`
	// Excused marks a failure that may have been an outage, and so used no attempt.
	Excused bool `json:"excused,omitempty"`
	// Expired marks the end of a message that has waited LongestWait, with or without a last try.
	Expired bool `json:"expired,omitempty"`
	// TookMillis is the time from the webhook's arrival to a first attempt that succeeded without a hold or wait.
	TookMillis *int64 `json:"took_ms,omitempty"`
	// CountedAs is the channel under which a delivered message counts in the shop's usage. A notice has none.
	CountedAs string `json:"counted_as,omitempty"`
	// Begins is set if the message has begun its order's conversation, under the Outcome's Reference.
	Begins *ConversationStart `json:"begins,omitempty"`
}

func (DeliveryAttempted) Type() EntryType { return "delivery.attempted" }
func (f DeliveryAttempted) Describe() string {
	answer := "no answer"
	if f.Outcome.Status != 0 {
		answer = strings.TrimSpace(fmt.Sprintf("%d %s", f.Outcome.Status, f.Outcome.VendorCode))
	}
	if f.Expired {
		answer = "nothing got through for 7 days"
	}
	return f.describe(fmt.Sprintf("%s (%s)", f.Status, answer))
}

// Counts reports whether the try used up an attempt.
func (f DeliveryAttempted) Counts() bool { return !f.Excused && f.Outcome.Disposition != Throttled }

// DeliveryHeld is a queued delivery that met quiet hours or days, an outage or a paused destination.
type DeliveryHeld struct{ DeliveryStep }

func (DeliveryHeld) Type() EntryType    { return "delivery.held" }
func (f DeliveryHeld) Describe() string { return f.describe("held") }

// DeliverySkipped is a queued delivery that can no longer go.
type DeliverySkipped struct{ DeliveryStep }

func (DeliverySkipped) Type() EntryType    { return "delivery.skipped" }
func (f DeliverySkipped) Describe() string { return f.describe("skipped") }

// DeliveryReleased gives a held digest its final message, or a reminder a fresh one. Its payload is the OutboundMessage.
type DeliveryReleased struct{ DeliveryStep }

func (DeliveryReleased) Type() EntryType { return "delivery.released" }
func (f DeliveryReleased) Describe() string {
	return f.describe("message written, " + string(f.Status))
}

// DeliveryReplayed is a request to send a delivery again.
type DeliveryReplayed struct{ DeliveryStep }

func (DeliveryReplayed) Type() EntryType { return "delivery.replayed" }
func (f DeliveryReplayed) Describe() string {
	return f.describe("replayed, " + string(f.Status))
}

// DeliveryInterrupted says that a process stopped while it held the delivery.
type DeliveryInterrupted struct {
	Queued      EntryID `json:"queued"`
	ID          string  `json:"delivery"`
	Destination string  `json:"destination"`
}

func (DeliveryInterrupted) Type() EntryType { return "delivery.interrupted" }
func (f DeliveryInterrupted) Describe() string {
	return f.Destination + ": " + FaultInterrupted.Reason().String()
}

// DestinationPaused stops all sending to a destination that is gone.
type DestinationPaused struct {
	Destination string `json:"destination"`
	Fault       Fault  `json:"fault"`
}

func (DestinationPaused) Type() EntryType { return "destination.paused" }
func (f DestinationPaused) Describe() string {
	return fmt.Sprintf("%s is paused and its messages are held. %s", f.Destination, f.Fault.Reason())
}

// DestinationResumed releases the deliveries that a pause or an outage held.
type DestinationResumed struct {
	Destination string `json:"destination"`
}

func (DestinationResumed) Type() EntryType { return "destination.resumed" }
func (f DestinationResumed) Describe() string {
	return f.Destination + " is resumed and its held messages are released"
}

// DestinationTested is a test message.
type DestinationTested struct {
	Destination string  `json:"destination"`
	Outcome     Outcome `json:"outcome"`
	// Arrived counts the recipients who got it, if the outcome is another's failure.
	Arrived int `json:"arrived,omitempty"`
}

func (DestinationTested) Type() EntryType { return "destination.tested" }
func (f DestinationTested) Describe() string {
	if f.Arrived > 0 {
		return fmt.Sprintf("test message to %s: delivered to %d of its recipients, but not to all. %s", f.Destination, f.Arrived, f.Outcome.Fault.Reason())
	}
	return fmt.Sprintf("test message to %s: %s", f.Destination, cmp.Or(f.Outcome.Fault.Reason().String(), "delivered"))
}
