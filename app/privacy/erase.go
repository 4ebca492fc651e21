package privacy

import (
	"cmp"
	"context"
	"errors"
	"math"
	"strings"
	"time"

	"notify/app"
	"notify/app/sources"
	"notify/domain"
)

const (
	// eraseChunk keeps each transaction short.
	eraseChunk = 200
	// repeatDelay outlasts any task that had read a payload before it was erased, and then stores what it made of it.
	repeatDelay = time.Minute
)

// Store is the log, with what erasure needs beyond it.
type Store interface {
	app.Store
	// PayloadsOf finds the payloads that have any of the tags.
	PayloadsOf(ctx context.Context, tags []string) ([]domain.EntryID, error)
	// ScanPayloads decrypts all of a shop's payloads, and finds those whose text is wanted. wanted may change the text.
	ScanPayloads(ctx context.Context, shopID string, wanted func(text []byte) bool) ([]domain.EntryID, error)
	// Unerased picks the entries that still have a payload.
	Unerased(ctx context.Context, entries []domain.EntryID) ([]domain.EntryID, error)
	// ForgetErasedBuyers deletes the tags of erased payloads. It reads through all tags.
	ForgetErasedBuyers(ctx context.Context) error
	// ForgetExpiredTags deletes the hashes of erased buyers that have served their time.
	ForgetExpiredTags(ctx context.Context) error
	// Scrub removes erased bytes from where the database keeps old pages.
	Scrub(ctx context.Context) error
}

// Eraser erases.
type Eraser struct {
	Store   Store
	Sources sources.Types
	// Rules keeps compiled rules, which may name a buyer.
	Rules interface{ Forget(shopID string) }
	Needs PayloadNeeds
	// Retention is how long personal data is kept in a shop that sets no period. Zero is for ever.
	Retention time.Duration
}

// Erase takes one step of an erasure that a webhook, an uninstallation or the retention period asked for.
func (e Eraser) Erase(ctx context.Context, task app.Task, cmd domain.Erase) (*app.Change, error) {
	switch cmd.Scope {
	case domain.EraseBuyer:
		return e.eraseRequestedBuyer(ctx, task, cmd)
	case domain.EraseByAge:
		return e.eraseByAge(ctx, task, cmd)
	case domain.EraseUninstalled:
		return e.eraseUninstalled(ctx, task, cmd)
	}
	change := task.Change()
	rest, more, err := e.sweep(ctx, task.View, change, cmd, ofSource(task.View, cmd.Source, cmd.Trace))
	if len(change.Erase) > 0 || cmd.After == 0 {
		change.Log(cmd.Trace, domain.DataErased{Scope: cmd.Scope, Payloads: len(change.Erase)})
		// The key merges the repeats that the steps of one erasure ask for.
		repeat := repeatTask(rest, change.Now)
		repeat.Key = "erase/" + cmd.Trace.String() + "/" + strings.Join(cmd.Buyers, ",")
		change.Enqueue(repeat)
	}
	if more {
		change.Again(rest, change.Now)
	}
	return change, err
}

// eraseUninstalled erases what came through an add-on that was not installed again in time.
func (e Eraser) eraseUninstalled(ctx context.Context, task app.Task, cmd domain.Erase) (*app.Change, error) {
	change := task.Change()
	shop := change.Shop
	departure, departed := shop.State.Departures[cmd.Source]
	if !departed || departure.Done {
		return change, nil
	}
	if departure.IsOver(shop.Source(cmd.Source)) {
		change.EditShop().State.SetDeparture(cmd.Source, domain.Departure{})
		return change, nil
	}
	if departure.Due.After(change.Now) {
		change.Enqueue(sources.DepartureTask(domain.Erase{Source: cmd.Source}, departure.Due))
		return change, nil
	}
	covered, err := departedData(task.View, shop, cmd.Source, departure)
	if err != nil {
		return nil, err
	}
	rest, more, err := e.sweep(ctx, task.View, change, cmd, covered)
	if len(change.Erase) > 0 {
		err = cmp.Or(err, keepAmounts(task.View, change))
		change.Log(0, domain.DataErased{Scope: cmd.Scope, Payloads: len(change.Erase)})
	}
	if more {
		return change.Again(rest, change.Now), err
	}
	departure.Done = true
	change.EditShop().State.SetDeparture(cmd.Source, departure)
	return change, err
}

// departedData covers what a source sent. If the shop has no other left, that is all its data, and
// if another has taken the source's id, only what came up to the uninstallation.
func departedData(view app.View, shop *domain.Shop, sourceID string, departure domain.Departure) (coverage, error) {
	switch source := shop.Source(sourceID); {
	case source != nil && source.State.InstallStatus != domain.Uninstalled:
		left := departure.Due.Add(time.Microsecond - domain.KeptAfterUninstall)
		last, err := view.Entries(app.EntryFilter{Page: app.Page{Until: left, Newest: true, Limit: 1}})
		if len(last) == 0 || err != nil {
			return ofSource(view, sourceID, 0), err
		}
		return ofSource(view, sourceID, last[0].ID), nil
	case len(shop.Sources) == 0, len(shop.Sources) == 1 && source != nil:
		return allButConfiguration, nil
	}
	return ofSource(view, sourceID, math.MaxInt64), nil
}

// repeatTask has a requested erasure repeated shortly. After says that it is in the log already.
func repeatTask(cmd domain.Erase, now time.Time) domain.Task {
	cmd.After = cmp.Or(cmd.After, cmd.Trace)
	return domain.Task{Command: cmd, Queue: app.TimerQueue, Due: now.Add(repeatDelay)}
}

// finish removes what erased payloads leave behind. It also follows an erasure that found nothing, since an earlier run may have been cut off here.
func (e Eraser) finish(ctx context.Context) error {
	return errors.Join(e.Store.ForgetErasedBuyers(ctx), e.Store.Scrub(ctx))
}
