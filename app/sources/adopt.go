package sources

import (
	"cmp"
	"context"

	"notify/app"
	"notify/domain"
)

// adoptInstance notes which installation of the shop system a source stands for. If that is another
// than before, events are followed from when its token was entered: what it had by then is no news.
func (c Checker) adoptInstance(ctx context.Context, run check) error {
	name, err := run.remote.Instance(ctx, run.session)
	seen := run.session.Source()
	if err != nil || name == "" || name == seen.State.Instance {
		return err
	}
	return app.Update(ctx, c.Store, run.ShopID, domain.Actor{}, func(_ app.View, change *app.Change) error {
		shop := change.EditShop()
		source := shop.Source(seen.ID)
		if source == nil || !c.Types.SameAccount(*source, seen) {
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
}

// adoptProfile gives a newly installed shop its own name, language and time zone, and a shop from a file those that it left out.
func (c Checker) adoptProfile(ctx context.Context, run check) error {
	shop := run.Shop
	if !shop.State.AwaitsProfile {
		return nil
	}
	profile, err := run.remote.Profile(ctx, run.session)
	if problem, _ := ProblemIn(err); FaultOf(problem) == domain.FaultMissingRight || FaultOf(problem) == domain.FaultSourceRefused {
		return nil // orders matter more than the name
	}
	if err != nil {
		return err
	}
	by := addon
	if shop.State.LeftOut != (domain.LeftOut{}) {
		by = domain.Actor{}
	}
	return c.Shops.Configure(ctx, shop.ID, by, func(current domain.Shop) (domain.Shop, error) {
		if described := describedBy(profile, current); current.State.AwaitsProfile && len(described.Check()) == 0 {
			return described, nil
		}
		return current, nil
	}, func(shop *domain.Shop) error {
		shop.State.AwaitsProfile = false
		return nil
	})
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
