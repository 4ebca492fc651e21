package domain

import (
	"cmp"
	"slices"
	"strconv"
	"time"
)

// OrderState is what is last known of an order. It holds nothing personal, so it outlives erasure.
type OrderState struct {
	ID string `json:"id"`
	// Key is as in Entity, and UID as in Order. Predecessor is the key of the order that had the number before.
	Key            string `json:"key,omitempty"`
	UID            string `json:"uid,omitempty"`
	Predecessor    string `json:"predecessor,omitempty"`
	Number         string `json:"number,omitempty"`
	Total          *Money `json:"total,omitempty"`
	Status         string `json:"status,omitempty"`
	StatusID       string `json:"status_id,omitempty"`
	PreviousStatus string `json:"previous_status,omitempty"`
	StatusChanges  int    `json:"status_changes,omitempty"`
	Paid           Flag   `json:"paid,omitzero"`
	Cancelled      Flag   `json:"cancelled,omitzero"`
	Draft          bool   `json:"draft,omitempty"`
	Test           bool   `json:"test,omitempty"`
	// StatusSince is zero if it is not known.
	StatusSince time.Time `json:"status_since,omitzero"`
	// ChangedAt is by the source's clock, SeenAt by Notify's.
	ChangedAt time.Time `json:"changed_at,omitzero"`
	SeenAt    time.Time `json:"seen_at"`
}

// Identity is the order's key in the projection.
func (s OrderState) Identity() string { return cmp.Or(s.Key, s.ID) }

// Occurrence is an event that a signal amounts to.
type Occurrence struct {
	Name EventName
	At   time.Time
	// Transition distinguishes it from other occurrences of the same event on the same entity.
	Transition string
}

// Once returns the key that is the same however the business change arrives.
func (o Occurrence) Once(source string, entity Entity) string {
	return source + "/" + entity.Identity() + "/" + string(o.Name) + "/" + o.Transition
}

// OrderNews is a signal about an order, with all that is needed to say what it amounts to.
type OrderNews struct {
	Signal Signal
	// Order is nil if the detail could not be had.
	Order *Order
	Test  bool
	// Fetched says that Order was read just now, so of two states with the same time it is the later.
	Fetched bool
	// Confirmed says that repeated fetches gave no newer state.
	Confirmed bool
	// Known is nil for an order never seen. Predecessor is the key of another that had its number until now.
	Known       *OrderState
	Predecessor string
	Since       Watermarks
	Now         time.Time
}

// OrderFindings are the events and the new state that follow from OrderNews.
type OrderFindings struct {
	// State is nil if what is known stays as it is.
	State       *OrderState
	Occurrences []Occurrence
	// Remark says why there is no event.
	Remark Reason
	// Outdated says that the order is in an older state than the one known.
	Outdated bool
}

// Findings compares the news with what was known.
func (n OrderNews) Findings() OrderFindings {
	var known OrderState
	if n.Known != nil {
		known = *n.Known
	}
	if n.Order != nil {
		// If the new time is in the future too, the source's clock is ahead, and its times compare as they are.
		if n.Known != nil && n.changedAt().Sub(n.Now) <= clockDrift {
			known = known.withoutFutureTimes(n.Now, n.drift())
		}
		n.Signal = n.ownSignal(known)
		n.Signal = n.redated(known.Paid)
	}
	switch {
	case n.Order == nil && known.Draft:
		return OrderFindings{Remark: Because("order.draft")}
	case n.Order == nil:
		return OrderFindings{Occurrences: n.stated(known)}
	case n.Order.Draft && n.Known != nil && !known.Draft:
		return OrderFindings{Remark: Because("order.late_draft")}
	case n.Order.Draft:
		draft := OrderState{ID: n.Signal.Entity.ID, Key: n.Signal.Entity.Key, UID: n.Order.UID, Draft: true, SeenAt: n.Now}
		return OrderFindings{State: &draft, Remark: Because("order.draft")}
	case n.outdated(known):
		return n.outdatedFindings(known)
	}

	next := n.next(known)
	found := OrderFindings{State: &next, Occurrences: n.stated(next)}
	if n.Signal.Derive {
		found.Occurrences = inOrderOfLife(append(found.Occurrences, n.derived(known, next)...))
	}
	if len(found.Occurrences) == 0 {
		found.Remark = Because("order.unchanged")
		if n.Known == nil {
			found.Remark = Because("order.first_seen")
		}
	}
	return found
}

