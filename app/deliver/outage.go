package deliver

import (
	"context"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"notify/app"
	"notify/domain"
)

// LetterQueue is where Notify's own emails wait, as a rule in app.SystemShop.
const LetterQueue = "mail"

// Outages looks after the messages that wait for a destination that is down.
type Outages struct {
	Store     app.Store
	Channels  Channels
	Endpoints Endpoints
}

// Probe wakes one of a destination's held messages when a probe is due, and all of them once the outage is over.
func (o Outages) Probe(ctx context.Context, task app.Task, cmd domain.ProbeOutage) (*app.Change, error) {
	change := task.Change()
	to := change.Shop.Destination(cmd.Destination)
	if to == nil {
		return change, releaseHeld(task.View, change, cmd.Destination)
	}
	traits := o.Channels.Traits(*to)
	if cmd.Dropped != "" {
		err := o.Endpoints.update(ctx, traits, func(state *domain.EndpointState, _ time.Time) { state.Outage.Yield(cmd.Dropped) })
		if err != nil {
			return nil, err
		}
	}
	held, err := probeCandidates(task.View, to.ID)
	if len(held) == 0 || err != nil {
		return change, err
	}
	ids := make([]string, len(held))
	for i, delivery := range held {
		ids[i] = delivery.ID
	}
	chosen, again, err := o.Endpoints.OfferProbe(ctx, traits, ids)
	switch {
	case err != nil:
		return nil, err
	case again.IsZero():
		return change, releaseHeld(task.View, change, to.ID)
	}
	// The endpoint now waits for the chosen message, so a conflict must not keep it asleep.
	change.Expect = app.Expected{}
	if i := slices.Index(ids, chosen); i >= 0 {
		change.Wakes = append(change.Wakes, app.Wake{Queue: app.DestinationQueue(to.ID), Delivery: held[i].Entry})
	}
	// A new task has its key again, so that later ones merge with it.
	change.Enqueue(o.Channels.probeTask(*to, again))
	return change, nil
}

// probeTask is queued with every message that an outage holds, so none sleeps through a recovery that came just before.
func (c Channels) probeTask(to domain.Destination, due time.Time) domain.Task {
	queue := c.queue(to)
	// What was held goes one at a time, to arrive in order. The first new message after that widens the queue again.
	queue.Width = 1
	return domain.Task{Command: domain.ProbeOutage{Destination: to.ID}, Queue: queue, Key: "probe/" + to.ID, Due: due, Priority: domain.Bulk}
}

func held(hold domain.Hold, destinationID string, page app.Page) app.DeliveryFilter {
	return app.DeliveryFilter{Page: page, Statuses: []domain.DeliveryStatus{domain.Held}, Hold: hold, Destination: destinationID}
}

// probeCandidates returns the oldest and the newest of the held messages, oldest first.
func probeCandidates(view app.View, destinationID string) ([]domain.Delivery, error) {
	const oldestCount = 2
	oldest, err := view.Deliveries(held(domain.HoldOutage, destinationID, app.Page{Limit: oldestCount}))
	if err != nil || len(oldest) < oldestCount {
		return oldest, err
	}
	page := app.Page{After: oldest[oldestCount-1].Entry, Newest: true, Limit: domain.RememberedFailures + 1}
	newest, err := view.Deliveries(held(domain.HoldOutage, destinationID, page))
	slices.Reverse(newest)
	return append(oldest, newest...), err
}

// releaseHeld lets go what an outage holds at a destination, if anything.
// If the destination is paused or gone, its messages only wake to learn that.
func releaseHeld(view app.View, change *app.Change, destinationID string) error {
	waiting, err := view.Deliveries(held(domain.HoldOutage, destinationID, app.Page{Limit: 1}))
	if err != nil || len(waiting) == 0 {
		return err
	}
	if to := change.Shop.Destination(destinationID); to != nil && to.State.Paused == "" {
		change.Log(0, domain.DestinationResumed{Destination: destinationID})
	}
	change.Wake(app.DestinationQueue(destinationID))
	return nil
}

// WakeLater has a task wake the destinations, since they may be other shops'. With recovered, a message has got through to their endpoint.
func WakeLater(change *app.Change, others []domain.ShopDestination, recovered bool) {
	if len(others) > 0 {
		change.Enqueue(domain.Task{Command: domain.WakeDestinations{Destinations: others, Recovered: recovered}, Queue: app.LocalQueue})
	}
}

// WakeDestinations has the messages of each destination look again at their endpoint.
func (o Outages) WakeDestinations(ctx context.Context, task app.Task, cmd domain.WakeDestinations) (*app.Change, error) {
	// Changes that wait together share a commit.
	const atOnce = 64
	var waking errgroup.Group
	waking.SetLimit(atOnce)
	for _, to := range cmd.Destinations {
		waking.Go(func() error { return o.wakeDestination(ctx, to, cmd.Recovered) })
	}
	// One that is missed is only late, since each has a probe that looks by itself.
	if err := waking.Wait(); err != nil {
		o.Endpoints.Log.Warn("cannot wake the messages that wait for a destination", "error", err)
	}
	return unconditional(task), nil
}

func (o Outages) wakeDestination(ctx context.Context, to domain.ShopDestination, recovered bool) error {
	if to.Shop == app.SystemShop {
		return WakeLetters(ctx, o.Store)
	}
	err := app.Update(ctx, o.Store, to.Shop, domain.Actor{}, func(view app.View, change *app.Change) error {
		if to.Destination == "" {
			change.Wake(LetterQueue)
			return nil
		}
		change.Wake(app.DestinationQueue(to.Destination))
		if !recovered {
			return nil
		}
		return releaseHeld(view, change, to.Destination)
	})
	if domain.CodeOf(err) == domain.NotFound {
		return nil
	}
	return err
}

// WakeLetters has Notify's own emails look again at the mail server.
func WakeLetters(ctx context.Context, store app.Store) error {
	_, err := store.Commit(ctx, &app.Change{ShopID: app.SystemShop, Wakes: []app.Wake{{Queue: LetterQueue}}})
	return err
}

// Restart has a shop's held messages looked at again, since a server may start with another clock or other settings than it had.
func (c Channels) Restart(view app.View, change *app.Change) error {
	if some, err := view.Deliveries(held("", "", app.Page{Limit: 1})); len(some) == 0 || err != nil {
		return err
	}
	for _, to := range change.Shop.Destinations {
		waiting, err := view.Deliveries(held(domain.HoldOutage, to.ID, app.Page{Limit: 1}))
		if err != nil {
			return err
		}
		if len(waiting) > 0 {
			change.Enqueue(c.probeTask(to, time.Time{}))
		}
		if _, quiet := to.QuietUntil(change.Now.In(change.Shop.Zone())); quiet != "" || !to.HasQuietTimes() {
			continue
		}
		// A clock that was ahead took the quiet time to have begun. An order's later messages would pass these.
		for _, hold := range domain.QuietHolds() {
			for delivery, err := range app.Deliveries(view, held(hold, to.ID, app.Page{})) {
				if err != nil {
					return err
				}
				change.Wakes = append(change.Wakes, app.Wake{Queue: app.DestinationQueue(to.ID), Delivery: delivery.Entry})
			}
		}
	}
	return nil
}
