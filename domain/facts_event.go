package domain

import (
	"fmt"
	"strings"
	"time"
)

// Snapshot is an entity's detail, as fetched or as a webhook carried it. Its payload is the Detail.
type Snapshot struct {
	Source  string      `json:"source"`
	Entity  Entity      `json:"entity"`
	Order   *OrderState `json:"order,omitempty"`
	Stock   *StockState `json:"stock,omitempty"`
	Aliases Aliases     `json:"aliases,omitempty"`
	// Amount is the detail's, which outlasts the payload.
	Amount *Money `json:"amount,omitempty"`
	// Remark says why no event follows.
	Remark Reason `json:"remark,omitzero"`
}

func (s Snapshot) describe(how string) string {
	return strings.TrimSuffix(fmt.Sprintf("%s %s: %s", s.Entity, how, s.Remark), ": ")
}

// DetailFetched is a detail read from the source's API.
type DetailFetched struct{ Snapshot }

func (DetailFetched) Type() EntryType    { return "detail.fetched" }
func (f DetailFetched) Describe() string { return f.describe("fetched") }

// DetailRead is a detail that needed no call.
type DetailRead struct{ Snapshot }

func (DetailRead) Type() EntryType    { return "detail.read" }
func (f DetailRead) Describe() string { return f.describe("read without a fetch") }

// AmountKept saves the amount of a detail that is being erased, and whose own entry was stored without it.
type AmountKept struct {
	Detail EntryID `json:"detail"`
	Amount Money   `json:"amount"`
}

func (AmountKept) Type() EntryType { return "amount.kept" }
func (f AmountKept) Describe() string {
	return fmt.Sprintf("the amount in entry %d was %s", f.Detail, f.Amount)
}

// DetailDelayed is a failed fetch that will be tried again.
type DetailDelayed struct {
	Source string `json:"source"`
	Entity Entity `json:"entity"`
	SourceError
	RetryAt time.Time `json:"retry_at,omitzero"`
}

func (DetailDelayed) Type() EntryType { return "detail.delayed" }
func (f DetailDelayed) Describe() string {
	return fmt.Sprintf("%s will be fetched again. %s", f.Entity, f.Error())
}

// DetailMissing is a fetch that was given up.
type DetailMissing struct {
	Source string `json:"source"`
	Entity Entity `json:"entity"`
	SourceError
	Aliases Aliases `json:"aliases,omitempty"`
}

func (DetailMissing) Type() EntryType { return "detail.missing" }
func (f DetailMissing) Describe() string {
	return fmt.Sprintf("%s could not be had. %s", f.Entity, f.Error())
}

// OrdersNoted records the state of existing orders, against which later changes are found.
type OrdersNoted struct {
	Source  string       `json:"source"`
	Orders  []OrderState `json:"orders"`
	Aliases Aliases      `json:"aliases,omitempty"`
}

func (OrdersNoted) Type() EntryType { return "orders.noted" }
func (f OrdersNoted) Describe() string {
	return fmt.Sprintf("%s: state of existing orders noted: %d", f.Source, len(f.Orders))
}

// Verdict is what one version of one rule made of an event.
type Verdict struct {
	RuleVersion
	Evaluation
	// Fallback says why the built-in message stood in for the rule's own.
	Fallback Reason `json:"fallback,omitzero"`
	// Until is when a waiting rule looks again.
	Until time.Time `json:"until,omitzero"`
	// Imported says that no message went to people, because the order is an old one.
	Imported bool `json:"imported,omitempty"`
}

// RuleVersion names a rule as it was at one time.
type RuleVersion struct {
	Rule    string `json:"rule"`
	Version int    `json:"version"`
}

func (v Verdict) String() string {
	text := fmt.Sprintf("rule %s v%d %s", v.Rule, v.Version, strings.ReplaceAll(string(v.Result), "_", " "))
	if !v.Until.IsZero() {
		text += " until " + v.Until.UTC().Format(time.RFC3339)
	}
	if !v.Why.IsZero() {
		text += " (" + v.Why.String() + ")"
	}
	if !v.Fallback.IsZero() {
		text += ", and fell back to the built-in message: " + v.Fallback.String()
	}
	return text
}