func (n OrderNews) states(event EventName) bool { return n.Signal.States(event) }

func (n OrderNews) changedAt() time.Time { return firstTime(n.Order.ChangedAt, n.Signal.At) }

func (n OrderNews) next(known OrderState) OrderState {
	order, next := n.Order, known
	next.ID, next.Number, next.Total = n.Signal.Entity.ID, order.Number, cmp.Or(order.Total, known.Total)
	next.Key, next.UID, next.Predecessor = n.Signal.Entity.Key, known.uidAfter(*order), cmp.Or(n.Predecessor, known.Predecessor)
	next.Draft, next.Test = false, n.Test
	next.ChangedAt, next.SeenAt = n.changedAt(), n.Now

	paid := known.Paid.Set || n.states(OrderPaid)
	if order.Paid != nil {
		paid = *order.Paid
	}
	before := n.withStated(n.repaid(known), next.ChangedAt)
	next.Paid = n.dated(before.Paid.turned(paid, next.ChangedAt), next.ChangedAt)

	status, knownStatus := cmp.Or(order.StatusID, order.Status), cmp.Or(known.StatusID, known.Status)
	if status != "" || order.Cancelled {
		next.Cancelled = before.Cancelled.turned(order.Cancelled, next.ChangedAt)
	}
	if status != "" {
		next.Status, next.StatusID, next.StatusSince = order.Status, order.StatusID, n.statusSince(known)
		if knownStatus != "" && status != knownStatus {
			next.PreviousStatus = known.Status
			next.StatusChanges++
		}
	}
	return next
}

// repaid clears the known payment if the signal reports a later one.
func (n OrderNews) repaid(known OrderState) OrderState {
	paid := known.Paid
	paid.SetAt = firstTime(paid.SetAt, known.ChangedAt)
	if n.Signal.OnChange && n.states(OrderPaid) && paid.restatedBy(n.Signal, n.changedAt()) {
		// The new payment's other report may be stamped a little earlier than this one.
		known.Paid = paid.turned(false, n.Signal.At.Add(-min(TwinLag, n.Signal.At.Sub(paid.SetAt)/2)))
	}
	return known
}

// dated notes when, and how, the present payment became known.
func (n OrderNews) dated(paid Flag, changedAt time.Time) Flag {
	switch {
	case !paid.Set || paid.StatedBy != "":
	case n.Signal.OnChange && n.states(OrderPaid) && paid.roundAt(n.Signal.At) == paid.Round:
		paid.SetAt, paid.StatedBy = n.Signal.At, n.Signal.statement()
	case n.Fetched:
		paid.SetAt = firstTime(paid.SetAt, changedAt)
	}
	return paid
}

// withStated sets the flags that the signal says were set before the given time. If the order no longer shows one, it
// was cleared meanwhile, and setting it again will be a new event.
func (n OrderNews) withStated(known OrderState, until time.Time) OrderState {
	done := func(event EventName, flag Flag) bool {
		return flag.Set || n.states(event) && n.Signal.At.Before(until) && flag.roundAt(n.Signal.At) == flag.Round
	}
	known.Paid.Set, known.Cancelled.Set = done(OrderPaid, known.Paid), done(OrderCancelled, known.Cancelled)
	return known
}

// outdatedFindings keeps the newer state. It only counts a payment or cancellation that was reported and since
// cleared.
func (n OrderNews) outdatedFindings(known OrderState) OrderFindings {
	found := OrderFindings{Occurrences: n.stated(known), Remark: Because("order.outdated"), Outdated: true}
	next := n.withStated(known, known.ChangedAt)
	next.Paid, next.Cancelled = next.Paid.turned(known.Paid.Set, known.ChangedAt), next.Cancelled.turned(known.Cancelled.Set, known.ChangedAt)
	if next.Paid.Round != known.Paid.Round || next.Cancelled.Round != known.Cancelled.Round {
		found.State = &next
	}
	return found
}

