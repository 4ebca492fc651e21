package domain

import (
	"slices"
	"strings"
	"time"
)

// DeliveryStatus is how far a delivery has come.
type DeliveryStatus string

// The statuses of a delivery.
const (
	Queued     DeliveryStatus = "queued"
	InProgress DeliveryStatus = "in_progress"
	Retrying   DeliveryStatus = "retrying"
	Held       DeliveryStatus = "held"
	Delivered  DeliveryStatus = "delivered"
	DeadLetter DeliveryStatus = "dead_letter"
	Skipped    DeliveryStatus = "skipped"
	// Moved has ended, and another destination has its message.
	Moved DeliveryStatus = "moved"
)

// DeliveryStatuses lists every status.
func DeliveryStatuses() []DeliveryStatus {
	return []DeliveryStatus{Queued, InProgress, Retrying, Held, Delivered, DeadLetter, Skipped, Moved}
}

// Replayable reports whether a delivery ended without arriving.
func (s DeliveryStatus) Replayable() bool { return s == DeadLetter || s == Skipped }

// Hold is what a held delivery waits for.
type Hold string

// The holds.
const (
	HoldQuietHours Hold = "quiet_hours"
	HoldQuietDays  Hold = "quiet_days"
	HoldDigest     Hold = "digest"
	HoldPaused     Hold = "paused"
	HoldOutage     Hold = "outage"
	HoldSuspended  Hold = "suspended"
	HoldQuota      Hold = "quota"
	// HoldBehind is never stored. It is shown for a queued delivery whose thread has an earlier one that is held or retrying.
	HoldBehind Hold = "earlier_message"
)

// Explain says it in English, for the command line and the API.
func (h Hold) Explain() string {
	switch h {
	case HoldQuietHours:
		return "It waits for the quiet hours to end."
	case HoldQuietDays:
		return "It waits for the quiet days to end."
	case HoldDigest:
		return "It waits for the digest to be complete."
	case HoldPaused:
		return "It waits for the paused destination to be mended."
	case HoldOutage:
		return "It waits for an outage to end, and then goes by itself."
	case HoldSuspended:
		return "It waits for the operator to reinstate the shop."
	case HoldQuota:
		return "It waits for the next month or a higher quota, since this month's messages are used up."
	case HoldBehind:
		return "It waits behind an earlier message about the same thing, which has not gone yet."
	}
	return ""
}

// Progress is a delivery's status with the reason for it.
type Progress struct {
	Status DeliveryStatus `json:"status"`
	Hold   Hold           `json:"hold,omitempty"`
	Fault  Fault          `json:"fault,omitempty"`
	// NextAt is when it will be tried, if that is later.
	NextAt time.Time `json:"next_at,omitzero"`
}

// Explain says in English why the delivery has not arrived.
func (p Progress) Explain() string {
	return strings.TrimSpace(p.Hold.Explain() + " " + p.Fault.Reason().String())
}

// DeliverySpec is what never changes about a delivery.
type DeliverySpec struct {
	ID          string `json:"delivery"`
	Destination string `json:"destination"`
	// Rules are those that asked for it; none for a notice.
	Rules  []RuleVersion `json:"rules,omitempty"`
	Notice NoticeKind    `json:"notice,omitempty"`
	Event  EventName     `json:"event,omitempty"`
	// Raised is the event's entry.
	Raised EntryID `json:"raised,omitempty"`
	// Thread groups the messages that must reach the destination in order, such as those about one order.
	Thread string `json:"thread,omitempty"`
	Urgent bool   `json:"urgent,omitempty"`
	// Evaluated is set for the message of a rule that waits: the entry with the verdict that it rests on.
	Evaluated EntryID `json:"judged,omitempty"`
	// OncePerEvent is set where a rule that waits could ask for the same delivery again.
	OncePerEvent bool `json:"once_per_event,omitempty"`
	// Partial says that it is about only some of an order's items.
	Partial bool `json:"partial,omitempty"`
}

// Rule returns the first rule that asked for the delivery.
func (c DeliverySpec) Rule() RuleVersion {
	if len(c.Rules) == 0 {
		return RuleVersion{}
	}
	return c.Rules[0]
}

// Delivery is one message to one destination, as the log has it so far.
type Delivery struct {
	DeliverySpec
	Progress
	Shop string
	// Entry queued it, and Outbound is the entry whose payload is sent.
	Entry     EntryID
	Outbound  EntryID
	Trace     EntryID
	Subject   string
	Attempts  int
	CreatedAt time.Time
	UpdatedAt time.Time
}

// Step begins the fact of a change to the delivery.
func (d Delivery) Step(progress Progress) DeliveryStep {
	return DeliveryStep{Queued: d.Entry, ID: d.ID, Destination: d.Destination, Progress: progress}
}

// ResumedHolds are those that DestinationResumed ends. The deliveries are then Queued.
func ResumedHolds() []Hold { return []Hold{HoldPaused, HoldOutage} }

// Admit says what becomes of a delivery that is about to be sent now: it is queued, held or skipped.
// The recipient is empty where the destination lists none, or it is not known yet.
func (s Shop) Admit(destinationID, recipient string, urgent bool, now time.Time) Progress {
	destination := s.Destination(destinationID)
	switch {
	case destination == nil, recipient != "" && !slices.Contains(destination.To, recipient):
		return Progress{Status: Skipped, Fault: FaultRemoved}
	case s.Uninstalled():
		return Progress{Status: Skipped, Fault: FaultUninstalled}
	case destination.Disabled:
		return Progress{Status: Skipped, Fault: FaultDisabled}
	case destination.State.Barred[recipient] != "":
		return Progress{Status: Skipped, Fault: destination.State.Barred[recipient]}
	case s.State.Suspension != nil:
		return Progress{Status: Held, Hold: HoldSuspended}
	case destination.State.Paused != "":
		return Progress{Status: Held, Hold: HoldPaused, Fault: destination.State.Paused}
	}
	if end, hold := destination.QuietUntil(now.In(s.Zone())); hold != "" && !urgent {
		return Progress{Status: Held, Hold: hold, NextAt: end.UTC()}
	}
	return Progress{Status: Queued}
}
