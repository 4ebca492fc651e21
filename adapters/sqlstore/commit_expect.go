package sqlstore

import (
	"notify/app"
)

// versions are what a batch has read for checking its changes' expectations.
// Changing an order, or queueing in a lane, takes it out, so that a later change that expects it conflicts.
type versions struct {
	orders     map[shopOrder]string
	emptyLanes map[string]bool
}

type shopOrder struct{ shop, key string }

func orderOf(shopID, source, id string) shopOrder {
	return shopOrder{shop: storable(shopID), key: orderKey(0, source, id).key}
}

// askVersions reads all that the changes expect, in one query for each kind of thing.
func (b *batch) askVersions(changes []*app.Change) {
	var orders []shopOrder
	var lanes []string
	keys := map[keySet][]string{}
	for _, change := range changes {
		for ; change != nil; change = change.Otherwise {
			expect, shop := change.Expect, storable(change.ShopID)
			for _, order := range expect.Orders {
				key := orderOf(shop, order.Source, order.ID)
				orders = append(orders, key)
				put(&b.versions.orders, key, orderRow{}.version())
			}
			for _, lane := range expect.EmptyLanes {
				lanes = append(lanes, scoped(shop, lane))
			}
			for _, key := range expect.RepeatKeys {
				keys[keySet{repeatKeys, shop}] = append(keys[keySet{repeatKeys, shop}], storable(key))
			}
			for _, key := range expect.DedupKeys {
				keys[keySet{dedupKeys, shop}] = append(keys[keySet{dedupKeys, shop}], storable(key))
			}
		}
	}
	for set, wanted := range keys {
		b.askFirsts(set, wanted)
	}
	if len(orders) > 0 {
		note := func(order shopOrder, row orderRow) { b.versions.orders[order] = row.version() }
		b.unsent = append(b.unsent, b.store.askOrders(orders, versionColumns, note))
	}
	if engine := b.store.engine; len(lanes) > 0 {
		var lane string
		b.ask(func(r row) error {
			err := r.Scan(&lane)
			put(&b.versions.emptyLanes, lane, true)
			return err
		}, `SELECT w.value FROM `+engine.eachText()+` w WHERE (SELECT id FROM tasks WHERE lane = w.value ORDER BY lane LIMIT 1) IS NULL`, engine.texts(lanes))
	}
}

// choose returns the change, or the first of its fallbacks, whose expectations hold.
func (t *tx) choose(change *app.Change) (*app.Change, error) {
	for ; change != nil; change = change.Otherwise {
		holds, err := t.holds(change.Expect)
		if holds && err == nil {
			holds, err = t.stillIdle(change.Cancel)
		}
		if holds || err != nil {
			return change, err
		}
	}
	return nil, app.ErrConflict
}

func (t *tx) holds(expect app.Expected) (bool, error) {
	if expect.Shop != 0 && expect.Shop != t.locked.revision() {
		return false, nil
	}
	for _, lane := range expect.EmptyLanes {
		if !t.batch.versions.emptyLanes[scoped(t.shopID, lane)] {
			return false, nil
		}
	}
	for _, order := range expect.Orders {
		if version, unchanged := t.batch.versions.orders[orderOf(t.shopID, order.Source, order.ID)]; !unchanged || version != order.Version {
			return false, nil
		}
	}
	for _, digest := range expect.Digests {
		window, err := readDigest(t.batch, `generation = ?`, t.locked.generation(), digest.Rule)
		if err != nil || window.First() != digest.First {
			return false, err
		}
	}
	return t.keysFree(repeatKeys, expect.RepeatKeys) && t.keysFree(dedupKeys, expect.DedupKeys), nil
}
