package shoptet_test

import (
	"slices"
	"strings"
	"testing"

	"notify/adapters/source/shoptet"
	"notify/domain"
)

func TestSettingsThatWouldExposeATokenOrHalfAnAddOnAreRefused(t *testing.T) {
	const api = "http://127.0.0.1:1"
	for name, config := range map[string]shoptet.Config{
		"plain HTTP API":     {APIURL: "http://api.example.com"},
		"no scheme":          {APIURL: "api.example.com"},
		"no client id":       {APIURL: api, PartnerURL: api, PublicURL: api},
		"only a secret":      {APIURL: api, ClientSecret: "secret"},
		"plain HTTP partner": {APIURL: api, PartnerURL: "http://partner.example.com", ClientID: "id", PublicURL: api},
	} {
		if _, err := shoptet.New(config); err == nil {
			t.Errorf("%s was accepted", name)
		}
	}
}

func TestASourceNeedsATokenOrAnInstallation(t *testing.T) {
	f := newAddOn(t)
	for _, c := range []struct {
		source   domain.Source
		problems int
	}{
		{f.connection.Source(), 0},
		{domain.Source{Settings: withToken(" abc-123\r\n")}, 0},
		{domain.Source{State: domain.SourceState{InstallStatus: domain.Uninstalled}}, 0},
		{domain.Source{}, 1},
		{domain.Source{Settings: withToken("Bearer abc-123")}, 1},
	} {
		equal(t, len(f.adapter.Check(c.source)), c.problems)
	}
}

func TestMisspeltTopicsAreRefusedAndNewOnesAreNot(t *testing.T) {
	adapter := offline(t)
	for _, topic := range []string{"brand:create", "order:cancel", "giftCard:create", "order:refund", "invoice:massCreate"} {
		if err := adapter.CheckTopic(topic); err != nil {
			t.Errorf("%s: %v", topic, err)
		}
	}
	for topic, hint := range map[string]string{
		"brand:craete": "`brand:create`", "productReview:create": "`productReview:created`", "Order:Create": "`order:create`",
		"brand.create": "`brand:create`", "addon:suspend": "installation", "": "written like", "order-listed": "written like",
	} {
		if err := adapter.CheckTopic(topic); err == nil || !strings.Contains(err.Error(), hint) {
			t.Errorf("%q: got %v, want %s", topic, err, hint)
		}
	}
}

func TestShoptetYieldsAllButThreeEvents(t *testing.T) {
	yields := offline(t).Yields()
	lacking := slices.DeleteFunc(domain.Catalogue(), func(event domain.EventName) bool { return slices.Contains(yields, event) })
	equal(t, lacking, []domain.EventName{domain.PaymentFailed, domain.RefundRecorded, domain.DisputeOpened})
}
