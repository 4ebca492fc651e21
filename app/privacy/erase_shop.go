package privacy

import (
	"cmp"
	"context"
	"slices"

	"notify/app"
	"notify/domain"
)

// EraseShop destroys a shop's payloads, and then its key and configuration. Its entries stay, and
// still verify. If it is interrupted, running it again finishes it.
func (e Eraser) EraseShop(ctx context.Context, shopID string, by domain.Actor) (total int, err error) {
	if _, err := e.Store.View(ctx, shopID).Shop(); err != nil {
		return 0, e.finishErased(ctx, shopID, err)
	}
	defer e.Rules.Forget(shopID)
	for cmd, more := (domain.Erase{Scope: domain.EraseShop}), true; more; {
		var rest domain.Erase
		var erased int
		err := app.Update(ctx, e.Store, shopID, by, func(view app.View, change *app.Change) (err error) {
			if rest, more, err = e.sweep(ctx, view, change, cmd); err == nil && !more {
				more, err = abandonDeliveries(view, change)
			}
			erased = len(change.Erase)
			// Each step is logged with what it erases, since it may be the last before an interruption.
			if !more || erased > 0 {
				change.Append(domain.Entry{By: by, Fact: domain.DataErased{Scope: cmd.Scope, Payloads: erased}}, nil)
			}
			if !more {
				change.DestroyShop, change.Expect.LastEntry = true, rest.After
			}
			return err
		})
		if err != nil {
			return total, err
		}
		cmd, total = rest, total+erased
	}
	return total, e.finish(ctx)
}

// finishErased is for a shop that could not be read. One that only the log knows is erased already, but perhaps not finished.
func (e Eraser) finishErased(ctx context.Context, shopID string, unread error) error {
	if domain.CodeOf(unread) != domain.NotFound {
		return unread
	}
	known, err := e.Store.ShopIDs(ctx, true)
	if err != nil || !slices.Contains(known, shopID) {
		return cmp.Or(err, app.NoSuchShop(shopID, known))
	}
	return e.finish(ctx)
}

// abandonDeliveries ends some of the deliveries and digests whose tasks go with their shop.
// A digest left open would swallow the events of a later shop with the same id.
func abandonDeliveries(view app.View, change *app.Change) (more bool, err error) {
	unfinished, err := view.Deliveries(app.DeliveryFilter{
		Page: app.Page{Limit: eraseChunk}, Statuses: []domain.DeliveryStatus{domain.Queued, domain.InProgress, domain.Retrying, domain.Held},
	})
	if err != nil {
		return false, err
	}
	closed := map[string]bool{}
	for _, delivery := range unfinished {
		change.Log(delivery.Trace, domain.DeliverySkipped{DeliveryStep: delivery.Step(domain.Progress{Status: domain.Skipped, Fault: domain.FaultErased})})
		rule := delivery.Rule().Rule
		if delivery.Hold != domain.HoldDigest || closed[rule] {
			continue
		}
		window, err := view.Digest(rule)
		if err != nil {
			return false, err
		}
		closed[rule] = true
		if window.Count > 0 {
			change.Log(window.Trace, domain.DigestClosed{Rule: rule, Count: window.Count})
		}
	}
	return len(unfinished) == eraseChunk, nil
}
