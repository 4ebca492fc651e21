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

// Notifier sends Notify's own notices to a shop's people.
type Notifier struct {
	Outbox    Outbox
	Writer    NoticeWriter
	PublicURL string
}

// Audience says who gets a notice.
type Audience struct {
	// Except are the destinations that it is not for.
	Except map[string]bool
	// Once, if set, begins a dedup key, so that each destination gets the notice once.
	Once string
}

// Notify sends a notice to every working destination that people read.
func (n Notifier) Notify(view app.View, change *app.Change, notice domain.Notice, audience Audience) error {
	msg := domain.OutboundMessage{Message: n.Message(change.Shop, notice, change.Now)}
	var drafts []Draft
	for _, to := range change.Shop.Destinations {
		if to.Disabled || to.State.Paused != "" || audience.Except[to.ID] || n.Outbox.Channels.Traits(to).Machine {
			continue
		}
		draft := Draft{DeliverySpec: domain.DeliverySpec{Destination: to.ID, Notice: notice.Kind, Thread: "notices"}, Message: msg}
		if audience.Once != "" {
			draft.Once = audience.Once + "/" + to.ID
		}
		drafts = append(drafts, draft)
	}
	return n.Outbox.Queue(view, change, Cause{}, drafts)
}

// Message writes a notice in the shop's language.
func (n Notifier) Message(shop *domain.Shop, notice domain.Notice, now time.Time) domain.Message {
	notice.At, notice.URL = now, cmp.Or(notice.URL, n.PublicURL+"/")
	return n.Writer.Notice(notice, shop.Locale())
}

// ReportInterval is the least time between two notices of dead letters.
const ReportInterval = time.Hour

// ReportDeadLetters has the owner notified of dead letters, as soon as the interval allows.
func ReportDeadLetters(change *app.Change) {
	due := change.Now
	if reported := change.Shop.State.DeadLettersReported; !reported.After(due) {
		due = domain.Later(due, reported.Add(ReportInterval))
	}
	change.Enqueue(domain.Task{Command: domain.ReportDeadLetters{}, Queue: app.TimerQueue, Lane: "report", Key: "report", Due: due})
}
