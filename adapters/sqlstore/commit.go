package sqlstore

import (
	"context"
	"reflect"

	"notify/app"
	"notify/domain"
)

// Commit implements app.Store.
func (s *Store) Commit(ctx context.Context, change *app.Change) (app.Committed, error) {
	return s.commit(ctx, change, nil)
}

// commit also ends a task, or puts it off, if it is given the task's lease.
func (s *Store) commit(ctx context.Context, change *app.Change, lease *domain.Lease) (app.Committed, error) {
	if change.ShopID == "" {
		return app.Committed{}, noSuchShop("")
	}
	var committed app.Committed
	err := s.writer.submit(ctx, &job{changes: []*app.Change{change}, lease: lease, run: func(b *batch) error {
		t, err := b.tx(change.ShopID)
		if err != nil {
			return err
		}
		chosen, err := t.choose(change)
		if err != nil {
			return err
		}
		committed.At = b.now
		if committed.Entries, err = t.apply(chosen); err == nil && lease != nil {
			t.complete(*lease, withIDs(chosen.Next, committed.Entries))
		}
		return err
	}})
	if err != nil {
		return app.Committed{}, err
	}
	return committed, nil
}

// tx is one shop's part of a batch.
type tx struct {
	batch  *batch
	store  *Store
	shopID string
	locked *lockedShop
}

// tx also returns why the shop cannot be read, if it cannot.
func (b *batch) tx(shopID string) (*tx, error) {
	shopID = storable(shopID)
	return &tx{batch: b, store: b.store, shopID: shopID, locked: b.shops[shopID]}, b.shops[shopID].unreadable
}

// apply writes a change and returns the ids of its entries. It leaves the change as it is, since a transaction may be run again.
func (t *tx) apply(change *app.Change) ([]domain.EntryID, error) {
	b := t.batch
	access := !reflect.ValueOf(change.Access).IsZero()
	if err := t.useCredentials(change.Access.Use); err != nil {
		return nil, err
	}
	if change.SaveShop {
		t.saveShop(*change.Shop)
	} else if access && t.locked.revision() != app.NoShop {
		t.saveShop(*t.locked.row.shop) // for its revision
	}
	if access {
		t.changeAccess(change.Access)
	}
	t.noteLetters(change.Letters)
	t.erasePayloads(change.Erase)
	for _, tag := range change.Tags {
		b.insert(buyersTable, tag.Hash, int64(tag.Entry))
	}

	ids := make([]domain.EntryID, 0, len(change.Entries))
	for _, entry := range change.Entries {
		entry = withIDs(entry, ids)
		if closed, ok := entry.Fact.(domain.DigestClosed); ok {
			window, err := readDigest(b, `generation = ?`, t.locked.generation(), closed.Rule)
			if err != nil {
				b.fail(err)
			}
			entry.Fact = domain.DigestClosed{Rule: closed.Rule, Count: window.Count}
		}
		ids = append(ids, t.append(entry.Entry, entry.Payload))
	}
	t.rememberErased(withIDs(change.Remember, ids))
	for _, send := range change.Cancel {
		t.cancel(send)
	}
	if change.Health != nil {
		t.saveHealth(withIDs(*change.Health, ids))
	}
	for _, wake := range change.Wakes {
		t.wake(wake)
	}
	for _, shut := range change.Shut {
		b.changes++
		b.touch(t.shopID, scoped(t.shopID, shut.Queue), never).shut(shut.Until, b.writtenAt(change.Now))
	}
	for _, hasten := range change.Hasten {
		t.hasten(hasten)
	}
	for _, task := range change.Tasks {
		task.Command = withIDs(task.Command, ids)
		t.enqueue(task, change.Now)
	}
	if change.DestroyShop {
		t.destroyShop()
	}
	return ids, b.broken
}
