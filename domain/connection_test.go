package domain_test

import (
	"testing"
	"time"

	"notify/domain"
)

func TestAConnectionStaysWithItsShopAndPlace(t *testing.T) {
	to := func(id, kind, chat string) domain.Destination {
		return domain.Destination{ID: id, Type: kind, Settings: domain.Settings{"chat": {Text: domain.Secret(chat)}}}
	}
	phone, own := to("phone", "bot", "-1"), to("own", "bot", "-5")
	phone.Connect("chat")
	phone.Move(domain.Settings{"chat": {Text: "-1001"}})
	own.Move(domain.Settings{"chat": {Text: "-1005"}})
	forged := to("forged", "bot", "-2")
	forged.Connect("chat")
	stored := domain.Shop{ID: "shop", Destinations: []domain.Destination{phone, own}}

	for _, c := range []struct {
		wanted    domain.Destination
		connected bool
	}{
		{to("phone", "bot", "-1001"), true},
		{to("phone", "bot", "-1"), true},
		{to("copy", "bot", "-1001"), true},
		{to("phone", "bot", "-2"), false},
		{to("phone", "other", "-1001"), false},
		{to("own", "bot", "-1005"), false},
		{forged, false},
	} {
		next := stored.Reconfigured(domain.Shop{ID: "shop", Destinations: []domain.Destination{c.wanted}}, domain.Types{}, time.Time{})
		if _, connected := next.Destinations[0].Connection("chat"); connected != c.connected {
			t.Errorf("%s of type %s at %s: connected = %t", c.wanted.ID, c.wanted.Type, c.wanted.Settings.Text("chat"), connected)
		}
	}
}
