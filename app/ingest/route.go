package ingest

import (
	"errors"
	"slices"
	"time"

	"notify/app"
	"notify/app/process"
	"notify/app/rules"
	"notify/app/sources"
	"notify/domain"
)

// Routing stops early in a run of entries, and leaves the rest for the next, once the webhooks name so many entities
// or reading them has taken so long. That bounds its memory, and how long its commit keeps other writes waiting.
const (
	maxRunEntities = 1000
	maxRunTime     = 50 * time.Millisecond
	// maxDirectTime is how long a run may spend on processing directly. Its other webhooks get their tasks.
	maxDirectTime = 20 * time.Millisecond
)

// Run is the transaction in which the log hands over a run of entries.
type Run interface {
	View(shopID string) app.View
	// Behind reports whether more entries are waiting.
	Behind() bool
	// Prefetch lets the store read in one query what the changes' tasks would each read alone.
	Prefetch(changes []*app.Change)
	// Stage sets what is committed when the message is acknowledged: changes[i] for entries[i], and the offset past them.
	Stage(changes []*app.Change)
	// Abort has the transaction rolled back.
	Abort(cause error)
}

// Router works out what each logged webhook calls for.
type Router struct {
	Sources   sources.Types
	Rules     *rules.Compiler
	Processor process.Processor
	Store     app.Store
}

// Route returns one change for each entry. It may stop early, but not before the first.
// As a rule the change queues a ProcessSignal task for each entity that some rule needs.
func (r Router) Route(run Run, entries []domain.Entry) ([]*app.Change, error) {
	var changes []*app.Change
	saved, entities, start := map[string]bool{}, 0, r.Store.Now()
	for i, entry := range entries {
		// A shop that this run has changed must be read again, once that is committed.
		if i > 0 && (saved[entry.Shop] || entities >= maxRunEntities || r.Store.Now().Sub(start) > maxRunTime) {
			return changes, nil
		}
		view := run.View(entry.Shop)
		shop, err := view.Shop()
		if domain.CodeOf(err) == domain.NotFound || err == nil && entry.ID <= shop.LogAfter {
			changes = append(changes, &app.Change{ShopID: entry.Shop}) // it was erased
			continue
		}
		if err != nil {
			return nil, err
		}
		change := app.NewChange(shop, r.Store.Now())
		if err := r.route(view, change, entry); err != nil {
			return nil, err
		}
		// The shop's revision need not be checked: the webhook was stored under the configuration that was read.
		if !change.SaveShop {
			change.Expect.Shop = 0
		}
		changes, saved[entry.Shop], entities = append(changes, change), change.SaveShop, entities+len(change.Tasks)+len(change.Entries)
	}
	// When routing is behind, one shop's flood should wait in that shop's own queues.
	if !run.Behind() {
		r.processDirectly(run, changes)
	}
	return changes, nil
}

// processDirectly does the work of the tasks that need no network, which saves about a fifth of the processor time.
// Each task stays as the fallback, so the result is the same either way.
func (r Router) processDirectly(run Run, changes []*app.Change) {
	run.Prefetch(slices.DeleteFunc(slices.Clone(changes), func(change *app.Change) bool { return !needsNoNetwork(change) }))
	appended, start := 0, r.Store.Now()
	for i, queued := range changes {
		if !needsNoNetwork(queued) || appended >= maxRunEntities || r.Store.Now().Sub(start) > maxDirectTime {
			continue
		}
		cmd, _ := queued.Tasks[0].Command.(domain.ProcessSignal)
		direct := app.NewChange(queued.Shop, queued.Now)
		// It must not overtake a task of the same order.
		direct.Tags, direct.Expect.EmptyLanes, direct.Otherwise = queued.Tags, []string{queued.Tasks[0].Lane}, queued
		if r.Processor.ProcessDirectly(run.View(queued.ShopID), direct, cmd) {
			changes[i], appended = direct, appended+len(direct.Entries)
		}
	}
}

