package sources

import (
	"context"
	"slices"
	"time"

	"notify/app"
	"notify/domain"
)

const (
	// backlogChunk keeps each transaction short.
	backlogChunk = 50
	// routingWait is ample for a recovered webhook to reach its order's lane.
	routingWait = time.Second
)

// Recoverer appends to the log what a source failed to deliver, as webhooks that are routed like any other.
type Recoverer struct {
	Store app.Store
	Types Types
}

// CatchUp takes one step through what a source failed to deliver. Fetches get their turn between steps.
func (r Recoverer) CatchUp(ctx context.Context, task app.Task, cmd domain.CatchUp) (*app.Change, error) {
	source := task.Shop.Source(cmd.Source)
	if source == nil || !source.Live() || !r.Types.HasAPI(*source) {
		return task.Change(), nil
	}
	ctx, cancel := context.WithTimeout(ctx, app.CallTimeout)
	defer cancel()
	remote, _ := r.Types.Remote(*source)
	session := NewSession(r.Store, r.Types, task.ShopID, *source)
	more, err := remote.CatchUp(ctx, session, &backlog{Recoverer: r, shopID: task.ShopID, sourceID: source.ID})
	problem, err := ProblemIn(err)
	if err != nil {
		return nil, err
	}

	change, fault := task.Change(), FaultOf(problem)
	change.Next = app.Next{ShutUntil: session.ThrottledUntil(), Failed: fault == domain.FaultSourceDown}
	switch {
	case RefusesInstallation(fault):
		_, err := r.Types.InferStatus(task.View, change, *source, fault)
		return change, err
	case fault == domain.FaultSourceBusy:
		return change.Again(cmd, domain.Later(problem.Until, change.Now)), nil
	case more:
		change.Enqueue(r.Types.catchUpTask(*source, change.Now))
	}
	// Only the last step can show that all is well.
	if (problem != nil || !more) && !sameProblem(source.State.CatchUpProblem, problem) && change.Shop.Source(source.ID) != nil {
		change.EditShop().Source(source.ID).State.CatchUpProblem = problem
		change.Log(0, domain.SourceChecked{Source: source.ID, CatchingUp: true, Problem: problem})
	}
	return change, nil
}

// backlog implements Backlog for one step of one source.
type backlog struct {
	Recoverer
	shopID, sourceID string
	// comparing is set once this step has begun on the lists.
	comparing bool
}

// inChunks commits a change for each chunk of items.
func inChunks[Item any](ctx context.Context, b *backlog, items []Item, decide func(app.View, *app.Change, domain.Source, []Item) error) error {
	for chunk := range slices.Chunk(items, backlogChunk) {
		err := app.Update(ctx, b.Store, b.shopID, domain.Actor{}, func(view app.View, change *app.Change) error {
			source := change.Shop.Source(b.sourceID)
			if source == nil {
				return errSourceChanged
			}
			return decide(view, change, *source, chunk)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// Recover implements Backlog.
func (b *backlog) Recover(ctx context.Context, webhooks []domain.Webhook) error {
	return inChunks(ctx, b, webhooks, func(view app.View, change *app.Change, source domain.Source, chunk []domain.Webhook) error {
		for _, webhook := range chunk {
			// What cannot be read is stored all the same, and shows as unreadable.
			signals, err := b.Types.Translate(source, webhook)
			news := err != nil
			if !news {
				if news, err = hasNews(view, change, source, signals); err != nil {
					return err
				}
			}
			if !news {
				continue
			}
			if err := b.recover(view, change, source.ID, webhook); err != nil {
				return err
			}
		}
		return nil
	})
}

// hasNews is false for what no rule followed at the time, and for what a list shows after its webhook has told of it.
func hasNews(view app.View, change *app.Change, source domain.Source, signals []domain.Signal) (bool, error) {
	for _, signal := range signals {
		switch {
		case !followed(source, signal):
			continue
		case signal.Derive && len(signal.Events) == 0 || signal.Erase != "" || source.State.Since.Covers(signal.Native, signal.At):
			return true, nil
		}
		told, err := NewIdentifier(view, change.Shop, source, signal.Instance).AnnouncedBefore(signal, change.Now)
		if !told || err != nil {
			return true, err
		}
	}
	return false, nil
}

// followed reports whether something that the signal can amount to was followed when it happened.
func followed(source domain.Source, signal domain.Signal) bool {
	events := slices.Concat(signal.Events, []domain.EventName{signal.Native})
	if signal.Derive {
		events = append(events, domain.OrderChanges()...)
	}
	if signal.Measured {
		events = append(events, domain.StockEvents()...)
	}
	return signal.Erase != "" || signal.Listed || signal.Baseline || slices.ContainsFunc(events, func(event domain.EventName) bool {
		return source.State.Since.Covers(event, signal.At)
	})
}

// recover appends a webhook unless the log, or the change itself, has it already.
func (r Recoverer) recover(view app.View, change *app.Change, sourceID string, webhook domain.Webhook) error {
	arrival, keys := Arrival(r.Store, change.ShopID, sourceID, webhook)
	if slices.ContainsFunc(keys, func(key string) bool { return slices.Contains(change.Expect.RepeatKeys, key) }) {
		return nil
	}
	first, err := FirstCopy(view, keys)
	if first == 0 && err == nil {
		change.Expect.RepeatKeys = append(change.Expect.RepeatKeys, keys...)
		change.Append(domain.Entry{Fact: domain.WebhookRecovered{Arrival: arrival}}, &domain.Payload{Webhook: &webhook})
	}
	return err
}

// awaitRouting puts the step off while webhooks that were just recovered may be in
// no lane yet, since a list would then recover the same orders a second time.
func (b *backlog) awaitRouting(ctx context.Context) error {
	now := b.Store.Now()
	recent, err := b.Store.View(ctx, b.shopID).Entries(app.EntryFilter{
		Page: app.Page{Since: now.Add(-routingWait), Newest: true, Limit: 1}, Types: domain.TypesOf(domain.WebhookRecovered{}),
	})
	if len(recent) == 0 || recent[0].At.After(now) || !now.Before(recent[0].At.Add(routingWait)) {
		return err
	}
	return &domain.SourceError{Fault: domain.FaultSourceBusy, Until: recent[0].At.Add(routingWait)}
}
