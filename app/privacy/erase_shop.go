package privacy

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"notify/app"
	"notify/domain"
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
		if cmd, more, err = e.sweep(ctx, view, change, cmd); err == nil && !more {
			more, err = abandonDeliveries(view, change)
		}
		if err != nil {
			return total, err
		}
		if destroyed {
			change.Expect.Shop = app.NoShop // a new shop under the same id is left alone
		}
		change.DestroyShop = !more && !destroyed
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

// abandonDeliveries ends some of the deliveries whose tasks go with their shop and, after the last, its digests.
func abandonDeliveries(view app.View, change *app.Change) (more bool, err error) {
	unfinished, err := view.Deliveries(app.DeliveryFilter{
		Page: app.Page{Limit: eraseChunk}, Statuses: []domain.DeliveryStatus{domain.Queued, domain.InProgress, domain.Retrying, domain.Held},
	})
	for _, delivery := range unfinished {
		change.Log(delivery.Trace, domain.DeliverySkipped{DeliveryStep: delivery.Step(domain.Progress{Status: domain.Skipped, Fault: domain.FaultErased})})
	}
	if err != nil || len(unfinished) == eraseChunk {
		return true, err
	}
	return false, closeDigests(view, change)
}

// closeDigests goes by the log, since a rule may be gone. A window left open would swallow the events of a later shop with the same id.
func closeDigests(view app.View, change *app.Change) error {
	seen := map[string]bool{}
	for entry, err := range app.Entries(view, app.EntryFilter{Types: domain.TypesOf(domain.DigestGathered{})}) {
		if err != nil {
			return err
		}
		member, _ := entry.Fact.(domain.DigestGathered)
		if seen[member.Rule] {
			continue
		}
		seen[member.Rule] = true
		window, err := view.Digest(member.Rule)
		if err != nil {
			return err
		}
		if window.Count > 0 {
			change.Log(window.Trace, domain.DigestClosed{Rule: member.Rule})
		}
	}
	return nil
}
