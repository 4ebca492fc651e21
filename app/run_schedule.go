package app

import (
	"context"
	"slices"
	"time"

	"notify/domain"
)

// A summary or an alarm waits for a source that is still catching up, but not for ever.
const (
	scheduleDeferral  = 5 * time.Second
	scheduleDeferrals = 120
	// doubtRecheck is how soon an alarm is considered again when orders may have gone unseen.
	doubtRecheck = 5 * time.Minute
)

func scheduleTask(job domain.RuleJob, due time.Time) domain.Task {
	name := "schedule/" + job.Rule
	return domain.Task{Job: domain.Job{Schedule: &job}, Queue: timerQueue, Lane: name, Key: name, Due: due}
}

// scheduleRules has each rule that goes by the clock see what is due, after a start or a change.
func scheduleRules(tx Tx, book *ruleSet) {
	for _, rule := range book.rules {
		if rule.scheduled() || rule.trigger.Wait > 0 {
			tx.Enqueue(scheduleTask(domain.RuleJob{Rule: rule.ID}, tx.Now()))
		}
	}
}

// appointment is the latest moment at which a scheduled rule was to act, and when to look again.
type appointment struct {
	// at is zero if nothing is due.
	at   time.Time
	once string
	next time.Time
	// quiet is set for an alarm.
	quiet silence
}

// runSchedule raises a rule's daily summary or its alarm if one is due. It keeps no state
// of its own: the once key lets it run at any time and on any node.
func (h *Hub) runSchedule(ctx context.Context, t task, job domain.RuleJob) error {
	rule, exists := h.ruleSet(t.shop).rule(job.Rule)
	switch {
	case exists && rule.trigger.Wait > 0:
		return h.shortenWaits(ctx, t, rule)
	case !exists || !rule.scheduled():
		return h.finish(ctx, t)
	}
	view := h.store.View(ctx, t.Shop)
	due, err := h.appointmentOf(view, t.shop, rule, h.now())
	if err != nil {
		return err
	}
	var event *evaluatedEvent
	var busy bool
	if !due.at.IsZero() {
		if busy, err = sourcesBusy(view, t.shop); err != nil {
			return err
		}
	}
	again := domain.RuleJob{Rule: job.Rule}
	switch {
	case busy && job.Deferrals < scheduleDeferrals:
		again.Deferrals, due.next = job.Deferrals+1, h.now().Add(scheduleDeferral)
	case !due.at.IsZero():
		scheduled := due.quiet.event(due.at)
		if rule.trigger.Hears(domain.DailySummary) {
			if scheduled, err = h.summaryEvent(view, t.shop, due.at); err != nil {
				return err
			}
		}
		event = &evaluatedEvent{Event: scheduled, once: due.once, decisions: []decision{rule.decide(scheduled)}}
	}
	return h.store.Settle(ctx, t.Lease, func(tx Tx) (Next, error) {
		tx.Enqueue(scheduleTask(again, due.next))
		if event == nil {
			return Next{}, nil
		}
		var story eventStory
		h.recordDetail(tx, t.Shop, &story, domain.Snapshot{Entity: event.Entity}, fetched{detail: &event.Detail}, false)
		story.trace = story.detail
		return Next{}, h.raise(tx, story, *event)
	})
}

func (h *Hub) appointmentOf(view View, shop *domain.Shop, rule playRule, now time.Time) (due appointment, err error) {
	now = now.In(shop.Zone())
	if rule.trigger.Hears(domain.DailySummary) {
		due.next = rule.trigger.At.After(now)
		if latest := rule.trigger.At.On(domain.AddDays(due.next, -1)); !latest.Before(trusted(rule.State.Since, now, shop)) {
			due.at, due.once = latest, "summary/"+rule.ID+"/"+domain.SummarisedDay(latest).Format(time.DateOnly)
		}
	} else if due, err = h.alarmOf(view, shop, rule, now); err != nil {
		return due, err
	}
	if due.at.IsZero() {
		return due, nil
	}
	first, err := view.Announcement(due.once)
	// Without a source that works, "no orders" would be a guess.
	if first != 0 || !slices.ContainsFunc(shop.Sources, domain.Source.Live) {
		due.at = time.Time{}
	}
	return due, err
}

