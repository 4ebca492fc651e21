package sources

import (
	"maps"
	"slices"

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
	return domain.WithForeignKeys(adapter.Check(source), source.Type, adapter.Settings(), map[string]bool{
		"private_token": source.PrivateToken != "", "secret": source.Secret != "", "domain": source.Domain != "",
		"precision": len(source.Precision) > 0,
	})
}

// Remote returns a source's adapter if it has an API.
func (t Types) Remote(source domain.Source) (RemoteSource, bool) {
	remote, ok := t[source.Type].(RemoteSource)
	return remote, ok
}

// HasAPI reports whether a source can be asked, or only sends webhooks.
func (t Types) HasAPI(source domain.Source) bool {
	_, remote := t.Remote(source)
	return remote
}
