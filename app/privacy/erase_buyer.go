package privacy

import (
	"cmp"
	"context"
	"math"
	"slices"

	"notify/app"
	"notify/domain"
)

// EraseCustomer erases one buyer's data from bodies, details and messages, and returns how many payloads
// that was. If it is interrupted, running it again finishes it.
func (e Eraser) EraseCustomer(ctx context.Context, shopID, email string, by domain.Actor) (int, error) {
	email = domain.NormalEmail(email)
	if !domain.ValidEmail(email) {
		return 0, domain.Errorf(domain.Invalid, "that is not an email address; write it like name@example.com")
	}
	shop, err := e.Store.View(ctx, shopID).Shop()
	if err != nil {
		return 0, err
	}
	search := e.searchBuyer(e.Store.View(ctx, shopID), shop, app.BuyerTags(e.Store, shopID, "", domain.Buyer{Email: email}), math.MaxInt64)
	if err := search.followTags(ctx); err != nil {
		return 0, err
	}
	if err := search.scanFor(email); err != nil {
		return 0, err
	}
	erased, err := e.eraseFound(ctx, search, domain.Entry{By: by})
	if err != nil {
		return erased, err
	}
	return erased, e.finish(ctx)
}

// eraseRequestedBuyer obeys a shop system's webhook, or is the repeat that follows any erasure of a buyer.
func (e Eraser) eraseRequestedBuyer(ctx context.Context, task app.Task, cmd domain.Erase) (*app.Change, error) {
	search := e.searchBuyer(task.View, task.Shop, cmd.Buyers, cmd.Trace)
	err := search.followTags(ctx)
	if err == nil {
		err = search.scanUnreadable()
	}
	if err == nil && (cmd.After == 0 || len(search.found) > 0) {
		_, err = e.eraseFound(ctx, search, domain.Entry{Trace: cmd.Trace})
	}
	return &app.Change{ShopID: task.ShopID}, err
}

// eraseFound logs each chunk in the change that erases it, and an erasure that found nothing too.
// What led the search to the rest goes last, so that the search can be repeated after an interruption.
func (e Eraser) eraseFound(ctx context.Context, search *buyerSearch, record domain.Entry) (total int, err error) {
	rest := slices.Clone(search.found)
	slices.Reverse(rest)
	for more := true; more; more = len(rest) > 0 {
		chunk := rest[:min(len(rest), eraseChunk)]
		rest = rest[len(chunk):]
		change := &app.Change{ShopID: search.shop.ID}
		if change.Erase, err = e.Store.Unerased(ctx, chunk); err != nil {
			return total, err
		}
		record.Fact = domain.DataErased{Scope: domain.EraseBuyer, Payloads: len(change.Erase)}
		logged := change.Append(record, nil)
		if len(rest) == 0 {
			change.Enqueue(repeatTask(domain.Erase{Scope: domain.EraseBuyer, Buyers: search.tags, Trace: cmp.Or(record.Trace, logged)}, e.Store.Now()))
		}
		if _, err := e.Store.Commit(ctx, change); err != nil {
			return total, err
		}
		total += len(change.Erase)
	}
	return total, nil
}