func (h *Hub) alarmOf(view View, shop *domain.Shop, rule playRule, now time.Time) (appointment, error) {
	quiet, err := h.silenceOf(view, shop, rule, now)
	due := appointment{quiet: quiet, next: quiet.since.Add(rule.trigger.Silence)}
	if err != nil || now.Before(due.next) {
		return due, err
	}
	if unheard, err := h.unheardSources(view, shop); len(unheard) > 0 || err != nil {
		due.next = now.Add(doubtRecheck)
		return due, err
	}
	// One alarm for each silence. The next cannot be due sooner than this.
	due.at, due.next = now, now.Add(rule.trigger.Silence)
	due.once = "silence/" + rule.ID + "/" + domain.Later(quiet.lastOrder, rule.State.Since).UTC().Format(time.RFC3339)
	return due, nil
}

// silence is the time without an order, as far as Notify was there to see it.
type silence struct {
	since time.Time
	// lastOrder is zero if there was none.
	lastOrder time.Time
}

func (h *Hub) silenceOf(view View, shop *domain.Shop, rule playRule, now time.Time) (silence, error) {
	last, err := lastOrderAt(view, now)
	watched := domain.Later(trusted(rule.State.Since, now, shop), h.followedSince(shop, domain.OrderCreated))
	return silence{since: domain.Later(last, watched), lastOrder: last}, err
}

func (s silence) event(at time.Time) domain.Event {
	event := domain.Event{Name: domain.NoOrders, At: at, Entity: domain.Entity{Kind: domain.KindSilence, ID: at.Format(time.DateOnly)}}
	event.Detail.Silence = &domain.Silence{Hours: int(at.Sub(s.since) / time.Hour), LastOrderAt: s.lastOrder}
	return event
}

// lastOrderAt also counts an order that has been deleted since, and one dated in the future from when it arrived.
func lastOrderAt(view View, now time.Time) (time.Time, error) {
	const latest = 50
	last, err := view.LastOrderPlaced()
	if err != nil {
		return last, err
	}
	if last.After(now) {
		last = time.Time{}
	}
	raised, err := view.Entries(EntryFilter{Page: Page{Newest: true, Limit: latest}, Event: domain.OrderCreated})
	if err != nil {
		return last, err
	}
	for _, entry := range raised {
		fact, _ := entry.Fact.(domain.EventRaised)
		at := slices.MinFunc([]time.Time{fact.Occurred, entry.At}, time.Time.Compare)
		if fact.Test || !at.After(last) || at.After(now) {
			continue
		}
		known, err := knownOrder(view, fact.EventRef)
		if err != nil {
			return last, err
		}
		if !known.PlacedAt.IsZero() && known.PlacedAt.Before(at) {
			at = known.PlacedAt // an import
		}
		last = domain.Later(last, at)
	}
	return last, nil
}

// trusted returns a stored time, or the shop's beginning in place of one that a wrong clock has put in the future.
func trusted(stored, now time.Time, shop *domain.Shop) time.Time {
	for _, at := range []time.Time{stored, shop.State.CreatedAt} {
		if !at.After(now) {
			return at
		}
	}
	return now
}

func sourcesBusy(view View, shop *domain.Shop) (bool, error) {
	for _, source := range shop.Sources {
		if busy, err := view.QueueBusy(sourceQueueName(source.ID)); busy || err != nil {
			return busy, err
		}
		if busy, err := view.LaneBusy(upkeepLane(source.ID)); busy || err != nil {
			return busy, err
		}
	}
	return false, nil
}
