package shoptet

import (
	"context"
	"slices"
	"strconv"

	"notify/adapters/source/remote"
	"notify/app/sources"
)

// Disconnect removes the registrations that lead to the source: at its URL, or made by Notify under an earlier public URL.
func (a *Adapter) Disconnect(ctx context.Context, connection sources.Connection, url string) error {
	s, err := a.open(connection)
	if err != nil {
		return err
	}
	all, err := s.listWebhooks(ctx)
	if err != nil {
		return err
	}
	for _, r := range all {
		// A remembered id is not enough, since someone may have pointed that registration elsewhere.
		if r.URL == url || slices.Contains(s.memory.Webhooks, r.ID) && remote.SameRoute(r.URL, url) {
			if err := s.changeWebhook(ctx, deleteWebhook, strconv.FormatInt(r.ID, 10), nil); err != nil {
				return err
			}
		}
	}
	return nil
}
