package ingest

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"notify/app"
	"notify/app/sources"
	"notify/domain"
)

// Receipt is the answer to a stored webhook.
type Receipt struct {
	// ID is the entry of the first copy.
	ID        domain.EntryID
	Duplicate bool
}

var (
	errNoSuchSource   = domain.Errorf(domain.NotFound, "there is no such shop or source")
	errWrongSignature = domain.Errorf(domain.Forbidden, "the signature is missing, wrong or stale")
	errWrongOrigin    = domain.Errorf(domain.Forbidden, "the request names another shop's domain")
)

// Store is the log, with the shops that this process has read lately.
type Store interface {
	app.Store
	// CachedShop returns the shop as last read, or nil.
	CachedShop(id string) *domain.Shop
	// Refusing reports whether this process's writes fail.
	Refusing() bool
}

// Receiver takes webhooks in.
type Receiver struct {
	Store   Store
	Sources sources.Types
	// Marketplace is nil unless the operator has turned the add-on on.
	Marketplace sources.Marketplace
	Refusals    *Refusals
	Strays      *Strays
}

// Receive verifies a webhook and returns once it is on disk. It fails with sources.ErrPing for a ping.
func (r Receiver) Receive(ctx context.Context, shopID, sourceID string, request sources.Request) (receipt Receipt, err error) {
	if !domain.ValidID(shopID) {
		return Receipt{}, errNoSuchSource
	}
	// The first try reads nothing: it goes by the cached shop and takes the webhook to be new, and the commit checks both.
	checked := r.verify(r.Store.CachedShop(shopID), sourceID, request)
	if checked.err == nil {
		if receipt, err := r.store(ctx, nil, sourceID, checked); !errors.Is(err, app.ErrConflict) {
			r.countRefusal(sourceID, checked, err)
			return receipt, err
		}
	}
	err = app.RetryOnConflict(func() error {
		view := r.Store.View(ctx, shopID)
		shop, err := view.Shop()
		if domain.CodeOf(err) == domain.Internal {
			return err
		}
		if shop != checked.shop {
			checked = r.verify(shop, sourceID, request)
		}
		receipt, err = r.store(ctx, view, sourceID, checked)
		return err
	})
	if errors.Is(err, errNoSuchSource) {
		r.Strays.count(shopID, sourceID, request)
	}
	r.countRefusal(sourceID, checked, err)
	return receipt, err
}

func (r Receiver) countRefusal(sourceID string, request verified, err error) {
	switch {
	case errors.Is(err, errWrongSignature):
		r.Refusals.count(request.shop, sourceID, domain.FaultWrongSignature, "", "")
	case errors.Is(err, errWrongOrigin):
		r.Refusals.count(request.shop, sourceID, domain.FaultWrongOrigin, request.webhook.Origin, "")
	case err != nil && request.err == nil:
		arrival, _ := sources.Arrival(r.Store, request.shop.ID, sourceID, request.webhook)
		r.Refusals.count(request.shop, sourceID, domain.FaultNotStored, "", cmp.Or(arrival.Keys...))
	}
}

// RefuseTooLarge counts a request whose body was not read, if it was for a source that exists.
func (r Receiver) RefuseTooLarge(ctx context.Context, shopID, sourceID string) {
	if !domain.ValidID(shopID) {
		return
	}
	if shop, err := r.Store.View(ctx, shopID).Shop(); err == nil && shop.Source(sourceID) != nil {
		r.Refusals.count(shop, sourceID, domain.FaultTooLarge, "", "")
	}
}

// ReceiveSystem takes a marketplace's webhook about an installation, which names its shop only in the body.
func (r Receiver) ReceiveSystem(ctx context.Context, request sources.Request) (Receipt, error) {
	if r.Marketplace == nil {
		return Receipt{}, sources.ErrNoAddon
	}
	shopID, sourceID, err := r.Marketplace.Addressee(request.Body)
	if err != nil {
		return Receipt{}, errWrongSignature
	}
	if shopID, err = (sources.Homes{Store: r.Store}).Find(ctx, shopID); err != nil {
		return Receipt{}, err
	}
	return r.Receive(ctx, shopID, sourceID, request)
}

// Prove answers the doctor's challenge.
func (r Receiver) Prove(challenge string) domain.Proof {
	return domain.Proof{Proof: app.Prove(r.Store, challenge), Refusing: r.Store.Refusing()}
}

// verified is the result of verifying a request with one revision of its shop.
type verified struct {
	shop      *domain.Shop
	webhook   domain.Webhook
	oldSecret bool
	err       error
}

func (r Receiver) verify(shop *domain.Shop, sourceID string, request sources.Request) verified {
	if shop == nil || shop.Source(sourceID) == nil || r.Sources[shop.Source(sourceID).Type] == nil {
		return verified{shop: shop, err: errNoSuchSource}
	}
	source := *shop.Source(sourceID)
	adapter, now, current := r.Sources[source.Type], r.Store.Now(), source
	current.State.Retired = domain.RetiredSecret{}
	webhook, err := adapter.Verify(current, request, now)
	oldSecret := err != nil && now.Before(source.State.Retired.Until)
	if oldSecret {
		webhook, err = adapter.Verify(source, request, now)
	}
	switch pinned := r.Sources.PinnedOrigin(source); {
	case errors.Is(err, sources.ErrPing):
	case err != nil:
		err = errWrongSignature
	case pinned != "" && !strings.EqualFold(pinned, webhook.Origin):
		err = errWrongOrigin
	}
	return verified{shop: shop, webhook: webhook, oldSecret: oldSecret, err: err}
}

// store appends a webhook. Without a view to look its repeat keys up in, it is taken to be new.
func (r Receiver) store(ctx context.Context, view app.View, sourceID string, request verified) (Receipt, error) {
	if request.err != nil {
		return Receipt{}, request.err
	}
	change := app.NewChange(request.shop, r.Store.Now())
	arrival, keys := sources.Arrival(r.Store, change.ShopID, sourceID, request.webhook)
	arrival.OldSecret = request.oldSecret
	if view != nil {
		var err error
		if arrival.RepeatOf, err = sources.FirstCopy(view, keys); err != nil {
			return Receipt{}, err
		}
	}
	if arrival.RepeatOf == 0 {
		change.Expect.RepeatKeys = keys
	} else {
		arrival.Keys = nil // a repeat claims no keys, or a forged header could block a later webhook
	}
	change.Append(domain.Entry{Trace: arrival.RepeatOf, Fact: domain.WebhookReceived{Arrival: arrival}}, &domain.Payload{Webhook: &request.webhook})
	if origin := request.webhook.Origin; origin != "" && r.Sources.PinnedOrigin(*change.Shop.Source(sourceID)) == "" {
		change.EditShop().Source(sourceID).State.Origin = origin
	}
	committed, err := r.Store.Commit(ctx, change)
	if err != nil {
		return Receipt{}, err
	}
	return Receipt{ID: cmp.Or(arrival.RepeatOf, committed.Entries[0]), Duplicate: arrival.RepeatOf != 0}, nil
}
