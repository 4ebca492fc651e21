package app

import (
	"context"
	"math"
	"slices"

	"notify/domain"
)

// EraseCustomer erases one buyer's data from bodies, details and messages, and returns how many payloads
// that was. If it is interrupted, running it again finishes it.
func (h *Hub) EraseCustomer(ctx context.Context, shopID, email string, by domain.Actor) (int, error) {
	email = domain.NormalEmail(email)
	if !domain.ValidEmail(email) {
		return 0, domain.Errorf(domain.Invalid, "that is not an email address; write it like name@example.com")
	}
	shop, err := h.Shop(ctx, shopID)
	if err != nil {
		return 0, err
	}
	search := h.searchBuyer(ctx, shop, h.buyerTags(shopID, "", domain.Buyer{Email: email}), math.MaxInt64)
	if err := search.followTags(); err != nil {
		return 0, err
	}
	if err := search.scanFor(email); err != nil {
		return 0, err
	}
	return h.eraseFound(ctx, search, domain.Entry{By: by})
}

// eraseRequestedBuyer obeys a shop system's webhook, or takes the second look that follows any erasure of a buyer.
func (h *Hub) eraseRequestedBuyer(ctx context.Context, t task, job domain.EraseJob) error {
	search := h.searchBuyer(ctx, t.shop, job.Buyers, job.Trace)
	if err := search.followTags(); err != nil {
		return err
	}
	if err := search.scanUnreadable(); err != nil {
		return err
	}
	if job.After == 0 || len(search.found) > 0 {
		if _, err := h.eraseFound(ctx, search, domain.Entry{Trace: job.Trace}); err != nil {
			return err
		}
	}
	return h.finish(ctx, t)
}

// eraseFound logs each chunk in the transaction that erases it, and an erasure that found nothing too.
// What led the search to the rest goes last, so that the search can be repeated after an interruption.
func (h *Hub) eraseFound(ctx context.Context, search *buyerSearch, record domain.Entry) (total int, err error) {
	rest := slices.Clone(search.found)
	slices.Reverse(rest)
	for more := true; more; more = len(rest) > 0 {
		chunk := rest[:min(len(rest), eraseChunk)]
		rest = rest[len(chunk):]
		var erased int
		err := h.store.Write(ctx, search.shop.ID, func(tx Tx) (err error) {
			if erased, err = tx.ErasePayloads(chunk); err != nil {
				return err
			}
			entry := record
			entry.Fact = domain.DataErased{Scope: domain.EraseBuyer, Payloads: erased}
			if entry.ID = tx.Append(entry, nil); len(rest) == 0 {
				lookAgain(tx, domain.EraseJob{Scope: domain.EraseBuyer, Buyers: search.tags, Trace: entry.TraceID()})
			}
			return nil
		})
		if err != nil {
			return total, err
		}
		total += erased
	}
	return total, nil
}
