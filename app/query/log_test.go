package query_test

import (
	"strings"
	"testing"

	"notify/adapters/sandbox/testshop"
	"notify/adapters/sandbox/vendors"
	"notify/adapters/source/remote"
	"notify/adapters/source/woocommerce"
	"notify/app"
	"notify/app/query"
	"notify/domain"
)

func TestAnOrdersTimelineLeadsFromItsWebhookToItsMessage(t *testing.T) {
	s := testshop.New(t).Apply(testshop.File)
	s.Sell(1)
	s.Sell(2)

	timeline := testshop.Must(query.Log{Store: s, Sources: s.Sources}.SubjectTimeline(t.Context(), testshop.ID, "ORD-2"))

	var types []domain.EntryType
	for _, step := range timeline.Steps {
		types = append(types, step.Fact.Type())
	}
	testshop.Equal(t, "steps", types, []domain.EntryType{"webhook.received", "detail.read", "event.raised", "delivery.queued"})
	testshop.Equal(t, "message", timeline.Steps[3].Payload.Outbound.Message.Title, "New order ORD-2")
	testshop.Equal(t, "status", timeline.Deliveries[0].Status, domain.Queued)
}

func TestAWebhookIsShownMaskedToItsOwnShopUntilItIsErased(t *testing.T) {
	s := testshop.New(t)
	s.Sources[woocommerce.Type] = woocommerce.New(remote.Config{})
	s.Apply("sources: [{id: billing, type: woocommerce, secret: " + testshop.Secret + "}]")
	webhook, log := s.Receive(vendors.WooCommerce{}.Sale(1, testshop.Secret, s.Now())), query.Log{Store: s, Sources: s.Sources}
	s.Apply("") // the source need not exist any more

	body := string(testshop.Must(log.Show(t.Context(), testshop.ID, webhook.ID)).Payload.Webhook.Body)
	if !strings.Contains(body, "jana@example.com") || strings.Contains(body, "BuyersKey") {
		t.Errorf("the body is shown as %s", body)
	}

	_, err := log.Show(t.Context(), "another", webhook.ID)
	testshop.Equal(t, "to another shop", domain.CodeOf(err), domain.NotFound)

	testshop.Equal(t, "erasing", s.Try(&app.Change{ShopID: testshop.ID, Erase: []domain.EntryID{webhook.ID}}), nil)
	shown := testshop.Must(log.Show(t.Context(), testshop.ID, webhook.ID))
	testshop.Equal(t, "shown as erased", shown.Erased && shown.Payload.Webhook == nil, true)
}