func (n OrderNews) stated(state OrderState) []Occurrence {
	occurrences := make([]Occurrence, len(n.Signal.Events))
	for i, event := range n.Signal.Events {
		occurrences[i] = state.occurrence(event, n.Signal.At)
	}
	return occurrences
}

func (s OrderState) occurrence(event EventName, at time.Time) Occurrence {
	transition := 0
	switch event {
	case OrderPaid:
		transition = s.Paid.roundAt(at)
	case OrderCancelled:
		transition = s.Cancelled.roundAt(at)
	case OrderStatusChanged:
		transition = s.StatusChanges
	}
	return Occurrence{Name: event, At: at, Transition: strconv.Itoa(transition)}
}

func (n OrderNews) derived(known, next OrderState) []Occurrence {
	// An order created while a rule listened to the event is known to have begun unpaid and not cancelled.
	beganSince := func(event EventName) bool {
		return n.states(OrderCreated) || known.Draft || n.Known == nil && n.Since.Covers(event, n.Order.CreatedAt)
	}
	// A state noted before any rule listened may have changed unseen since.
	watched := func(event EventName) bool { return n.Known != nil && n.Since.Covers(event, known.SeenAt) }

	var occurrences []Occurrence
	add := func(event EventName, happened bool, at time.Time) {
		// A late webhook may state an earlier payment than the one that the order shows now.
		found := next.occurrence(event, at)
		if happened && (!n.states(event) || found.Transition != next.occurrence(event, n.Signal.At).Transition) {
			occurrences = append(occurrences, found)
		}
	}
	at := next.ChangedAt
	add(OrderCreated, beganSince(OrderCreated), firstTime(n.Order.CreatedAt, at))
	add(OrderPaid, next.Paid.Set && !n.Order.CashDesk && (beganSince(OrderPaid) || watched(OrderPaid) && !known.Paid.Set), at)
	add(OrderStatusChanged, next.StatusChanges != known.StatusChanges && watched(OrderStatusChanged), at)
	add(OrderCancelled, next.Cancelled.Set && (beganSince(OrderCancelled) || watched(OrderCancelled) && !known.Cancelled.Set), at)
	return occurrences
}

func inOrderOfLife(occurrences []Occurrence) []Occurrence {
	life := Catalogue()
	slices.SortStableFunc(occurrences, func(a, b Occurrence) int {
		return slices.Index(life, a.Name) - slices.Index(life, b.Name)
	})
	return occurrences
}

// OrderDeletion is the one occurrence of an order's deletion.
func OrderDeletion() Occurrence { return OrderState{}.occurrence(OrderDeleted, time.Time{}) }

// OrderChanges lists the events that are found by comparing two states of an order.
func OrderChanges() []EventName { return []EventName{OrderPaid, OrderStatusChanged, OrderCancelled} }

// Unwatched reports whether a rule listens to a change that cannot be found from this state, because it is nil or too
// old.
func (s *OrderState) Unwatched(since Watermarks) bool {
	return slices.ContainsFunc(OrderChanges(), func(event EventName) bool {
		_, followed := since[event]
		return followed && (s == nil || !since.Covers(event, s.SeenAt))
	})
}

// Refresh returns order with what is known of it now, for a source that cannot be asked.
func (s OrderState) Refresh(order Order) Order {
	order.Total = cmp.Or(s.Total, order.Total)
	order.Status, order.StatusID, order.PreviousStatus = s.Status, s.StatusID, s.PreviousStatus
	order.Paid, order.Cancelled, order.StatusSince = new(s.Paid.Set), s.Cancelled.Set, s.StatusSince
	return order
}

func firstTime(preferred, fallback time.Time) time.Time {
	if preferred.IsZero() {
		return fallback
	}
	return preferred
}
