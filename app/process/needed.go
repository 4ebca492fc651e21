package process

import (
	"cmp"
	"time"

	"notify/app"
	"notify/app/rules"
	"notify/app/sources"
	"notify/domain"
)

// Needs knows what unfinished work will read.
type Needs struct {
	Sources sources.Types
	Rules   *rules.Compiler
}

// Payloads finds the payloads that the retention period must not take yet. It would take those from before expired.
func (n Needs) Payloads(view app.View, shop *domain.Shop, now, expired time.Time) (map[domain.EntryID]bool, error) {
	needed := map[domain.EntryID]bool{}
	// Work goes on meanwhile. A digest that closes between two queries is missed by that look, and found by the other.
	for range 2 {
		if err := n.look(view, shop, now, expired, needed); err != nil {
			return nil, err
		}
	}
	return needed, nil
}

func (n Needs) look(view app.View, shop *domain.Shop, now, expired time.Time, needed map[domain.EntryID]bool) error {
	pending, err := view.PendingTasks()
	if err != nil {
		return err
	}
	for _, task := range pending {
		ids, err := n.payloadsRead(view, shop, task.Command, now, expired)
		if err != nil {
			return err
		}
		for _, id := range ids {
			needed[id] = true
		}
	}
	for delivery, err := range app.Deliveries(view, app.DeliveryFilter{Statuses: []domain.DeliveryStatus{domain.Held}, Hold: domain.HoldDigest}) {
		if err != nil {
			return err
		}
		needed[delivery.Outbound] = true
	}
	return nil
}

func (n Needs) payloadsRead(view app.View, shop *domain.Shop, command domain.Command, now, expired time.Time) ([]domain.EntryID, error) {
	switch cmd := command.(type) {
	case domain.ProcessSignal:
		if cmd.Carried {
			return []domain.EntryID{cmd.Webhook}, nil
		}
	case domain.FanOut:
		return []domain.EntryID{cmd.Plan}, nil
	case domain.SendMessage:
		return n.payloadsOfDelivery(view, shop, cmd)
	case domain.EvaluateReminder:
		if cmd.Recheck != nil {
			return n.payloadsOfDelivery(view, shop, cmd.Recheck.Send)
		}
		return n.payloadsRecalled(view, shop, cmd.Event)
	case domain.CloseDigest:
		window, err := view.Digest(cmd.Rule)
		if err != nil {
			return nil, err
		}
		return n.payloadsOfWindow(view, shop, cmd.Rule, window, 0)
	case domain.WriteDigest:
		window, _, err := closedWindow(view, cmd)
		if err != nil {
			return nil, err
		}
		return n.payloadsOfWindow(view, shop, cmd.Rule, window, cmd.Closed)
	case domain.RunSchedule:
		if rule, _ := n.Rules.For(shop).Rule(cmd.Rule); rule.Trigger.Hears(domain.ListOrders) {
			return payloadsOfOpenOrders(view, shop, now)
		}
		return n.payloadsSummarised(view, shop, cmd.Rule, now, expired)
	}
	return nil, nil
}

// payloadsOfWindow lists a digest's lines, and what its reminders need. closed is zero while it is open.
func (n Needs) payloadsOfWindow(view app.View, shop *domain.Shop, rule string, window domain.DigestWindow, closed domain.EntryID) ([]domain.EntryID, error) {
	if window.Count == 0 {
		return nil, nil
	}
	recalled, err := n.payloadsOfReminders(view, shop, domain.RuleVersion{Rule: rule}, domain.Recheck{Member: window.First() - 1, Closed: closed})
	if err != nil {
		return nil, err
	}
	lines, err := payloadsOfMembers(view, rule, window.First(), closed)
	return append(recalled, lines...), err
}

func payloadsOfMembers(view app.View, rule string, first, closed domain.EntryID) (ids []domain.EntryID, err error) {
	for entry, err := range digestMembers(view, rule, app.Page{After: first - 1, Before: closed}) {
		if err != nil {
			return nil, err
		}
		ids = append(ids, entry.ID)
	}
	return ids, nil
}

// payloadsOfOpenOrders lists the details that a rule's next list will be judged on.
func payloadsOfOpenOrders(view app.View, shop *domain.Shop, now time.Time) (ids []domain.EntryID, err error) {
	for c, err := range candidates(view, shop, domain.ListStart(now.In(shop.Zone()))) {
		if err != nil {
			return nil, err
		}
		ids = append(ids, c.Detail)
	}
	return ids, nil
}

