package deliver

import (
	"cmp"
	"time"

	"notify/app"
	"notify/domain"
)

// NoticeWriter writes Notify's own messages.
type NoticeWriter interface {
	Notice(notice domain.Notice, locale domain.Locale) domain.Message
}

// NoticeRulebook writes notices, and knows the rules whose readers are to get none.
type NoticeRulebook interface {
	NoticeWriter
	// Narrows reports whether a rule is about only some of an order's items.
	Narrows(rule domain.Rule) bool
}

// Notifier sends Notify's own notices to a shop's people.
type Notifier struct {
	Outbox    Outbox
	Writer    NoticeRulebook
	PublicURL string
}

// Audience says who gets a notice.
type Audience struct {
	// Except are the destinations that it is not for.
	Except map[string]bool
	// Trace is set for a notice about a concern. It then also passes the messages that queue at a destination.
	Trace domain.EntryID
}

// Notify sends a notice to every destination that the shop's people read and that can take one.
func (n Notifier) Notify(view app.View, change *app.Change, notice domain.Notice, audience Audience) error {
	if change.Shop.State.Suspension != nil && len(notice.Concerns) > 0 && notice.Kind != domain.NoticeFixed {
		return nil // it would be held until it is no longer true
	}
	msg := domain.OutboundMessage{Message: n.Message(change.Shop, notice, change.Now)}
	var drafts []Draft
	for _, to := range change.Shop.Destinations {
		traits := n.Outbox.Channels.Traits(to)
		if to.Disabled || to.State.Paused != "" || to.AllBarred() || audience.Except[to.ID] || traits.Machine || traits.Unavailable || n.IsOutsiders(change.Shop, to.ID) {
			continue
		}
		drafts = append(drafts, Draft{DeliverySpec: domain.DeliverySpec{Destination: to.ID, Notice: notice.Kind, Thread: "notices"}, Message: msg})
	}
	cause := Cause{Trace: audience.Trace}
	if audience.Trace != 0 {
		cause.Priority = domain.Urgent
	}
	return n.Outbox.Queue(view, change, cause, drafts)
}

// IsOutsiders reports whether a destination is somebody else's, as a supplier's is: it is sent parts of orders, and nothing
// else. Switching its rule off does not make it the shop's own.
func (n Notifier) IsOutsiders(shop *domain.Shop, destinationID string) bool {
	outsiders := false
	for _, rule := range shop.Rules {
		switch {
		case !rule.SendsTo(destinationID):
		case n.Writer.Narrows(rule):
			outsiders = true
		case !rule.Disabled:
			return false
		}
	}
	return outsiders
}

// Message writes a notice in the shop's language. It leads to the shop's overview unless it has a link of its own.
func (n Notifier) Message(shop *domain.Shop, notice domain.Notice, now time.Time) domain.Message {
	notice.At, notice.URL = now, cmp.Or(notice.URL, n.PublicURL+"/shops/"+shop.ID)
	return n.Writer.Notice(notice, shop.Locale())
}