// needsNoNetwork reports whether all that a change does is to queue one signal that carries its detail.
func needsNoNetwork(change *app.Change) bool {
	if len(change.Tasks) != 1 || len(change.Entries) > 0 || change.SaveShop {
		return false
	}
	if change.Tasks[0].Queue != app.LocalQueue {
		return false // it has something to ask its source, such as the count of the buyer's orders
	}
	cmd, _ := change.Tasks[0].Command.(domain.ProcessSignal)
	// A stock's last level is read from the log, where the run's earlier webhooks are not yet.
	return cmd.Carried && !cmd.Signal.Fetch && cmd.Signal.Delay == 0 && !cmd.Signal.Measured
}

// GiveUp logs that routing a webhook has failed for good, so that those behind it go on.
func (Router) GiveUp(entry domain.Entry) *app.Change {
	change := &app.Change{ShopID: entry.Shop}
	change.Append(process.Unprocessed(entry.Arrival().Source, entry.ID, ""), nil)
	return change
}

// route adds what one webhook calls for to a change.
func (r Router) route(view app.View, change *app.Change, entry domain.Entry) error {
	arrival := entry.Arrival()
	if change.Shop.Source(arrival.Source) == nil {
		if arrival.RepeatOf == 0 {
			change.Log(entry.ID, domain.WebhookIgnored{Source: arrival.Source, Why: domain.Because("webhook.source_removed")})
		}
		return nil
	}
	source := *change.Shop.Source(arrival.Source)
	signals, err := r.Sources.Signals(view, source, entry)
	if domain.CodeOf(err) == domain.Internal {
		return err
	}
	// A repeat holds the same personal data as the first copy, so it is tagged too.
	change.Tag(entry.ID, sources.WebhookTags(r.Store, entry.Shop, source.ID, signals))
	switch {
	case arrival.RepeatOf != 0 && errors.Is(err, domain.ErrErased):
		return nil
	case arrival.RepeatOf != 0:
		return r.eraseIfCovered(view, change, entry, signals)
	case err != nil:
		change.Log(entry.ID, domain.WebhookUnreadable{Source: source.ID, Webhook: entry.ID, Why: domain.ReasonOf(err).Or(domain.Because("webhook.unreadable"))})
		// The API can tell what it should have held. What catching up has brought would only be brought again.
		if _, sent := entry.Fact.(domain.WebhookReceived); sent && r.Sources.HasAPI(source) {
			change.Enqueue(r.Sources.CheckTask(source, change.Now))
		}
		return r.eraseIfCovered(view, change, entry, nil)
	}

	// Noting which installation the ids belong to keeps them from being mistaken for a later one's.
	state, instance := change.Shop.State, domain.Instance{Type: source.Type, Name: signals[0].Instance}
	if instance.Name != "" && state.NoteInstance(source.ID, instance) {
		change.EditShop().State = state
	}
	_, recovered := entry.Fact.(domain.WebhookRecovered)
	needs, unwanted := r.Rules.Needs(change.Shop, source.ID), 0
	for i, signal := range signals {
		applied, err := r.applyEraseOrInstall(view, change, entry, signal)
		if err != nil {
			return err
		}
		if signal, wanted := r.wanted(source, needs, signal, recovered); wanted {
			change.Enqueue(r.Processor.Task(change.Shop, source, domain.ProcessSignal{
				Source: source.ID, Webhook: entry.ID, Arrived: domain.Earlier(entry.At, change.Now),
				Recovered: recovered, Signal: signal, Carried: signal.Detail != nil, Index: i,
			}))
		} else if !applied {
			unwanted++
		}
	}
	if unwanted == len(signals) {
		for _, group := range byOrder(signals) {
			change.Append(ignored(entry, source, group), nil)
		}
	}
	return r.eraseIfCovered(view, change, entry, signals)
}
