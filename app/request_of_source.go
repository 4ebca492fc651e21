package app

import (
	"cmp"
	"context"

	"notify/domain"
)

// SourceRequest is something that only the operator may set in motion.
type SourceRequest string

// The requests.
const (
	MoveWebhooks      SourceRequest = "webhooks to be moved to the public URL"
	RenewSignatureKey SourceRequest = "signature key to be renewed"
)

// RequestOfSource has a running server, or the next to start, act on a source that has an API.
// An empty source id means all such sources. It returns those that it concerns.
func (h *Hub) RequestOfSource(ctx context.Context, shopID, sourceID string, request SourceRequest, by domain.Actor) ([]string, error) {
	var asked []string
	err := h.store.Write(ctx, shopID, func(tx Tx) error {
		asked = nil
		return updateShop(tx, func(shop *domain.Shop) error {
			for i := range shop.Sources {
				source := &shop.Sources[i]
				if _, remote := h.remote(*source); !remote || sourceID != "" && sourceID != source.ID {
					continue
				}
				source.State.Move = source.State.Move || request == MoveWebhooks
				source.State.RenewKey = source.State.RenewKey || request == RenewSignatureKey
				tx.Append(domain.Entry{By: by, Fact: domain.AccessChanged{Act: string(request), About: source.ID}}, nil)
				tx.Enqueue(h.connectTask(*source, domain.SourceJob{Source: source.ID}, tx.Now()))
				asked = append(asked, source.ID)
			}
			switch {
			case len(asked) > 0:
				return nil
			case sourceID != "" && shop.Source(sourceID) == nil:
				return domain.Errorf(domain.NotFound, "shop %s has no source %.64q", shopID, sourceID)
			}
			return domain.Errorf(domain.NotFound, "Notify does not register the webhooks of %s; change them at the vendor", cmp.Or(sourceID, "this shop's sources"))
		})
	})
	if err != nil {
		return nil, err
	}
	return asked, nil
}
