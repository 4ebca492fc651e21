package sources

import (
	"cmp"
	"context"

	"notify/app"
	"notify/domain"
)

// Action is something that only the operator may ask of a source. The log says it in these words.
type Action string

// The actions.
const (
	MoveWebhooks      Action = "webhooks to be moved to the public URL"
	RenewSignatureKey Action = "signature key to be renewed"
)

// Request has a running server, or the next to start, act on a source that has an API.
// An empty source id means all such sources. It returns those that it concerns.
func (c Checker) Request(ctx context.Context, shopID, sourceID string, action Action, by domain.Actor) (asked []string, err error) {
	err = app.Update(ctx, c.Store, shopID, by, func(_ app.View, change *app.Change) error {
		asked = nil
		shop := change.EditShop()
		for i := range shop.Sources {
			source := &shop.Sources[i]
			if !c.Types.HasAPI(*source) || sourceID != "" && sourceID != source.ID {
				continue
			}
			source.State.Move = source.State.Move || action == MoveWebhooks
			source.State.RenewKey = source.State.RenewKey || action == RenewSignatureKey
			change.Append(domain.Entry{By: by, Fact: domain.AccessChanged{Act: string(action), About: source.ID}}, nil)
			change.Enqueue(c.Types.CheckTask(*source, change.Now))
			asked = append(asked, source.ID)
		}
		switch {
		case len(asked) > 0:
			return nil
		case sourceID != "" && shop.Source(sourceID) == nil:
			return domain.Fail(domain.NotFound, "source.not_found", shopID, sourceID)
		}
		return domain.Fail(domain.NotFound, "source.not_registering", cmp.Or(sourceID, "this shop's sources"))
	})
	if err != nil {
		return nil, err
	}
	return asked, nil
}
