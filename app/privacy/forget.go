package privacy

import (
	"context"
	"sync/atomic"

	"notify/domain"
)

// Forgetter finishes the erasures that a server makes, which leave the hashes of their buyers behind.
// With those, a holder of the key could still test whether an address had placed an order.
type Forgetter struct {
	// done is false while there may be some, as there may at the start.
	done atomic.Bool
}

// Committed is to be told of every commit.
func (f *Forgetter) Committed(entries []domain.Entry) {
	for i := range entries {
		if _, erased := entries[i].Fact.(domain.DataErased); erased {
			f.done.Store(false)
		}
	}
}

// Forget deletes the hashes that have expired and, if anything was erased since it last ran, those of erased payloads.
func (f *Forgetter) Forget(ctx context.Context, store Store) error {
	if err := store.ForgetExpiredTags(ctx); err != nil || f.done.Swap(true) {
		return err
	}
	err := store.ForgetErasedBuyers(ctx)
	if err != nil {
		f.done.Store(false)
	}
	return err
}
