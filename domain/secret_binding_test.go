package domain

import (
	"maps"
	"slices"
	"testing"
	"time"
)

func TestAnyTypesSecretsStayWithItsAddress(t *testing.T) {
	described := Description{Type: "shop", Settings: []Setting{
		{Key: "site", Address: true}, {Key: "label"}, {Key: "key", Secret: true, Signs: true}, {Key: "headers", Kind: MapSetting, Secret: true},
	}}
	secrets := Settings{"key": {Text: "k"}, "headers": {Map: map[string]Secret{"Authorization": "a"}}}
	for _, c := range []struct {
		stored, typed Secret
		kept          bool
	}{{"here", "here", true}, {"", "", true}, {"here", "there", false}, {"here", "", false}, {"", "there", false}} {
		stored := Source{ID: "a", Type: "shop", Settings: secrets.With("site", Value{Text: c.stored})}
		stored.State = SourceState{Memory: []byte(`{"token":"t"}`), Retired: RetiredSecret{Secret: "old", Until: Never}}
		typed := Source{ID: "a", Type: "shop", Settings: Settings{"label": {Text: "new"}}.With("site", Value{Text: c.typed})}
		shop := Shop{ID: "s", Sources: []Source{stored}}
		next := shop.Reconfigured(Shop{ID: "s", Sources: []Source{typed}}, Types{Sources: Descriptions{described}}, time.Now()).Sources[0]

		followed := []bool{
			next.Settings.Secret("key") != "", len(next.Settings["headers"].Map) > 0, next.State.Memory != nil, next.State.Retired.Secret != "",
			len(described.Unbound(stored.Settings, next.Settings)) != 2,
		}
		if slices.Contains(followed, !c.kept) {
			t.Errorf("from %q to %q: %v followed, leaving %v", c.stored.Reveal(), c.typed.Reveal(), followed, slices.Sorted(maps.Keys(next.Settings)))
		}
	}
}
