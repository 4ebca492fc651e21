package process

import (
	"cmp"
	"iter"
	"slices"
	"strings"
	"time"

	"notify/app"
	"notify/app/sources"
	"notify/domain"
)

// candidate is an order that may be recent and open, to go by what outlasts erasure.
type candidate struct {
	domain.KnownOrder
	source *domain.Source
	entity domain.Entity
	// order is as the state has it.
	order domain.Order
}

// candidates yields the orders of a shop's present sources that may belong in a list which begins at the given time.
func candidates(view app.View, shop *domain.Shop, from time.Time) iter.Seq2[candidate, error] {
	return func(yield func(candidate, error) bool) {
		for after := ""; ; {
			page, err := view.OrdersSince(from, after)
			if err != nil {
				yield(candidate{}, err)
				return
			}
			for _, row := range page {
				c, found, err := candidateOf(view, shop, row, from)
				if (found || err != nil) && !yield(c, err) {
					return
				}
			}
			if len(page) < app.PageSize {
				return
			}
			after = page[len(page)-1].Position
		}
	}
}

func candidateOf(view app.View, shop *domain.Shop, row app.OrderRow, from time.Time) (c candidate, found bool, err error) {
	c = candidate{KnownOrder: row.KnownOrder, source: shop.Source(row.Source)}
	if c.source == nil || c.source.Disabled || c.source.State.InstallStatus == domain.Uninstalled {
		return c, false, nil
	}
	prefix := sources.IdentifierOf(view, row.Source, row.Key).Key("")
	if !isPresentInstance(shop, *c.source, prefix) {
		return c, false, nil
	}
	state := c.State
	if state == nil { // it was announced without its detail
		id := strings.TrimPrefix(row.Key, prefix)
		c.entity, c.order = domain.Entity{Kind: domain.KindOrder, ID: id}.Keyed(row.Key), domain.Order{ID: id, Number: id, CreatedAt: c.PlacedAt}
		cancelled, err := view.FirstEntry(domain.Occurrence{Name: domain.OrderCancelled, Transition: "0"}.Once(row.Source, c.entity))
		return c, cancelled == 0, err
	}
	c.entity = domain.Entity{Kind: domain.KindOrder, ID: state.ID, Key: state.Key}
	c.order = state.Refresh(domain.Order{ID: state.ID, Number: cmp.Or(state.Number, state.ID), CreatedAt: c.PlacedAt, Draft: state.Draft})
	if total := c.order.Total; total != nil {
		c.order.Currency = total.CurrencyCode()
	}
	switch {
	case state.Test || !c.order.IsOpen():
		return c, false, nil
	case !c.PlacedAt.IsZero():
		return c, true, nil
	case state.ChangedAt.Before(from):
		return c, false, nil
	}
	// Either it is from before Notify followed new orders, or it was deleted. One that was described since has been restored.
	deleted, err := view.FirstEntry(domain.OrderDeletion().Once(row.Source, c.entity))
	return c, deleted <= c.Detail, err
}

// isPresentInstance reports whether keys with a prefix are those of the e-shop that the source stands for now.
func isPresentInstance(shop *domain.Shop, source domain.Source, prefix string) bool {
	present := shop.State.KeyPrefix(source.ID, domain.Instance{Type: source.Type, Name: source.State.Instance})
	return prefix == present || source.State.Instance == "" && strings.HasPrefix(prefix, "@"+source.Type+":")
}

// read returns the order as it is known, and its stored detail if it has one.
func (c candidate) read(view app.View) (order domain.Order, stored *domain.Order, err error) {
	detail, err := app.StoredDetail(view, c.Detail)
	if detail == nil || detail.Order == nil || c.State == nil {
		return c.order, nil, err
	}
	return refreshed(*c.State, *detail.Order), detail.Order, nil
}

// refreshed lays an order's state over its detail, which may be older.
func refreshed(state domain.OrderState, detail domain.Order) domain.Order {
	order := state.Refresh(detail)
	if detail.Paid == nil && !state.Paid.Set {
		order.Paid = nil // not known to be paid is not the same as unpaid
	}
	return order
}

// unwatched reports whether the order may have changed or gone while no rule followed that.
func (c candidate) unwatched() bool {
	since := c.source.State.Since
	_, followed := since[domain.OrderDeleted]
	return c.State == nil || c.State.Unwatched(since) || followed && !since.Covers(domain.OrderDeleted, c.State.SeenAt)
}

// needsFetch reports whether a source's API knows more of the order than Notify does. An erased buyer's is never asked for.
func (l Lists) needsFetch(view app.View, shop *domain.Shop, c candidate, stored *domain.Order) (bool, error) {
	current := stored != nil && !c.unwatched() && (stored.ChangedAt.IsZero() || !c.State.ChangedAt.After(stored.ChangedAt))
	current = current && !slices.ContainsFunc(stored.Dropped, l.Rules.For(shop).Uses)
	if current || !l.Sources.HasAPI(*c.source) {
		return false, nil
	}
	erased, err := sources.IdentifierOf(view, c.source.ID, c.entity.Identity()).Erasures(l.Outbox.Keys, shop).Has(c.entity)
	return !erased, err
}

// vanished reports whether the order was deleted unseen: no list has shown it since, and the latest fetch did not find it.
func (c candidate) vanished(view app.View) (bool, error) {
	if !c.unwatched() {
		return false, nil
	}
	filter := app.EntryFilter{Page: app.Page{After: c.Detail, Newest: true}, Subject: c.order.Number, Types: domain.TypesOf(domain.DetailMissing{})}
	for entry, err := range app.Entries(view, filter) {
		missing, _ := entry.Fact.(domain.DetailMissing)
		if err != nil || missing.Source == c.source.ID && missing.Entity.Identity() == c.entity.Identity() {
			return missing.Fault == domain.FaultEntityNotFound, err
		}
	}
	return false, nil
}
