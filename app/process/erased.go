package process

import (
	"context"

	"notify/app"
	"notify/app/sources"
	"notify/domain"
)

// notFetched stands for the detail of an entity that is not asked for, since its buyer was erased.
func notFetched(source domain.Source, entity domain.Entity) fetched {
	return fetched{source: source, entity: entity, problem: &domain.SourceError{Fault: domain.FaultErased}, final: true, withheld: true}
}

// askUnlessErased fetches what is not an erased buyer's. A number alone does not tell that, so the source is asked which order has it.
func (f Fetcher) askUnlessErased(ctx context.Context, shopID string, source domain.Source, erasures sources.Erasures, cmd domain.ProcessSignal) (fetched, error) {
	signal := cmd.Signal
	suspect, err := erasures.Suspect(signal)
	if err != nil || suspect != "" && signal.Entity.Kind != domain.KindOrder {
		return notFetched(source, signal.Entity), err
	}
	if suspect != "" {
		looked, err := f.lookUp(ctx, shopID, source, signal)
		if looked.problem != nil || err != nil {
			return looked, err
		}
		if erased, err := erasures.IsStill(suspect, looked.order, cmd.Webhook); erased || err != nil {
			result := notFetched(source, signal.Entity)
			result.throttle = looked.throttle
			return result, err
		}
		source = looked.source
	}
	result, err := f.ask(ctx, shopID, source, signal)
	if err != nil {
		return result, err
	}
	if doubt, err := erasures.Doubts(result.detail); !doubt || err != nil {
		return result, err
	}
	signal.Order = result.detail.OrderRef().OrderID
	looked, err := f.lookUp(ctx, shopID, result.source, signal)
	if looked.problem == nil {
		looked.detail, looked.throttle = result.detail, domain.Later(looked.throttle, result.throttle)
	}
	return looked, err
}

func (f Fetcher) lookUp(ctx context.Context, shopID string, source domain.Source, signal domain.Signal) (fetched, error) {
	return f.call(ctx, shopID, source, signal, func(ctx context.Context, remote sources.RemoteSource, connection sources.Connection, result *fetched) error {
		order, listed, err := remote.LookUp(ctx, connection, signal)
		if listed {
			result.order = &order
		}
		return err
	})
}

// withoutErased takes an erased buyer's data out of a detail, and erases the webhook that has carried it.
func (p Processor) withoutErased(ids sources.Identifier, change *app.Change, in input) (*domain.Detail, error) {
	detail := in.result.detail
	if detail == nil {
		return nil, nil
	}
	cover, err := ids.Erasures(p.Announcer.Keys, change.Shop).Cover(in.cmd, detail, in.result.order)
	if !cover.Erased {
		return detail, err
	}
	if in.cmd.Carried {
		change.EraseArrival(in.cmd.Webhook, in.cmd.Webhook)
	}
	cover.Extend(change, in.cmd.Webhook)
	return detail.Anonymous(), nil
}

// standInForErased lets what a webhook states of an erased order be announced with the number and total that outlast erasure.
func standInForErased(view app.View, result fetched, found findings) (fetched, error) {
	entity := found.snapshot.Entity
	if !result.withheld || len(found.occurrences) == 0 || entity.Kind != domain.KindOrder {
		return result, nil
	}
	known, err := view.Order(result.source.ID, entity.Identity())
	if state := known.State; state != nil {
		order := state.Refresh(domain.Order{ID: entity.ID, Number: state.Number})
		if order.Total != nil {
			order.Currency = order.Total.CurrencyCode()
		}
		result.detail, result.problem = &domain.Detail{Order: &order, Test: state.Test}, nil
	}
	return result, err
}

// erasedLook finds whether a reminder is for an erased buyer. Its detail is nil until that has been read.
func (r Reminders) erasedLook(view app.View, cmd domain.EvaluateReminder, detail *domain.Detail) (sources.Cover, error) {
	// It is read anew, since a buyer may be erased during the fetch.
	shop, err := view.Shop()
	if err != nil {
		return sources.Cover{}, err
	}
	event := cmd.Event
	erasures := sources.IdentifierOf(view, event.Source, event.Entity.Identity()).Erasures(r.Announcer.Keys, shop)
	if detail == nil {
		erased, err := erasures.Has(event.Entity)
		return sources.Cover{Erased: erased}, err
	}
	signal := domain.Signal{Entity: event.Entity, At: event.Occurred}
	return erasures.Cover(domain.ProcessSignal{Webhook: cmd.Trace, Arrived: event.Occurred, Signal: signal}, detail, nil)
}
