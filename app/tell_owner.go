package app

import (
	"cmp"
	"context"
	"slices"
	"time"

	"notify/domain"
)

const reportInterval = time.Hour

func (h *Hub) noticeMessage(shop *domain.Shop, notice domain.Notice, now time.Time) domain.Message {
	notice.At, notice.URL = now, cmp.Or(notice.URL, h.settings.PublicURL+"/")
	return h.Rules.Notice(notice, shop.Locale())
}

// notifyOwner sends a notice to every working destination that people read, but those that it is about.
func (h *Hub) notifyOwner(tx Tx, shop *domain.Shop, notice domain.Notice, except map[string]bool) {
	h.queueOrPlan(tx, shop, eventStory{}, h.noticeTo(shop, notice, except, tx.Now()))
}

func (h *Hub) noticeTo(shop *domain.Shop, notice domain.Notice, except map[string]bool, now time.Time) []plannedDelivery {
	message := h.noticeMessage(shop, notice, now)
	var planned []plannedDelivery
	for _, destination := range shop.Destinations {
		if destination.Disabled || destination.State.Paused != "" || except[destination.ID] || h.traits(destination).Machine {
			continue
		}
		planned = append(planned, plannedDelivery{
			DeliverySpec: domain.DeliverySpec{Destination: destination.ID, Notice: notice.Kind, Thread: "notices"},
			msg:          domain.OutboundMessage{Message: message},
		})
	}
	return planned
}

// tellOfLongWait tells the owner, once a day for each source, that something waits for its API.
func (h *Hub) tellOfLongWait(tx Tx, sourceID string, problem domain.SourceError) error {
	shop, err := tx.Shop()
	if err != nil {
		return err
	}
	once := "waiting/" + sourceID + "/" + tx.Now().In(shop.Zone()).Format(time.DateOnly) + "/"
	notice := domain.Notice{Kind: domain.NoticeSourceProblem, About: sourceID, Fault: problem.Fault, Detail: problem.Detail}
	planned := h.noticeTo(shop, notice, nil, tx.Now())
	for i := range planned {
		planned[i].once = once + planned[i].Destination
	}
	return h.queueAll(tx, shop, eventStory{}, planned)
}

// tellUnreadChange stands in for the events that an order's change may have been, when its detail cannot be
// had. It goes to whoever would have got those, once a day for each order. An order that is gone needs none.
func (h *Hub) tellUnreadChange(tx Tx, story eventStory, job domain.ProcessJob, problem domain.SourceError) error {
	shop, err := tx.Shop()
	if err != nil || problem.Fault == domain.FaultEntityNotFound {
		return err
	}
	order := thread(job.Source, job.Signal.Entity)
	notice := domain.Notice{Kind: domain.NoticeUnreadChange, About: story.subject, Fault: problem.Fault, Detail: problem.Detail}
	message := h.noticeMessage(shop, notice, tx.Now())
	book := h.ruleSet(shop)
	told := book.destinationsOf(job.Signal.Events) // these get the short message of what the webhook stated
	var planned []plannedDelivery
	for _, id := range book.destinationsOf(hiddenEvents(job)) {
		if h.isMachine(shop, id) || slices.Contains(told, id) {
			continue
		}
		planned = append(planned, plannedDelivery{
			DeliverySpec: domain.DeliverySpec{Destination: id, Notice: notice.Kind, Thread: order},
			msg:          domain.OutboundMessage{Message: message},
			once:         "unread/" + order + "/" + id + "/" + tx.Now().Format(time.DateOnly),
		})
	}
	return h.queueAll(tx, shop, story, planned)
}

// hiddenEvents lists what only the order's detail could have told.
func hiddenEvents(job domain.ProcessJob) []domain.EventName {
	switch {
	case slices.Contains(job.Signal.Events, domain.OrderCreated):
		return []domain.EventName{domain.OrderPaid} // an order can be created paid
	case len(job.Signal.Events) > 0:
		return nil
	case job.Recovered:
		return append(domain.OrderChanges(), domain.OrderCreated)
	}
	return domain.OrderChanges()
}

func scheduleReport(tx Tx) error {
	shop, err := tx.Shop()
	if err == nil {
		due := tx.Now()
		if reported := shop.State.DeadLettersReported; !reported.After(due) {
			due = domain.Later(due, reported.Add(reportInterval))
		}
		tx.Enqueue(reportTask(due))
	}
	return err
}

func reportTask(due time.Time) domain.Task {
	return domain.Task{Job: domain.Job{Report: &struct{}{}}, Queue: timerQueue, Lane: "report", Key: "report", Due: due}
}

// reportDeadLetters tells the owner of those since the last report, at most hourly.
func (h *Hub) reportDeadLetters(ctx context.Context, t task) error {
	since := t.shop.State.DeadLettersReported
	if since.After(h.now()) {
		since = h.now().Add(-reportInterval) // the clock was ahead at the last report
	}
	if h.now().Before(since.Add(reportInterval)) {
		return h.store.Settle(ctx, t.Lease, func(tx Tx) (Next, error) { return Next{}, scheduleReport(tx) })
	}
	// The time is taken in the shop's turn, so that every dead letter up to it is on disk and none falls between two reports.
	var counted time.Time
	err := h.store.Write(ctx, t.Shop, func(tx Tx) error {
		counted = tx.Now()
		return nil
	})
	if err != nil {
		return err
	}
	notice, failing := domain.Notice{Kind: domain.NoticeDeadLetters}, map[string]bool{}
	filter := DeliveryFilter{Statuses: []domain.DeliveryStatus{domain.DeadLetter}, UpdatedAfter: since}
	for delivery, err := range deliveries(h.store.View(ctx, t.Shop), filter) {
		if err != nil {
			return err
		}
		// A notice about a failed notice would never end.
		if delivery.Notice == "" && !delivery.UpdatedAt.After(counted) {
			notice.Count++
			notice.About, notice.Fault, failing[delivery.Destination] = delivery.Destination, delivery.Fault, true
		}
	}
	return h.store.Settle(ctx, t.Lease, func(tx Tx) (Next, error) {
		if notice.Count == 0 {
			return Next{}, nil
		}
		return Next{}, updateShop(tx, func(shop *domain.Shop) error {
			shop.State.DeadLettersReported = counted
			h.notifyOwner(tx, shop, notice, failing)
			return nil
		})
	})
}
