package sqlstore

import (
	"cmp"

	"notify/domain"
)

func orderKey(generation int64, source, id string) projectionKey {
	return projectionKey{generation, storable(source + "/" + id)}
}

// changeOrder merges a change into the transaction's others to the same row, which it makes if there is none.
func (b *batch) changeOrder(generation int64, shop, source, name string, change orderChange) {
	key := orderKey(generation, source, name)
	delete(b.versions.orders, shopOrder{shop, key.key})
	before := b.projections.orders[key]
	if change.detail != 0 {
		before.state = ""
	}
	put(&b.projections.orders, key, orderChange{
		state: cmp.Or(change.state, before.state), holder: cmp.Or(change.holder, before.holder),
		detail: cmp.Or(change.detail, before.detail), placedAt: cmp.Or(change.placedAt, before.placedAt),
	})
}

func (b *batch) projectSnapshot(generation int64, entry domain.Entry, snapshot domain.Snapshot) {
	if snapshot.Order != nil {
		b.changeOrder(generation, entry.Shop, snapshot.Source, snapshot.Order.Identity(), orderChange{detail: int64(entry.ID)})
	}
	b.projectAliases(generation, entry.Shop, snapshot.Source, snapshot.Aliases)
}

func (b *batch) projectAliases(generation int64, shop, source string, aliases domain.Aliases) {
	for name, key := range aliases {
		b.changeOrder(generation, shop, source, name, orderChange{holder: b.json(key)})
	}
}

// projectPlacing notes that an order was heard of, and keeps the times by which summaries find a day's orders.
func (b *batch) projectPlacing(generation int64, shop string, raised domain.EventRaised) {
	if raised.Event.Kind() != domain.KindOrder {
		return
	}
	var change orderChange
	if raised.Event == domain.OrderCreated && !raised.Test {
		change.placedAt = micros(raised.PlacedAt())
	}
	b.changeOrder(generation, shop, raised.Source, raised.Entity.Identity(), change)
	if raised.Event == domain.OrderDeleted {
		b.flush()
		b.do(`UPDATE orders SET placed_at = NULL WHERE generation = ? AND key = ?`, generation, orderKey(0, raised.Source, raised.Entity.Identity()).key)
	}
}