// payloadsOfListing lists what the whole of a delivery's list or digest is read from.
func payloadsOfListing(view app.View, queued domain.Entry, outbound domain.EntryID) ([]domain.EntryID, error) {
	switch fact, _ := queued.Fact.(domain.DeliveryQueued); {
	case fact.IsDigest():
		first, closed, err := digestBounds(view, queued)
		if err != nil {
			return nil, err
		}
		return payloadsOfMembers(view, fact.Rule().Rule, first, closed)
	case fact.Event != domain.ListOrders:
		return nil, nil
	}
	entry, err := listingOf(view, queued.ID, outbound)
	if err != nil {
		return nil, err
	}
	detail, err := app.StoredDetail(view, entry.ID)
	if detail == nil || detail.List == nil {
		return nil, err
	}
	ids := []domain.EntryID{entry.ID}
	for _, member := range detail.List.Members {
		ids = append(ids, member.Detail)
	}
	return ids, nil
}

// payloadsOfDelivery lists a delivery's message and, for reminders, what it takes to evaluate them again.
func (n Needs) payloadsOfDelivery(view app.View, shop *domain.Shop, cmd domain.SendMessage) ([]domain.EntryID, error) {
	ids := []domain.EntryID{cmd.Outbound}
	if cmd.Notice || cmd.Evaluated == 0 && !cmd.Arrived.IsZero() {
		return ids, nil
	}
	queued, err := app.EntryByID(view, cmd.Queued)
	if err != nil {
		return nil, err
	}
	whole, err := payloadsOfListing(view, queued, cmd.Outbound)
	if err != nil {
		return nil, err
	}
	ids = append(ids, whole...)
	first, found, err := firstReminder(view, n.Rules, shop, queued, domain.Recheck{})
	if !found || err != nil {
		return ids, err
	}
	recalled, err := n.payloadsRecalled(view, shop, first.Event)
	if first.Recheck.Closed == 0 || err != nil {
		return append(ids, recalled...), err
	}
	rest, err := n.payloadsOfReminders(view, shop, domain.RuleVersion{Rule: first.Rule, Version: first.Recheck.Version}, *first.Recheck)
	return append(append(ids, recalled...), rest...), err
}

// payloadsOfReminders lists what it takes to evaluate a digest's members again, from the one after check's.
func (n Needs) payloadsOfReminders(view app.View, shop *domain.Shop, rule domain.RuleVersion, check domain.Recheck) ([]domain.EntryID, error) {
	if waits, err := gathersReminders(view, n.Rules, shop, rule); !waits || err != nil {
		return nil, err
	}
	var ids []domain.EntryID
	for {
		next, found, err := nextReminder(view, rule.Rule, check)
		if !found || err != nil {
			return ids, err
		}
		recalled, err := n.payloadsRecalled(view, shop, next.Event)
		if err != nil {
			return nil, err
		}
		ids, check = append(ids, recalled...), *next.Recheck
	}
}

// payloadsRecalled lists what recall will read. A source that can be asked again needs nothing kept.
func (n Needs) payloadsRecalled(view app.View, shop *domain.Shop, ref domain.EventRef) ([]domain.EntryID, error) {
	source := shop.Source(ref.Source)
	if source == nil || n.Sources.HasAPI(*source) {
		return nil, nil
	}
	known, err := app.OrderOf(view, ref)
	return []domain.EntryID{cmp.Or(known.Detail, ref.Detail)}, err
}

// payloadsSummarised lists the orders whose goods a rule's next summary will rank.
func (n Needs) payloadsSummarised(view app.View, shop *domain.Shop, ruleID string, now, expired time.Time) ([]domain.EntryID, error) {
	rule, exists := n.Rules.For(shop).Rule(ruleID)
	if !exists || !rule.Trigger.Events[0].IsSummary() {
		return nil, nil
	}
	// A summary that is due now may not have been written yet.
	next, _ := domain.SummaryPeriods(rule.Trigger.Events[0], rule.Trigger.Schedule().Next(now.Add(-time.Hour).In(shop.Zone())))
	orders, err := view.OrdersPlaced(next.From, expired)
	ids := make([]domain.EntryID, len(orders))
	for i, order := range orders {
		ids[i] = order.Detail
	}
	return ids, err
}
