package privacy

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"notify/app"
	"notify/domain"
)

// A shop's sends get sendsPatience to end before it is destroyed, and are looked at every sendsPoll.
const (
	sendsPatience = 30 * time.Second
	sendsPoll     = 10 * time.Millisecond
)

// EraseShop destroys a shop's payloads, and then its key and configuration. Its entries stay, and
// still verify. If it is interrupted, running it again finishes it.
func (e Eraser) EraseShop(ctx context.Context, shopID string, by domain.Actor) (total int, err error) {
	known, err := e.Store.ShopIDs(ctx, true)
	if err != nil || !slices.Contains(known, shopID) {
		return 0, cmp.Or(err, app.NoSuchShop(shopID, known))
	}
	view := e.Store.View(ctx, shopID)
	shop, err := app.ShopOrNone(view)
	if err != nil {
		return 0, err
	}
	defer e.Rules.Forget(shopID)
	// A busy shop appends until the moment it is destroyed, so the sweep goes on after that.
	for cmd, destroyed, done := (domain.Erase{Scope: domain.EraseShop}), shop.ID == "", false; !done; {
		change, more := &app.Change{ShopID: shopID}, false
		cmd, more, err = e.sweep(ctx, view, change, cmd, everything)
		switch {
		case more || err != nil:
		case destroyed:
			// Only now can no send end between reading a delivery and giving it up.
			more, err = abandonDeliveries(view, change)
		default:
			change.DestroyShop, err = true, e.stopSending(ctx, shop)
		}
		if err != nil {
			return total, err
		}
		if destroyed {
			change.Expect.Shop = app.NoShop // a new shop under the same id is left alone
		}
		// Each step is logged with what it erases, since it may be the last before an interruption.
		if change.DestroyShop || len(change.Erase) > 0 {
			change.Append(domain.Entry{By: by, Fact: domain.DataErased{Scope: cmd.Scope, Payloads: len(change.Erase)}}, nil)
		}
		if _, err := e.Store.Commit(ctx, change); errors.Is(err, app.ErrConflict) {
			break
		} else if err != nil {
			return total, err
		}
		total, done, destroyed = total+len(change.Erase), destroyed && !more, destroyed || !more
	}
	return total, e.finish(ctx)
}

// stopSending lets the messages that are on their way be logged, which they cannot be once their tasks are gone.
func (e Eraser) stopSending(ctx context.Context, shop domain.Shop) error {
	change := &app.Change{ShopID: shop.ID}
	for _, destination := range shop.Destinations {
		change.Shut = append(change.Shut, app.Shut{Queue: app.DestinationQueue(destination.ID), Until: e.Store.Now().Add(2 * sendsPatience)})
	}
	if _, err := e.Store.Commit(ctx, change); err != nil {
		return err
	}
	inProgress := app.DeliveryFilter{Page: app.Page{Limit: 1}, Statuses: []domain.DeliveryStatus{domain.InProgress}}
	for range sendsPatience / sendsPoll {
		if sending, err := e.Store.View(ctx, shop.ID).Deliveries(inProgress); len(sending) == 0 || err != nil {
			return err
		}
		time.Sleep(sendsPoll)
	}
	return nil
}

// abandonDeliveries ends some of the deliveries whose tasks went with their shop.
func abandonDeliveries(view app.View, change *app.Change) (more bool, err error) {
	unfinished, err := view.Deliveries(app.DeliveryFilter{
		Page: app.Page{Limit: eraseChunk}, Statuses: []domain.DeliveryStatus{domain.Queued, domain.Retrying, domain.Held},
	})
	for _, delivery := range unfinished {
		change.Log(delivery.Trace, domain.DeliverySkipped{DeliveryStep: delivery.Step(domain.Progress{Status: domain.Skipped, Fault: domain.FaultErased})})
	}
	return len(unfinished) == eraseChunk, err
}