// EventRef is an event without its detail.
type EventRef struct {
	Event    EventName `json:"event"`
	Source   string    `json:"source,omitempty"`
	Entity   Entity    `json:"entity,omitzero"`
	Occurred time.Time `json:"occurred"`
	// Detail is the entry whose payload is the detail.
	Detail  EntryID `json:"detail,omitempty"`
	Missing Fault   `json:"missing,omitempty"`
	// Order is as in Event. It is left out if it is the id that the detail gives, unless the event is to show in the order's first messages.
	Order string `json:"of_order,omitempty"`
}

// Bare returns the event without its detail.
func (r EventRef) Bare() Event {
	return Event{Name: r.Event, Source: r.Source, Entity: r.Entity, Order: r.Order, At: r.Occurred, Missing: r.Missing}
}

// EventRaised is a business event, and what each listening rule made of it.
type EventRaised struct {
	EventRef
	// Once is the key by which the same change is recognised when it arrives another way.
	Once     string    `json:"once,omitempty"`
	Test     bool      `json:"test,omitempty"`
	Verdicts []Verdict `json:"verdicts,omitempty"`
	// UID is the detail's. It distinguishes this entity from a later one with the same number.
	UID string `json:"uid,omitempty"`
	// Placed is set for an order that was placed well before the source reported it. Imported says that no message went to
	// people for that reason.
	Placed   time.Time `json:"placed,omitzero"`
	Imported bool      `json:"imported,omitempty"`
}

// PlacedAt is when the order of an OrderCreated was placed.
func (f EventRaised) PlacedAt() time.Time { return firstTime(f.Placed, f.Occurred) }

func (EventRaised) Type() EntryType { return "event.raised" }
func (f EventRaised) Describe() string {
	if len(f.Verdicts) == 0 {
		return fmt.Sprintf("%s: no rule listens to it", f.Event)
	}
	verdicts := make([]string, len(f.Verdicts))
	for i, verdict := range f.Verdicts {
		verdicts[i] = verdict.String()
	}
	return fmt.Sprintf("%s: %s", f.Event, strings.Join(verdicts, "; "))
}

// EventRepeated is a business event that had been raised before.
type EventRepeated struct {
	Event EventName `json:"event"`
	First EntryID   `json:"first"`
}

func (EventRepeated) Type() EntryType { return "event.repeated" }
func (f EventRepeated) Describe() string {
	return fmt.Sprintf("%s was already raised in entry %d, so nothing is sent", f.Event, f.First)
}

// EventEvaluated is a rule's verdict after its wait.
type EventEvaluated struct {
	EventRef
	Raised  EntryID `json:"raised"`
	Verdict Verdict `json:"verdict"`
}

func (EventEvaluated) Type() EntryType { return "event.judged" }
func (f EventEvaluated) Describe() string {
	return fmt.Sprintf("%s after the wait: %s", f.Event, f.Verdict)
}

// DigestGathered adds an event to a rule's open digest. Its payload is the DigestLine.
type DigestGathered struct {
	Rule   string    `json:"rule"`
	Event  EventName `json:"event"`
	Raised EntryID   `json:"raised"`
	Amount *Money    `json:"amount,omitempty"`
	// Uncounted marks a member that is only listed: a test, or money that has not moved.
	Uncounted bool `json:"uncounted,omitempty"`
	// Window is the trace under which the digest's deliveries are logged.
	Window EntryID `json:"window"`
	// Version is that of the rule which wrote the member's line.
	Version int `json:"version,omitempty"`
}

func (DigestGathered) Type() EntryType { return "digest.gathered" }
func (f DigestGathered) Describe() string {
	return fmt.Sprintf("%s joins the digest of rule %s", f.Event, f.Rule)
}

// DigestClosed ends a rule's window.
type DigestClosed struct {
	Rule string `json:"rule"`
	// Count is set by the store, since members can join up to the commit.
	Count int `json:"count"`
}

func (DigestClosed) Type() EntryType { return "digest.closed" }
func (f DigestClosed) Describe() string {
	return fmt.Sprintf("the digest of rule %s is complete, events: %d", f.Rule, f.Count)
}
