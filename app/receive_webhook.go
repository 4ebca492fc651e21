package app

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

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

// Receive verifies a webhook and returns once it is on disk. It fails with ErrPing for a ping.
func (h *Hub) Receive(ctx context.Context, shopID, sourceID string, request Request) (Receipt, error) {
	receipt, err := h.receive(ctx, shopID, sourceID, request)
	switch {
	case errors.Is(err, errWrongSignature):
		h.refusals.count(shopID, sourceID, domain.FaultWrongSignature, h.now())
	case errors.Is(err, errWrongOrigin):
		h.refusals.count(shopID, sourceID, domain.FaultWrongOrigin, h.now())
	}
	return receipt, err
}

// ReceiveSystem takes a marketplace's webhook about an installation, which names its shop only in the body.
func (h *Hub) ReceiveSystem(ctx context.Context, request Request) (Receipt, error) {
	if h.Marketplace == nil {
		return Receipt{}, errNoAddon
	}
	shopID, sourceID, err := h.Marketplace.Addressee(request.Body)
	if err != nil {
		return Receipt{}, errWrongSignature
	}
	return h.Receive(ctx, shopID, sourceID, request)
}

func (h *Hub) receive(ctx context.Context, shopID, sourceID string, request Request) (Receipt, error) {
	if !domain.ValidID(shopID) {
		return Receipt{}, errNoSuchSource
	}
	// The cached shop spares a query. It is never the last word: a refusal is
	// checked against the stored shop here, and an acceptance in the transaction.
	shop := h.store.CachedShop(shopID)
	webhook, err := h.verify(shop, sourceID, request)
	if err != nil {
		if shop, webhook, err = h.verifyAgain(h.store.View(ctx, shopID), shop, sourceID, request, webhook, err); err != nil {
			return Receipt{}, err
		}
	}
	keys := h.repeatKeys(shopID, sourceID, webhook)

	var receipt Receipt
	err = h.store.Write(ctx, shopID, func(tx Tx) error {
		current, webhook, err := h.verifyAgain(tx, shop, sourceID, request, webhook, nil)
		if err != nil {
			return err
		}
		arrival, err := arrivalOf(tx, sourceID, webhook, keys)
		if err != nil {
			return err
		}
		id := tx.Append(domain.Entry{Trace: arrival.RepeatOf, Fact: domain.WebhookReceived{Arrival: arrival}}, &domain.Payload{Webhook: &webhook})
		receipt = Receipt{ID: cmp.Or(arrival.RepeatOf, id), Duplicate: arrival.RepeatOf != 0}
		return pinOrigin(tx, *current.Source(sourceID), webhook)
	}, keys...)
	if err != nil {
		return Receipt{}, err
	}
	return receipt, nil
}

func (h *Hub) verify(shop *domain.Shop, sourceID string, request Request) (domain.Webhook, error) {
	if shop == nil || shop.Source(sourceID) == nil {
		return domain.Webhook{}, errNoSuchSource
	}
	source := *shop.Source(sourceID)
	adapter, known := h.Sources[source.Type]
	if !known {
		return domain.Webhook{}, errNoSuchSource
	}
	webhook, err := adapter.Verify(source, request, h.now())
	switch pinned := source.PinnedOrigin(); {
	case errors.Is(err, sources.ErrPing):
		return webhook, err
	case err != nil:
		return webhook, errWrongSignature
	case pinned != "" && !strings.EqualFold(pinned, webhook.Origin):
		return webhook, errWrongOrigin
	}
	return webhook, nil
}

// verifyAgain repeats a verification if the shop in view is not the one that it was made with.
func (h *Hub) verifyAgain(view View, seen *domain.Shop, sourceID string, request Request, webhook domain.Webhook, verdict error) (*domain.Shop, domain.Webhook, error) {
	shop, err := view.Shop()
	switch {
	case domain.CodeOf(err) == domain.NotFound:
		return nil, webhook, errNoSuchSource
	case err != nil:
		return nil, webhook, err
	case shop != seen:
		webhook, verdict = h.verify(shop, sourceID, request)
	}
	return shop, webhook, verdict
}

func pinOrigin(tx Tx, source domain.Source, webhook domain.Webhook) error {
	if webhook.Origin == "" || source.PinnedOrigin() != "" {
		return nil
	}
	return updateShop(tx, func(shop *domain.Shop) error {
		shop.Source(source.ID).State.Origin = webhook.Origin
		return nil
	})
}

// repeatKeys hashes the webhook's own keys, followed by its former ones.
func (h *Hub) repeatKeys(shopID, sourceID string, webhook domain.Webhook) []string {
	keys := slices.Concat(webhook.RepeatKeys, webhook.FormerKeys)
	for i, key := range keys {
		keys[i] = h.store.Fingerprint("repeat", shopID, sourceID, key)
	}
	return keys
}

// arrivalOf looks a webhook up in the deduplication.
func arrivalOf(view View, sourceID string, webhook domain.Webhook, keys []string) (domain.Arrival, error) {
	arrival := domain.Arrival{Source: sourceID, Topic: webhook.Topic}
	for _, key := range keys {
		first, err := view.FirstWithKey(key)
		if err != nil {
			return arrival, err
		}
		// A repeat claims no keys: one from an unsigned header could belong to a webhook still to come.
		if first != 0 {
			arrival.RepeatOf = first
			return arrival, nil
		}
	}
	arrival.Keys = slices.Compact(slices.Sorted(slices.Values(keys[:len(webhook.RepeatKeys)])))
	return arrival, nil
}
