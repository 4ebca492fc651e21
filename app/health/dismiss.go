package health

import (
	"context"
	"maps"
	"slices"

	"notify/app"
	"notify/domain"
)

// Dismissal names a concern that needs no more attention.
type Dismissal struct {
	Kind  domain.ConcernKind
	About string
	// Seen, if set, is how far it had come when it was shown. What has happened since is not dismissed unseen.
	Seen domain.Mark
}

// Dismiss hides a concern until something new adds to it, and logs who did.
func (m Monitor) Dismiss(ctx context.Context, shopID string, by domain.Actor, dismissal Dismissal) error {
	return app.Update(ctx, m.Store, shopID, by, func(_ app.View, change *app.Change) error {
		concerns, err := m.Concerns(ctx, change.Shop)
		i := slices.IndexFunc(concerns, func(c domain.Concern) bool { return c.Kind == dismissal.Kind && c.About == dismissal.About })
		switch {
		case err != nil:
			return err
		case i < 0:
			return domain.Fail(domain.NotFound, "concern.not_found")
		case !concerns[i].Dismissible:
			return domain.Fail(domain.Conflict, "concern.must_be_mended")
		case dismissal.Seen != domain.Mark{} && concerns[i].Latest.After(dismissal.Seen):
			return domain.Fail(domain.Conflict, "concern.has_grown")
		}
		state := &change.EditShop().State
		before := state.Dismissed
		state.Dismissed = map[string]domain.Mark{}
		maps.Copy(state.Dismissed, before)
		// A message that was sent again and failed again has an entry from before the last dismissal.
		mark, old := concerns[i].Latest, before[concerns[i].Key()]
		state.Dismissed[concerns[i].Key()] = domain.Mark{Entry: max(mark.Entry, old.Entry), At: domain.Later(mark.At, old.At)}
		change.Append(domain.Entry{By: by, Fact: domain.ConcernDismissed{Concern: concerns[i]}}, nil)
		return nil
	})
}
