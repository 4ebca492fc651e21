package sources

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"notify/domain"
)

// Types are the shop systems that this build knows, by the name that a source gives as its type.
type Types map[string]Source

// Check finds the mistakes in a source. Paths are relative to it.
func (t Types) Check(source domain.Source) domain.Problems {
	adapter, known := t[source.Type]
	if !known {
		return domain.UnknownType(source.Type, slices.Sorted(maps.Keys(t)))
	}
	return adapter.Describe().Check(source.Settings, adapter.Check(source))
}

// SameAccount reports whether both sources use the same shop system's API with the same credentials.
func (t Types) SameAccount(a, b domain.Source) bool {
	adapter, known := t[a.Type]
	return a.Type == b.Type && (!known || adapter.Describe().Identity(a.Settings) == adapter.Describe().Identity(b.Settings))
}

// PinnedOrigin is the only domain that a source's webhooks may name. It is empty until one is set or seen.
func (t Types) PinnedOrigin(source domain.Source) string {
	if adapter, known := t[source.Type]; known {
		return cmp.Or(adapter.Describe().Origin(source.Settings), source.State.Origin)
	}
	return source.State.Origin
}

// Remote returns a source's adapter if it has an API, and the credentials for one that is optional.
func (t Types) Remote(source domain.Source) (RemoteSource, bool) {
	remote, ok := t[source.Type].(RemoteSource)
	if !ok {
		return nil, false
	}
	described := remote.Describe()
	return remote, described.HasCredentials(source.Settings) || !described.APIIsOptional()
}

// Yields lists the catalogue events that a source can raise as it is set up.
func (t Types) Yields(source domain.Source) []domain.EventName {
	adapter, known := t[source.Type]
	if !known {
		return nil
	}
	return slices.DeleteFunc(adapter.Yields(), func(event domain.EventName) bool { return t.lacksAPIFor(source, string(event)) })
}

// Supplies reports whether a source, as it is set up, can give a variable a value.
func (t Types) Supplies(source domain.Source, variable string) bool {
	adapter, known := t[source.Type]
	return known && adapter.Describe().Supplies(variable) && !t.lacksAPIFor(source, variable)
}

func (t Types) lacksAPIFor(source domain.Source, name string) bool {
	return slices.Contains(t[source.Type].Describe().NeedsAPI, name) && !t.HasAPI(source)
}

// Restores reports whether catching up brings what a webhook that was unreadable at a time should have held.
func (t Types) Restores(source domain.Source, why domain.Reason, at time.Time) bool {
	restorer, restores := t[source.Type].(Restorer)
	return restores && t.HasAPI(source) && restorer.Restores(why) && !at.Before(source.State.ListsFrom)
}

// Predates reports whether what a source dates at a time happened before a moment of Notify's own clock.
func (t Types) Predates(source domain.Source, dated, moment time.Time) bool {
	if lagger, lags := t[source.Type].(Lagger); lags && dated.Before(moment) {
		dated = dated.Add(lagger.ClockLag(source))
	}
	return dated.Before(moment)
}

// MakesOwnSecret reports whether all that signs a source's webhooks was made through its API, so that its owner has none to correct.
func (t Types) MakesOwnSecret(source domain.Source) bool {
	remote, ok := t.Remote(source)
	return ok && !slices.ContainsFunc(remote.Describe().Settings, func(setting domain.Setting) bool {
		return setting.Signs && source.Settings.Secret(setting.Key) != ""
	})
}

// HasAPI reports whether a source can be asked, or only sends webhooks.
func (t Types) HasAPI(source domain.Source) bool {
	_, remote := t.Remote(source)
	return remote
}

// InstallsAs reports whether a marketplace would give that id to one of its shops.
func (t Types) InstallsAs(shopID string) bool {
	for name, adapter := range t {
		if marketplace, ok := adapter.(Marketplace); ok {
			if id, _, err := marketplace.ShopID(strings.TrimPrefix(shopID, name+"-")); err == nil && id == shopID {
				return true
			}
		}
	}
	return false
}
