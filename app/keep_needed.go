package app

import (
	"cmp"
	"time"

	"notify/domain"
)

// neededPayloads finds the payloads that unfinished work will read, which the retention period must not take.
func (h *Hub) neededPayloads(view View, shop *domain.Shop) (map[domain.EntryID]bool, error) {
	pending, err := view.PendingTasks()
	if err != nil {
		return nil, err
	}
	needed := map[domain.EntryID]bool{}
	for _, task := range pending {
		ids, err := h.payloadsRead(view, shop, task.Job)
		if err != nil {
			return nil, err
		}
		for _, id := range ids {
			needed[id] = true
		}
	}
	for delivery, err := range deliveries(view, DeliveryFilter{Statuses: []domain.DeliveryStatus{domain.Held}, Hold: domain.HoldDigest}) {
		if err != nil {
			return nil, err
		}
		needed[delivery.Outbound] = true
	}
	return needed, nil
}

func (h *Hub) payloadsRead(view View, shop *domain.Shop, job domain.Job) ([]domain.EntryID, error) {
	switch {
	case job.Send != nil:
		return h.payloadsOfDelivery(view, shop, *job.Send)
	case job.Remind != nil && job.Remind.Recheck != nil:
		return h.payloadsOfDelivery(view, shop, job.Remind.Recheck.Send)
	case job.Remind != nil:
		return h.payloadsRecalled(view, shop, job.Remind.Event)
	case job.CloseDigest != nil:
		window, err := view.Digest(job.CloseDigest.Rule)
		if err != nil || window.Count == 0 {
			return nil, err
		}
		recalled, err := h.payloadsOfReminders(view, shop, domain.RuleVersion{Rule: job.CloseDigest.Rule}, domain.Recheck{Member: window.Lines[0] - 1})
		return append(recalled, window.Lines...), err
	case job.Schedule != nil:
		return h.payloadsSummarised(view, shop, job.Schedule.Rule)
	}
	payload, _, _ := job.Reads()
	return []domain.EntryID{payload}, nil
}

// payloadsOfDelivery lists a delivery's message and, for reminders, what it takes to evaluate them again.
func (h *Hub) payloadsOfDelivery(view View, shop *domain.Shop, job domain.SendJob) ([]domain.EntryID, error) {
	ids := []domain.EntryID{job.Outbound}
	if job.Notice || job.Evaluated == 0 && !job.Arrived.IsZero() {
		return ids, nil
	}
	queued, err := entryByID(view, job.Queued)
	if err != nil {
		return nil, err
	}
	first, found, err := h.firstReminder(view, shop, queued, domain.Recheck{})
	if !found || err != nil {
		return ids, err
	}
	recalled, err := h.payloadsRecalled(view, shop, first.Event)
	if first.Recheck.Closed == 0 || err != nil {
		return append(ids, recalled...), err
	}
	rest, err := h.payloadsOfReminders(view, shop, domain.RuleVersion{Rule: first.Rule, Version: first.Recheck.Version}, *first.Recheck)
	return append(append(ids, recalled...), rest...), err
}

// payloadsOfReminders lists what it takes to evaluate a digest's members again, from the one after check's.
func (h *Hub) payloadsOfReminders(view View, shop *domain.Shop, rule domain.RuleVersion, check domain.Recheck) ([]domain.EntryID, error) {
	if waits, err := h.gathersReminders(view, shop, rule); !waits || err != nil {
		return nil, err
	}
	var ids []domain.EntryID
	for {
		next, found, err := nextReminder(view, rule.Rule, check)
		if !found || err != nil {
			return ids, err
		}
		recalled, err := h.payloadsRecalled(view, shop, next.Event)
		if err != nil {
			return nil, err
		}
		ids, check = append(ids, recalled...), *next.Recheck
	}
}

// payloadsRecalled lists what recall will read. A source that can be asked again needs nothing kept.
func (h *Hub) payloadsRecalled(view View, shop *domain.Shop, ref domain.EventRef) ([]domain.EntryID, error) {
	source := shop.Source(ref.Source)
	if source == nil {
		return nil, nil
	}
	if _, remote := h.remote(*source); remote {
		return nil, nil
	}
	known, err := knownOrder(view, ref)
	return []domain.EntryID{cmp.Or(known.Detail, ref.Detail)}, err
}

// payloadsSummarised lists the orders whose goods a rule's next summary will rank.
func (h *Hub) payloadsSummarised(view View, shop *domain.Shop, ruleID string) ([]domain.EntryID, error) {
	rule, exists := h.ruleSet(shop).rule(ruleID)
	if !exists || !rule.trigger.Hears(domain.DailySummary) {
		return nil, nil
	}
	// A summary that is due now may not have been written yet.
	from, _ := domain.SummarisedSpan(rule.trigger.At.After(h.now().Add(-time.Hour).In(shop.Zone())), 0)
	orders, err := view.OrdersPlaced(from, h.now().Add(-h.retention(shop)))
	ids := make([]domain.EntryID, len(orders))
	for i, order := range orders {
		ids[i] = order.Detail
	}
	return ids, err
}
