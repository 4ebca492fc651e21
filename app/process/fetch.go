package process

import (
	"context"
	"errors"
	"time"

	"notify/app"
	"notify/app/rules"
	"notify/app/sources"
	"notify/domain"
)

const (
	// maxFetchDelay bounds how late an order is once its API is back.
	maxFetchDelay = 15 * time.Minute
	// maxFetchFailures take over a week. A fetch that never works then stops holding up its order's later news.
	maxFetchFailures = 20 + int(7*domain.Day/maxFetchDelay)
	// quickRetries also allow for a webhook that arrives before its entity can be read.
	quickRetries = 2
	staleRetries = quickRetries + 1
)

var errStaleAnswer = &domain.SourceError{Fault: domain.FaultSourceDown, Detail: domain.Because("fetch.stale_answer")}

// fetched is how asking a source for an entity went: it has a detail or a problem.
type fetched struct {
	source   domain.Source
	entity   domain.Entity
	detail   *domain.Detail
	problem  *domain.SourceError
	throttle time.Time
	// listed says that a list has just shown the entity, so that no refusal is believed at once.
	listed bool
	// final says that asking again is not expected to help.
	final bool
	// withheld says that it was not asked for, since its buyer was erased.
	withheld bool
	// order is the one that a document belongs to, if that had to be looked up.
	order *domain.Order
	// stale counts the outdated answers so far, if this is one.
	stale int
}

// Fetcher gets entities' details, and decides when a source is to be asked again.
type Fetcher struct {
	Store       app.Store
	Sources     sources.Types
	Rules       *rules.Compiler
	RetryDelays domain.RetryDelays
}

// detailFor fetches a signal's detail, or reads it from the webhook. A signal that needs none gets neither a detail nor a problem.
func (f Fetcher) detailFor(ctx context.Context, task app.Task, source domain.Source, cmd domain.ProcessSignal) (fetched, error) {
	result := fetched{source: source, entity: cmd.Signal.Entity}
	if cmd.Signal.Fetch {
		ids := sources.NewIdentifier(task.View, task.Shop, source, cmd.Signal.Instance)
		if repeat, err := ids.AnnouncedBefore(cmd.Signal, cmd.Arrived); repeat || err != nil {
			return result, err
		}
		return app.CallOnce(task, func() (fetched, error) {
			result, err := f.askUnlessErased(ctx, task.ShopID, source, ids.Erasures(f.Store, task.Shop), cmd)
			if err != nil {
				return result, err
			}
			return f.fitToRules(ctx, task.Shop, result, cmd.Failures)
		})
	}
	if !cmd.Carried {
		return result, nil
	}
	signals, err := f.Sources.Signals(task.View, source, domain.Entry{ID: cmd.Webhook})
	switch {
	case errors.Is(err, domain.ErrErased):
		result.problem = &domain.SourceError{Fault: domain.FaultErased}
	case domain.CodeOf(err) == domain.Internal:
		return result, err
	case cmd.Index < len(signals) && signals[cmd.Index].Detail != nil:
		result.detail = signals[cmd.Index].Detail
		if f.needsCount(task.Shop, source, result.detail) {
			return app.CallOnce(task, func() (fetched, error) { return f.withCount(ctx, task.Shop, result, cmd.Failures) })
		}
	default:
		result.problem = &domain.SourceError{Fault: domain.FaultSourceRefused, Detail: domain.Because("fetch.source_changed")}
	}
	return result, nil
}

func (f Fetcher) fetch(ctx context.Context, task app.Task, source domain.Source, signal domain.Signal, failures int) (fetched, error) {
	return app.CallOnce(task, func() (fetched, error) {
		result, err := f.ask(ctx, task.ShopID, source, signal)
		if err != nil {
			return result, err
		}
		return f.fitToRules(ctx, task.Shop, result, failures)
	})
}

func (f Fetcher) ask(ctx context.Context, shopID string, source domain.Source, signal domain.Signal) (fetched, error) {
	return f.call(ctx, shopID, source, signal, func(ctx context.Context, remote sources.RemoteSource, connection sources.Connection, result *fetched) error {
		detail, err := remote.Fetch(ctx, connection, signal)
		if err == nil {
			result.detail = &detail
		}
		return err
	})
}

// question asks a source something, and puts the answer into the result.
type question func(context.Context, sources.RemoteSource, sources.Connection, *fetched) error

func (f Fetcher) call(ctx context.Context, shopID string, source domain.Source, signal domain.Signal, ask question) (fetched, error) {
	result := fetched{source: source, entity: signal.Entity, listed: signal.Listed}
	remote, ok := f.Sources.Remote(source)
	switch {
	case !ok:
		result.problem = &domain.SourceError{Fault: domain.FaultSourceRefused, Detail: domain.Because("fetch.no_api")}
		return result, nil
	case source.State.Bar() != "":
		result.problem = &domain.SourceError{Fault: source.State.Bar()}
		return result, nil
	}
	ctx, cancel := context.WithTimeout(ctx, app.CallTimeout)
	defer cancel()
	connection := sources.NewSession(f.Store, f.Sources, shopID, source)
	err := ask(ctx, remote, connection, &result)
	// The call may have renewed a token, which the next one should use.
	result.source.State.Memory = connection.Source().State.Memory
	result.throttle = connection.ThrottledUntil()
	result.problem, err = sources.ProblemIn(err)
	return result, err
}

// fetchAgain reads an event's entity as it is now. An order is asked for under its present number,
// and is gone if another has taken that.
func (f Fetcher) fetchAgain(ctx context.Context, task app.Task, source domain.Source, event domain.EventRef, failures int) (fetched, error) {
	signal := domain.Signal{Entity: event.Entity, At: event.Occurred, Events: []domain.EventName{event.Event}, Fetch: true}
	known, err := app.OrderOf(task.View, event)
	if err != nil {
		return fetched{}, err
	}
	if known.State != nil {
		signal.Entity.ID = known.State.ID
	}
	then, err := app.StoredDetail(task.View, event.Detail)
	signal.Began = known.PlacedAt
	switch {
	case err != nil:
		return fetched{}, err
	case then == nil:
	case event.Entity.Kind != domain.KindOrder:
		// A source may be able to tell only what has changed since.
		signal.Detail = then
		if then.OrderRef() != nil {
			signal.Order = then.OrderRef().OrderID
		}
	case then.Order != nil:
		// A source may hide orders of some age.
		signal.Began = then.Order.CreatedAt
	}
	result, err := f.fetch(ctx, task, source, signal, failures)
	if result.detail == nil || result.detail.Order == nil {
		return result, err
	}
	switch order := *result.detail.Order; {
	case known.State == nil && order.CreatedAt.After(event.Occurred), known.State != nil && known.State.IsOther(order):
		result.detail, result.problem = nil, &domain.SourceError{Fault: domain.FaultEntityNotFound}
	case known.State != nil && known.State.IsNewerThan(order, f.Store.Now()):
		result.detail, result.problem = nil, errStaleAnswer
	}
	return result, nil
}
