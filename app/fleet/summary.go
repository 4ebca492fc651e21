package fleet

import (
	"slices"
	"time"

	"notify/app"
	"notify/domain"
)

// Status is how a shop fares, in one word.
type Status string

// The statuses.
const (
	// Unreadable is a shop whose configuration or health cannot be read.
	Unreadable Status = "unreadable"
	// Failing has a concern by which messages are late or lost.
	Failing Status = "failing"
	// Attention has only concerns that its owner chose, or that foretell trouble.
	Attention   Status = "attention"
	Suspended   Status = "suspended"
	Uninstalled Status = "uninstalled"
	Healthy     Status = "healthy"
)

// Statuses lists them, the worst first.
func Statuses() []Status {
	return []Status{Unreadable, Failing, Attention, Suspended, Uninstalled, Healthy}
}

// mildKinds alone do not make a shop Failing.
var mildKinds = []domain.ConcernKind{
	domain.ConcernNoRules, domain.ConcernNoSource, domain.ConcernSourceOff, domain.ConcernDestinationOff, domain.ConcernOldSecret,
	domain.ConcernTestFailed, domain.ConcernUnconfirmed, domain.ConcernUnsubscribed, domain.ConcernSkipped, domain.ConcernQuotaNear,
}

// Summary is one shop in the list.
type Summary struct {
	Shop     string               `json:"shop"`
	Name     string               `json:"name"`
	Status   Status               `json:"status" enum:"unreadable,failing,attention,suspended,uninstalled,healthy"`
	Healthy  bool                 `json:"healthy" doc:"True exactly when its overview has nothing that needs attention"`
	Concerns []domain.ConcernKind `json:"concerns" nullable:"false" doc:"The kinds of its concerns. An uninstalled or unreadable shop lists none"`
	Problem  string               `json:"problem,omitempty" doc:"Why it is unreadable"`

	Suspended bool   `json:"suspended"`
	Reason    string `json:"suspension_reason,omitempty"`
	Quota     int    `json:"quota,omitempty" doc:"The most messages in a month, if there is a limit"`

	Events      int        `json:"events" doc:"In this calendar month, in UTC"`
	Messages    int        `json:"messages" doc:"Delivered in this calendar month, as the usage counts them"`
	LastEventAt *time.Time `json:"last_event_at" doc:"Null if it has had none"`
}

// traffic is by the shop's id.
type traffic struct {
	usage      map[string]domain.Usage
	lastEvents map[string]time.Time
}

// summaryOf asks for the kinds of a shop's concerns, given the messages that it has used, unless it is unreadable or uninstalled.
func summaryOf(stored app.StoredShop, traffic traffic, kindsOf func(used int) ([]domain.ConcernKind, error)) Summary {
	usage := traffic.usage[stored.ID]
	s := Summary{Shop: stored.ID, Status: Unreadable, Concerns: []domain.ConcernKind{}, Events: usage.Events, Messages: usage.Messages()}
	if at := traffic.lastEvents[stored.ID]; !at.IsZero() {
		s.LastEventAt = &at
	}
	if stored.Unreadable != nil {
		s.Problem = stored.Unreadable.Error()
		return s
	}
	shop := stored.Shop
	s.Name, s.Quota = shop.Name, shop.State.Quota
	if suspension := shop.State.Suspension; suspension != nil {
		s.Suspended, s.Reason = true, suspension.Reason
	}
	if shop.Uninstalled() {
		// The operator's own lock matters more to them than that the shop has left.
		s.Status = Uninstalled
		if s.Suspended {
			s.Status, s.Concerns = Suspended, []domain.ConcernKind{domain.ConcernSuspended}
		}
		return s
	}
	kinds, err := kindsOf(s.Messages)
	if err != nil {
		s.Problem = err.Error()
		return s
	}
	s.Concerns, s.Status, s.Healthy = append(s.Concerns, kinds...), statusOf(kinds), len(kinds) == 0
	return s
}

func statusOf(kinds []domain.ConcernKind) Status {
	switch {
	case len(kinds) == 0:
		return Healthy
	case slices.Contains(kinds, domain.ConcernSuspended):
		return Suspended
	case slices.ContainsFunc(kinds, func(kind domain.ConcernKind) bool { return !slices.Contains(mildKinds, kind) }):
		return Failing
	}
	return Attention
}
