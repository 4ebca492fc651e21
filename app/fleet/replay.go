package fleet

import (
	"context"
	"iter"

	"notify/app"
	"notify/app/deliver"
)

// Replayer sends deliveries again in every shop, as after an outage of the operator's own.
type Replayer struct {
	Store    app.Store
	Replayer deliver.Replayer
}

// ShopReplay is what a replay did in one shop. Beside Err it counts what was done before the failure.
type ShopReplay struct {
	deliver.Replayed
	Shop string
	Err  error
}

// ReplayAll makes the request of each shop in turn, and goes on after one that fails. If the request
// names a destination, the shops without it are passed over.
func (r Replayer) ReplayAll(ctx context.Context, request deliver.Replay) (iter.Seq[ShopReplay], error) {
	ids, err := r.Store.ShopIDs(ctx, false)
	return func(yield func(ShopReplay) bool) {
		for _, id := range ids {
			result := ShopReplay{Shop: id}
			var wanted bool
			if wanted, result.Err = r.hasAny(ctx, id, request); wanted {
				request.Shop = id
				result.Replayed, result.Err = r.Replayer.Replay(ctx, request)
			}
			if ctx.Err() != nil || (wanted || result.Err != nil) && !yield(result) {
				return
			}
		}
	}, err
}

// hasAny spares the many shops with nothing to send again a commit each.
func (r Replayer) hasAny(ctx context.Context, shopID string, request deliver.Replay) (bool, error) {
	view := r.Store.View(ctx, shopID)
	shop, err := app.ShopOrNone(view)
	if err != nil || shop.ID == "" || request.Destination != "" && shop.Destination(request.Destination) == nil {
		return false, err
	}
	found, err := view.Deliveries(request.Filter(1))
	return len(found) > 0, err
}
