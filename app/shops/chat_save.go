package shops

import (
	"context"
	"slices"

	"notify/app"
	"notify/app/deliver"
	"notify/domain"
)

var errDestinationGone = domain.Fail(domain.Conflict, "connect.destination_gone")

// finish saves a grant's destination in the commit that takes the grant on, and sends it a test message.
func (c ChatConnector) finish(ctx context.Context, held *domain.Credential, place domain.ChatPlace) error {
	by := held.Grant.Actor()
	var saved Configured
	err := c.advance(ctx, held, by, func(view app.View, change *app.Change, chat *domain.ChatGrant) error {
		next, id, err := c.connected(change, *chat, place)
		if err != nil {
			return err
		}
		renewed := renewAlike(change.Shop.Destination(id), &next, place, c.Configurer.Validator.Types().Destinations.Of(chat.Type))
		if saved, err = c.Configurer.save(view, change, next, by); err != nil {
			return err
		}
		// A vendor may hand out the same token again, and then no setting has changed that would end the pause.
		for _, id := range append(renewed, id) {
			deliver.Release(change, id, by)
		}
		chat.Stage, chat.Destination = domain.ChatTesting, id
		return nil
	})
	if err != nil {
		return err
	}
	c.Configurer.Validator.Rules.For(&saved.Shop) // or routing would compile the rules

	// The destination is connected even if no test could be sent, and its page then says so.
	tested, _ := c.Tester.Test(ctx, held.Shop, held.Grant.Chat.Destination, by)
	return c.advance(ctx, held, domain.Actor{}, func(_ app.View, _ *app.Change, chat *domain.ChatGrant) error {
		chat.Stage = domain.ChatDone
		if len(tested) > 0 {
			chat.Test = new(tested.Outcome())
		}
		return nil
	})
}

// connected returns the shop with a destination that posts in the place, and that destination's id.
func (c ChatConnector) connected(change *app.Change, chat domain.ChatGrant, place domain.ChatPlace) (_ domain.Shop, id string, _ error) {
	types, wanted := c.Configurer.Validator.Types(), change.Shop.Clone()
	described := types.Destinations.Of(chat.Type)
	fresh := domain.Destination{Name: place.PartName(), Type: chat.Type}
	fresh.MoveTo(place, described)

	to := wanted.Destination(chat.Destination)
	if chat.Destination != "" && (to == nil || to.Type != chat.Type) {
		return wanted, "", errDestinationGone
	}
	if to == nil {
		// A second destination for the same place would announce each order twice.
		i := slices.IndexFunc(wanted.Destinations, func(stored domain.Destination) bool { return c.standsFor(stored, fresh, described) })
		if i < 0 {
			fresh.ID = wanted.Names().NewID(domain.PartDestination, fresh.Name, chat.Type)
			i, wanted.Destinations = len(wanted.Destinations), append(wanted.Destinations, fresh)
		}
		to = &wanted.Destinations[i]
		to.Disabled = false
	}
	sendTo(&wanted, to.ID, chat.Rules)
	// Reconfiguring keeps a secret that is left out, and no connection, so the place is set after it.
	next := change.Shop.Reconfigured(wanted, types, change.Now)
	next.Destination(to.ID).MoveTo(place, described)
	return next, to.ID, nil
}

// standsFor reports whether a stored destination posts where a fresh one would, or did so until its secret stopped working.
func (c ChatConnector) standsFor(stored, fresh domain.Destination, described domain.Description) bool {
	if channels := c.Configurer.Validator.Channels; channels.Place(stored) == channels.Place(fresh) {
		return true
	}
	if stored.Type != fresh.Type {
		return false
	}
	_, places := splitSecrets(described)
	return fresh.State.Room != "" && stored.State.Room == fresh.State.Room ||
		stored.State.Paused != "" && agree(stored.Settings, fresh.Settings, places)
}

// renewAlike gives the place's secret to every destination that has the dead one of the reconnected, and returns their ids.
// A workspace has one token for all its rooms, and the same room shows that it is the same workspace.
func renewAlike(reconnected *domain.Destination, next *domain.Shop, place domain.ChatPlace, described domain.Description) (ids []string) {
	secrets, places := splitSecrets(described)
	if reconnected == nil || reconnected.State.Paused != domain.FaultAppRemoved || !agree(reconnected.Settings, place.Settings, places) {
		return nil
	}
	for i, other := range next.Destinations {
		if other.ID != reconnected.ID && other.Type == reconnected.Type && agree(other.Settings, reconnected.Settings, secrets) {
			next.Destinations[i].MoveTo(place, secrets)
			ids = append(ids, other.ID)
		}
	}
	return ids
}

// splitSecrets returns a description of the secret settings, and one of the rest.
func splitSecrets(described domain.Description) (secrets, rest domain.Description) {
	for _, setting := range described.Settings {
		if setting.Secret {
			secrets.Settings = append(secrets.Settings, setting)
		} else {
			rest.Settings = append(rest.Settings, setting)
		}
	}
	return secrets, rest
}

// agree reports whether both have an identity by the description, and the same.
func agree(a, b domain.Settings, described domain.Description) bool {
	return described.Identity(a) != "" && described.Identity(a) == described.Identity(b)
}
