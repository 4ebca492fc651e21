package app

import (
	"cmp"
	"context"

	"notify/domain"
)

// adoptInstance notes which installation of the shop system a source stands for. If that is another
// than before, events are followed from when its token was entered: what it had by then is no news.
func (h *Hub) adoptInstance(ctx context.Context, remote RemoteSource, connection Connection) error {
	name, err := remote.Instance(ctx, connection)
	seen := connection.Source()
	if err != nil || name == "" || name == seen.State.Instance {
		return err
	}
	return h.store.Write(ctx, connection.ShopID(), func(tx Tx) error {
		return updateShop(tx, func(shop *domain.Shop) error {
			source := shop.Source(seen.ID)
			if source == nil || !source.SameAccount(seen) {
				return errSourceChanged
			}
			state := &source.State
			if before := cmp.Or(state.Instance, shop.State.FirstInstances[source.ID].Name); before != "" && before != name {
				state.Since = state.Since.NotBefore(state.TokenSince)
			}
			state.Instance = name
			shop.State.NoteInstance(source.ID, domain.Instance{Type: source.Type, Name: name})
			return nil
		})
	})
}

// withLeftOut keeps the language and zone that a file leaves to the shop system, and returns which those are.
func (h *Hub) withLeftOut(current, wanted domain.Shop) (domain.Shop, domain.LeftOut) {
	left := current.State.LeftOut
	for _, source := range wanted.Sources {
		if _, remote := h.remote(source); remote && current.ID == "" {
			left = domain.LeftOut{Language: true, Timezone: true}
		}
	}
	if left.Language = left.Language && wanted.Language == ""; left.Language {
		wanted.Language = current.Language
	}
	if left.Timezone = left.Timezone && wanted.Timezone == ""; left.Timezone {
		wanted.Timezone = current.Timezone
	}
	return wanted, left
}

// adoptProfile gives a newly installed shop its own name, language and time zone, and a shop from a file those that it left out.
func (h *Hub) adoptProfile(ctx context.Context, shop *domain.Shop, remote RemoteSource, connection Connection) error {
	if !shop.State.AwaitsProfile {
		return nil
	}
	profile, err := remote.Profile(ctx, connection)
	if problem, _ := problemIn(err); faultOf(problem) == domain.FaultMissingRight || faultOf(problem) == domain.FaultSourceRefused {
		return nil // orders matter more than the name
	}
	if err != nil {
		return err
	}
	by := addon
	if shop.State.LeftOut != (domain.LeftOut{}) {
		by = domain.Actor{}
	}
	_, err = h.configure(ctx, shop.ID, by, func(current domain.Shop) (domain.Shop, error) {
		if described := describedBy(profile, current); current.State.AwaitsProfile && len(described.Check()) == 0 {
			return described, nil
		}
		return current, nil
	}, func(shop *domain.Shop) error {
		shop.State.AwaitsProfile = false
		return nil
	})
	return err
}

func describedBy(profile Profile, shop domain.Shop) domain.Shop {
	left, defaults := shop.State.LeftOut, domain.Shop{}.WithDefaults()
	installed := left == domain.LeftOut{}
	if installed {
		shop.Name = cmp.Or(profile.Name, shop.Name)
	}
	// What an owner has set in the meantime stays.
	if installed || left.Language && shop.Language == defaults.Language {
		shop.Language = cmp.Or(profile.Language, shop.Language)
	}
	if installed || left.Timezone && shop.Timezone == defaults.Timezone {
		shop.Timezone = cmp.Or(profile.Timezone, shop.Timezone)
	}
	return shop
}
