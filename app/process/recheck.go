package process

import (
	"context"
	"time"

	"notify/app"
	"notify/app/deliver"
	"notify/app/rules"
	"notify/app/sources"
	"notify/domain"
)

// A reminder is sent without another look for freshFor after the last one. That time doubles with each
// look that is not followed by an attempt, so a slow queue cannot keep it going to and fro.
const freshFor = 2 * time.Second

// NoticeChecker knows whether the trouble that a waiting notice tells of is still there.
type NoticeChecker interface {
	NoticeStands(ctx context.Context, shop *domain.Shop, queued domain.Entry) (bool, error)
}

// Rechecker implements deliver.Rechecker for notices, summaries, lists, alarms and reminders.
type Rechecker struct {
	Sources   sources.Types
	Rules     *rules.Compiler
	Outbox    deliver.Outbox
	Summaries Summaries
	Notices   NoticeChecker
}

// Recheck drops or rewrites a message that has waited. A reminder needs a fetch for that, so it goes to its source's queue.
func (r Rechecker) Recheck(ctx context.Context, task app.Task, send domain.SendMessage) (*app.Change, error) {
	if fresh(send, task.Now()) {
		return nil, nil
	}
	view, change := task.View, task.Change()
	queued, err := app.EntryByID(view, send.Queued)
	if err != nil {
		return nil, err
	}
	fact, _ := queued.Fact.(domain.DeliveryQueued)
	if send.Arrived.IsZero() {
		send.Rechecks = 0
	}
	send.Rechecks++
	check := domain.Recheck{Send: send, Joined: task.Joined, Priority: task.Priority}
	switch {
	case send.Notice && change.Now.Sub(queued.At) <= freshFor:
		return nil, nil
	case send.Notice:
		if stands, err := r.Notices.NoticeStands(ctx, change.Shop, queued); stands || err != nil {
			return nil, err
		}
		return change, r.Outbox.Return(view, change, check, deliver.Rewritten{})
	case fact.Event.Scheduled():
		written, err := r.rewriteScheduled(view, change, send, fact.DeliverySpec)
		if written == nil || err != nil {
			return nil, err
		}
		return change, r.Outbox.Return(view, change, check, *written)
	}

	first, found, err := firstReminder(view, r.Rules, change.Shop, queued, check)
	if !found || err != nil {
		return nil, err
	}
	newest, err := view.Entries(app.EntryFilter{Page: app.Page{Newest: true, Limit: 1}})
	if err != nil {
		return nil, err
	}
	first.Recheck.After = newest[0].ID
	change.Enqueue(recheckTask(r.Sources, change.Shop, first))
	return change, nil
}

// fresh is true for news that has never waited, and for a reminder that was evaluated a moment ago.
func fresh(send domain.SendMessage, now time.Time) bool {
	if send.Arrived.IsZero() {
		return false
	}
	return send.Evaluated == 0 || now.Sub(send.Arrived).Abs() <= app.Backoff(freshFor, domain.Day, send.Rechecks)
}

// rewriteScheduled gives nil if an alarm or a summary can go as it is. An alarm is dropped if an order has
// come since. A summary is counted again, and "today so far" becomes the whole day once that is over.
func (r Rechecker) rewriteScheduled(view app.View, change *app.Change, send domain.SendMessage, delivery domain.DeliverySpec) (*deliver.Rewritten, error) {
	if delivery.Event == domain.ListOrders {
		return r.rewriteList(view, change, send, delivery)
	}
	entry, err := app.EntryByID(view, delivery.Raised)
	if err != nil {
		return nil, err
	}
	shop := change.Shop
	raised, _ := entry.Fact.(domain.EventRaised)
	now, at := change.Now.In(shop.Zone()), raised.Occurred.In(shop.Zone())
	if raised.Event.IsSummary() && now.Sub(at) <= freshFor {
		return nil, nil
	}
	rule, err := r.Rules.AsItWas(view, shop, delivery.Rule())
	if err != nil {
		return nil, err
	}
	var event domain.Event
	if raised.Event == domain.DailySummary {
		at = domain.SummaryMoment(at, now)
	}
	if raised.Event.IsSummary() {
		event, err = r.Summaries.summary(view, shop, raised.Event, at, now)
	} else {
		quiet, err := r.Summaries.silence(view, shop, rule, now)
		switch {
		case err != nil:
			return nil, err
		case quiet.LastOrder.After(at.Add(-rule.Trigger.Silence)):
			return &deliver.Rewritten{}, nil
		case now.Sub(at) < time.Hour:
			return nil, nil
		}
		event = quiet.Event(now)
	}
	if err != nil {
		return nil, err
	}
	result := rule.Evaluate(event).Result
	message, _ := rule.Compiled.Render(event, result)
	return &deliver.Rewritten{Holds: result.Sends(), Message: message}, nil
}
