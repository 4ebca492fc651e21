package query

import (
	"cmp"
	"context"
	"slices"
	"time"

	"notify/app"
	"notify/app/process"
	"notify/domain"
)

// maxUnrouted is how many of a shop's latest unrouted webhooks are translated to learn what they name.
const maxUnrouted = 2000

// WaitStore reads the work that is not done yet, of which the log says nothing.
type WaitStore interface {
	Now() time.Time
	// UnroutedWebhooks lists the latest of those that routing has not reached.
	UnroutedWebhooks(ctx context.Context, shopID string, limit int) ([]domain.Entry, error)
	WaitingSignals(ctx context.Context, shopID string) ([]app.WaitingSignal, error)
	// DeliveryAhead returns the entry of the delivery that has to go before this one, or zero.
	DeliveryAhead(ctx context.Context, delivery domain.Delivery) (domain.EntryID, error)
}

// Wait is an order or other entity whose webhook is stored, and has not been processed yet.
type Wait struct {
	Webhook         domain.EntryID
	Source, Subject string
	// Events are those that the webhook states.
	Events []domain.EventName
	// Since is when the webhook came. NextAt is the next try, if that has a time.
	Since, NextAt time.Time
	// Why is what it waits for.
	Why domain.Reason
	// failed says that the log has the reason, under the entity's id.
	failed bool
	entity string
}

// Describe says it in one line of English.
func (w Wait) Describe() string {
	text := w.Why.String() + " Waiting since " + w.Since.UTC().Format(time.RFC3339) + "."
	if !w.NextAt.IsZero() {
		text += " Next try at " + w.NextAt.UTC().Format(time.RFC3339) + "."
	}
	return text
}

// waits lists all that waits in a shop. Work is read in the direction in which it moves, and before the log, so that none slips by.
func (l Log) waits(ctx context.Context, shopID string) ([]Wait, error) {
	view := l.Store.View(ctx, shopID)
	shop, err := view.Shop()
	if domain.CodeOf(err) == domain.NotFound {
		return nil, nil // it was erased, and its work with it
	}
	if err != nil {
		return nil, err
	}
	unrouted, err := l.Store.UnroutedWebhooks(ctx, shopID, maxUnrouted)
	if err != nil {
		return nil, err
	}
	tasks, err := l.Store.WaitingSignals(ctx, shopID)
	if err != nil {
		return nil, err
	}
	slices.SortFunc(tasks, func(a, b app.WaitingSignal) int {
		return cmp.Or(cmp.Compare(a.Webhook, b.Webhook), cmp.Compare(a.Index, b.Index))
	})
	var waits []Wait
	routed, now := map[domain.EntryID]bool{}, l.Store.Now()
	var carried []domain.Signal
	for _, task := range tasks {
		// A task does not hold the detail, which has the number that people know.
		if task.Carried && !routed[task.Webhook] {
			carried = l.signals(view, shop, task.Source, task.Webhook)
		}
		if task.Carried && task.Index < len(carried) {
			task.Signal.Detail = carried[task.Index].Detail
		}
		routed[task.Webhook], waits = true, append(waits, taskWait(task, now))
	}
	for _, webhook := range unrouted {
		arrival := webhook.Arrival()
		if routed[webhook.ID] || arrival.RepeatOf != 0 {
			continue
		}
		for _, signal := range l.signals(view, shop, arrival.Source, webhook.ID) {
			waits = append(waits, Wait{
				Webhook: webhook.ID, Source: arrival.Source, Subject: process.Subject(signal, signal.Detail), Events: signal.Events,
				Since: webhook.At, Why: domain.Because("wait.routing"),
			})
		}
	}
	return waits, nil
}

// signals gives one blank signal for a webhook that cannot be read, which routing will say more about.
func (l Log) signals(view app.View, shop *domain.Shop, sourceID string, webhook domain.EntryID) []domain.Signal {
	if source := shop.Source(sourceID); source != nil {
		if signals, err := l.Sources.Signals(view, *source, domain.Entry{ID: webhook}); err == nil {
			return signals
		}
	}
	return []domain.Signal{{}}
}

func taskWait(task app.WaitingSignal, now time.Time) Wait {
	wait := Wait{
		Webhook: task.Webhook, Source: task.Source, Subject: process.Subject(task.Signal, task.Signal.Detail), Events: task.Signal.Events,
		Since: task.Arrived, Why: domain.Because("wait.turn"), entity: task.Signal.Entity.ID,
	}
	parked := !task.Due.Before(domain.Never)
	if next := domain.Later(task.Due, task.ShutUntil); next.After(now) && !task.Running && !task.Blocked && !parked {
		wait.NextAt = next
	}
	switch {
	case task.Failing:
		wait.Why = domain.Because("wait.internal")
	case task.Blocked:
		wait.Why = domain.Because("wait.earlier")
	case task.Failures > 0 || task.StaleReads > 0 || parked:
		wait.Why, wait.failed = domain.Because("wait.source", task.Source), true
	case task.ShutUntil.After(now):
		wait.Why = domain.Join(" ", domain.Because("wait.source", task.Source), domain.FaultSourceBusy.Reason())
	case task.Signal.Delay > 0:
		wait.Why = domain.Because("wait.unfinished")
	case task.Signal.Fetch && (task.Running || task.Due.After(now)):
		wait.Why = domain.Because("wait.source", task.Source)
	}
	return wait
}

// explainWaits adds to failed fetches what the log last said of them. The entities of one mass event share an answer.
func explainWaits(view app.View, waits []Wait) ([]Wait, error) {
	waits, problems := slices.Clone(waits), map[domain.EntryID]domain.Reason{}
	for i, wait := range waits {
		if !wait.failed {
			continue
		}
		if problems[wait.Webhook].IsZero() {
			latest, err := view.Entries(app.EntryFilter{
				Page: app.Page{After: wait.Webhook, Newest: true, Limit: 1}, Subject: wait.entity, Types: domain.TypesOf(domain.DetailDelayed{}),
			})
			if err != nil {
				return nil, err
			}
			if len(latest) == 0 {
				continue
			}
			delayed, _ := latest[0].Fact.(domain.DetailDelayed)
			problems[wait.Webhook] = delayed.Fault.With(delayed.Detail)
		}
		waits[i].Why = domain.Join(" ", wait.Why, problems[wait.Webhook])
	}
	return waits, nil
}

// waitsWhere returns the waits that pass a test, explained.
func (l Log) waitsWhere(ctx context.Context, shopID string, wanted func(Wait) bool) ([]Wait, error) {
	waits, err := l.waits(ctx, shopID)
	if err != nil {
		return nil, err
	}
	return explainWaits(l.Store.View(ctx, shopID), slices.DeleteFunc(waits, func(wait Wait) bool { return !wanted(wait) }))
}

// explained says of a queued delivery if an earlier one that cannot go yet keeps it waiting.
func (l Log) explained(ctx context.Context, delivery domain.Delivery) (domain.Delivery, error) {
	if delivery.Status != domain.Queued {
		return delivery, nil
	}
	entry, err := l.Store.DeliveryAhead(ctx, delivery)
	if entry == 0 || err != nil {
		return delivery, err
	}
	ahead, err := l.Store.View(ctx, delivery.Shop).Deliveries(app.DeliveryFilter{Page: app.Page{After: entry - 1, Before: entry + 1}})
	if len(ahead) > 0 && (ahead[0].Status == domain.Held || ahead[0].Status == domain.Retrying) {
		delivery.Hold, delivery.NextAt = domain.HoldBehind, ahead[0].NextAt
	}
	return delivery, err
}
