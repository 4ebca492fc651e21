package process

import (
	"cmp"
	"slices"
	"time"

	"notify/app"
	"notify/app/sources"
	"notify/domain"
)

// findings are what a signal and its detail amount to.
type findings struct {
	// snapshot has the entity's lasting identity and, for an order, its new state.
	snapshot    domain.Snapshot
	occurrences []domain.Occurrence
	// detail is the given one, or the stored copy that stands in for it.
	detail *domain.Detail
	// order is the identity of the order that another entity belongs to.
	order string
	// stale says that the source answered with an older state than it is known to have had, and mayLag that it may have.
	stale, mayLag bool
}

func (p Processor) findEvents(view app.View, ids sources.Identifier, in input, now time.Time) (found findings, err error) {
	signal := in.cmd.Signal
	switch {
	case signal.Entity.Kind == domain.KindOrder && (signal.Derive || len(signal.Events) > 0):
		found, err = p.orderEvents(view, ids, in, now)
	case signal.Measured:
		found, err = stockEvents(view, ids, in)
	case signal.Undated:
		found, err = datedEvents(ids, in)
	default:
		found, err = entityEvents(ids, signal, in.result.detail, in.result.order)
	}
	found.snapshot.Source = in.cmd.Source
	if signal.Native != "" {
		found.occurrences = append(found.occurrences, domain.Occurrence{Name: signal.Native, At: signal.At})
	}
	return found, err
}

// orderEvents compares an order with what is known of it.
func (p Processor) orderEvents(view app.View, ids sources.Identifier, in input, now time.Time) (_ findings, err error) {
	signal, detail := in.cmd.Signal, in.result.detail
	news := domain.OrderNews{
		Signal: signal, Fetched: signal.Fetch, Confirmed: in.cmd.StaleReads == staleRetries, Since: in.result.source.State.Since, Now: now,
	}
	var order sources.Identity
	if detail != nil && detail.Order != nil {
		news.Order, news.Test = detail.Order, detail.Test
		order, err = ids.Order(signal.Entity.ID, *detail.Order, signal.Fetch)
	} else {
		// A fetch is left out only for an order that is known to be the one announced before.
		order, err = ids.UnseenOrder(signal, p.Sources[in.result.source.Type].Describe().ReusesIDs && (!signal.Fetch || in.result.problem != nil))
	}
	found := findings{detail: detail, snapshot: domain.Snapshot{Entity: signal.Entity.Keyed(order.Key), Aliases: order.Aliases}}
	if order.Bygone || err != nil {
		return found, err
	}
	if signal.Delay > 0 {
		if _, deleted, err := ids.LastHeard(order.Key); deleted || err != nil {
			found.snapshot.Remark = domain.Because("order.never_filled")
			return found, err
		}
	}
	news.Signal.Entity, news.Known, news.Predecessor = found.snapshot.Entity, order.Known.State, order.Predecessor
	compared := news.Findings()
	found.occurrences, found.snapshot.Order, found.snapshot.Remark = compared.Occurrences, compared.State, compared.Remark
	found.stale = signal.Fetch && (compared.Outdated || news.Lags())
	found.mayLag = !found.stale && news.MayLag(in.cmd.Arrived)
	if compared.State != nil {
		detail.Order.PreviousStatus = compared.State.PreviousStatus
		detail.Order.StatusSince = compared.State.StatusSinceOf(*detail.Order, true)
	}
	// The stored copy stands in for a deleted order, and for a detail that was unfinished or read too early.
	if detail == nil && signal.States(domain.OrderDeleted) || compared.Outdated && (signal.Fetch || signal.Delay > 0) {
		last, err := app.StoredDetail(view, order.Known.Detail)
		found.detail = cmp.Or(last, detail)
		return found, err
	}
	return found, nil
}

// datedEvents dates a signal's events by its detail, and drops those from before they were followed.
func datedEvents(ids sources.Identifier, in input) (findings, error) {
	signal, detail := in.cmd.Signal, in.result.detail
	if detail != nil && !detail.CreatedAt.IsZero() {
		signal.At = detail.CreatedAt
	}
	since, gone := in.result.source.State.Since, sources.FaultOf(in.result.problem) == domain.FaultEntityNotFound
	signal.Events = slices.DeleteFunc(slices.Clone(signal.Events), func(event domain.EventName) bool { return gone || !since.Covers(event, signal.At) })
	found, err := entityEvents(ids, signal, detail, in.result.order)
	if len(signal.Events) == 0 {
		found.snapshot.Remark = domain.Because("event.before_followed")
	}
	return found, err
}

// entityEvents serves every entity but orders. Its events are believed as they come. listed is its order, if that was looked up.
func entityEvents(ids sources.Identifier, signal domain.Signal, detail *domain.Detail, listed *domain.Order) (findings, error) {
	found := findings{detail: detail, occurrences: signal.Occurrences(detail)}
	if detail != nil && detail.OrderRef() != nil && detail.OrderRef().OrderID != "" {
		ref := detail.OrderRef()
		order, err := ids.Holder(ref.OrderID)
		if listed != nil && err == nil {
			order, err = ids.Order(listed.ID, *listed, true)
		}
		if err != nil {
			return found, err
		}
		found.order = order.Key
		if state := order.Known.State; state != nil {
			ref.OrderNumber, found.snapshot.Aliases = cmp.Or(ref.OrderNumber, state.Number), order.Aliases
		}
	}
	key, err := ids.Entity(signal.Entity.ID, found.occurrences, detail)
	found.snapshot.Entity = signal.Entity.Keyed(key)
	return found, err
}
