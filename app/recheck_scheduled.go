package app

import (
	"context"
	"time"

	"notify/domain"
)

// recheckScheduled is recheck for an alarm or a summary, which need no fetch. An alarm is dropped if
// an order has come since. A summary is counted again, and "today so far" becomes the whole day once that is over.
// A rewritten message counts as fresh for a while, so it is not rewritten again before its attempt.
func (h *Hub) recheckScheduled(ctx context.Context, t task, check domain.Recheck, delivery domain.DeliverySpec, queueAt time.Time) (bool, error) {
	view := h.store.View(ctx, t.Shop)
	entry, err := entryByID(view, delivery.Raised)
	if err != nil {
		return false, err
	}
	raised, _ := entry.Fact.(domain.EventRaised)
	now, at := h.now().In(t.shop.Zone()), raised.Occurred.In(t.shop.Zone())
	if raised.Event == domain.DailySummary && now.Sub(at) <= freshFor {
		return false, nil
	}
	rule, err := h.ruleAsItWas(view, t.shop, delivery.Rule())
	if err != nil {
		return false, err
	}

	var event domain.Event
	holds := true
	if raised.Event == domain.DailySummary {
		event, err = h.summaryEvent(view, t.shop, domain.SummaryMoment(at, now))
	} else {
		var quiet silence
		if quiet, err = h.silenceOf(view, t.shop, rule, now); err != nil {
			return false, err
		}
		if holds = !quiet.lastOrder.After(at.Add(-rule.trigger.Silence)); holds && now.Sub(at) < time.Hour {
			return false, nil
		}
		event = quiet.event(now)
	}
	if err != nil {
		return false, err
	}
	result := rule.evaluate(event).Result
	written := rewritten{holds: holds && result.Sends()}
	written.message, _ = rule.compiled.Render(event, result)
	return true, h.store.Settle(ctx, t.Lease, func(tx Tx) (Next, error) {
		return Next{QueueAt: queueAt}, h.resume(tx, check, written)
	})
}
