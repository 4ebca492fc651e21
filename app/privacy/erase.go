package privacy

import (
	"cmp"
	"context"
	"errors"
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
	// PayloadsOf finds the payloads that are tagged with any of the buyers.
	PayloadsOf(ctx context.Context, buyers []string) ([]domain.EntryID, error)
	// Unerased picks the entries that still have a payload.
	Unerased(ctx context.Context, entries []domain.EntryID) ([]domain.EntryID, error)
	// ForgetErasedBuyers deletes the tags of erased payloads. It reads through all tags.
	ForgetErasedBuyers(ctx context.Context) error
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

// Erase takes one step of an erasure that a webhook or the retention period asked for.
func (e Eraser) Erase(ctx context.Context, task app.Task, cmd domain.Erase) (*app.Change, error) {
	switch cmd.Scope {
	case domain.EraseBuyer:
		return e.eraseRequestedBuyer(ctx, task, cmd)
	case domain.EraseByAge:
		return e.eraseByAge(ctx, task, cmd)
	}
	change := task.Change()
	rest, more, err := e.sweep(ctx, task.View, change, cmd)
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

// repeatTask has a requested erasure repeated shortly. After says that it is in the log already.
func repeatTask(cmd domain.Erase, now time.Time) domain.Task {
	cmd.After = cmp.Or(cmd.After, cmd.Trace)
	return domain.Task{Command: cmd, Queue: app.TimerQueue, Due: now.Add(repeatDelay)}
}

// sweep has a change erase what the command covers in the next stretch of the log, and returns the command for the rest.
func (e Eraser) sweep(ctx context.Context, view app.View, change *app.Change, cmd domain.Erase) (rest domain.Erase, more bool, err error) {
	found, err := view.Entries(app.EntryFilter{Page: app.Page{After: cmd.After, Limit: eraseChunk}})
	if err != nil {
		return cmd, false, err
	}
	var doomed []domain.EntryID
	for _, entry := range found {
		covered, err := covers(view, cmd, entry)
		if err != nil {
			return cmd, false, err
		}
		if covered {
			doomed = append(doomed, entry.ID)
		}
		cmd.After = entry.ID
	}
	change.Erase, err = e.Store.Unerased(ctx, doomed)
	return cmd, len(found) == eraseChunk, err
}

// covers reports whether an erasure that goes through the log takes an entry's payload.
func covers(view app.View, cmd domain.Erase, entry domain.Entry) (bool, error) {
	switch {
	case cmd.Scope == domain.EraseShop:
		return true, nil
	case entry.TraceID() > cmd.Trace:
		return false, nil // it came after the request, and is still to be announced
	}
	switch fact := entry.Fact.(type) {
	case domain.WebhookReceived, domain.WebhookRecovered:
		return entry.Arrival().Source == cmd.Source, nil
	case domain.DetailFetched, domain.DetailRead:
		return entry.Snapshot().Source == cmd.Source, nil
	case domain.DeliveryQueued:
		return fact.Hold != domain.HoldDigest && (fact.IsDigest() || strings.HasPrefix(fact.Thread, cmd.Source+"/")), nil
	case domain.DeliveriesPlanned:
		return strings.HasPrefix(fact.Thread, cmd.Source+"/") || strings.HasPrefix(fact.Thread, "digest/"), nil
	case domain.DigestGathered:
		member, err := app.EntryByID(view, fact.Raised)
		raised, _ := member.Fact.(domain.EventRaised)
		return raised.Source == cmd.Source, err
	case domain.DeliveryReleased:
		return true, nil // a digest may mix sources, and goes with any of them
	}
	return false, nil
}

// finish removes what erased payloads leave behind. It also follows an erasure that found nothing, since an earlier run may have been cut off here.
func (e Eraser) finish(ctx context.Context) error {
	return errors.Join(e.Store.ForgetErasedBuyers(ctx), e.Store.Scrub(ctx))
}
