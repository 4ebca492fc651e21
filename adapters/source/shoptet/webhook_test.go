package shoptet_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"notify/adapters/source/shoptet"
	"notify/app/sources"
	"notify/domain"
)

// Shoptet's published example.
const (
	vectorKey       = "61d1175f54c47dd67df14c17002a17b2"
	vectorBody      = `{"eshopId":315185,"event":"addon:uninstall","eventCreated":"2019-09-23T22:01:36+0200","eventInstance":"315185"}`
	vectorSignature = "a0e0a3e7689bd4c80e4d6ffcccb05235b864e1d0"
)

var vectorSource = domain.Source{State: domain.SourceState{Memory: []byte(`{"keys":{"current":"` + vectorKey + `"}}`)}}

func signed(body, signature string) sources.Request {
	return sources.Request{Header: http.Header{"Shoptet-Webhook-Signature": {signature}}, Body: []byte(body)}
}

func offline(t testing.TB) *shoptet.Adapter {
	adapter, err := shoptet.New(shoptet.Config{APIURL: "http://127.0.0.1:1"})
	if err != nil {
		t.Fatal(err)
	}
	return adapter
}

func body(event, instance string) string {
	return fmt.Sprintf(`{"eshopId":1,"event":%q,"eventCreated":"2026-10-05T10:00:00+0200","eventInstance":%s}`, event, instance)
}

func translate(t *testing.T, body string) []domain.Signal {
	t.Helper()
	signals, err := offline(t).Translate(domain.Source{}, domain.Webhook{Body: []byte(body)})
	if err != nil {
		t.Fatal(err)
	}
	return signals
}

func TestOnlyShoptetsPublishedSignatureIsAccepted(t *testing.T) {
	adapter := offline(t)
	webhook, err := adapter.Verify(vectorSource, signed(vectorBody, vectorSignature), start)
	if err != nil {
		t.Fatal(err)
	}
	equal(t, webhook.Topic, "addon:uninstall")
	equal(t, string(webhook.Body), vectorBody)

	for name, request := range map[string]sources.Request{
		"unsigned":         {Body: []byte(vectorBody)},
		"not hex":          signed(vectorBody, strings.Repeat("z", 40)),
		"cut short":        signed(vectorBody, vectorSignature[:38]),
		"another digest":   signed(vectorBody, "b"+vectorSignature[1:]),
		"trailing newline": signed(vectorBody+"\n", vectorSignature),
	} {
		if _, err := adapter.Verify(vectorSource, request, start); domain.CodeOf(err) != domain.Forbidden {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestASourceWithoutAKeyAcceptsNothing(t *testing.T) {
	const emptyBodyUnderEmptyKey = "fbdb1d1b18aa6c08324b7d64b71fb76370690e1d"
	_, err := offline(t).Verify(domain.Source{}, signed("", emptyBodyUnderEmptyKey), start)
	equal(t, domain.CodeOf(err), domain.Forbidden)
}

func TestRepeatKeyIgnoresSpellingButNoField(t *testing.T) {
	f := newFixture(t)
	f.follow()
	key := func(body string) string {
		webhook, err := f.verify(f.shop.Sign("", []byte(body)))
		f.ok(err)
		return webhook.RepeatKeys[0]
	}
	original := body("order:massUpdate", `["1","2"]`)
	for _, same := range []string{
		body("order:massUpdate", `[1, 2]`),
		body("order:massUpdate", `"[\"2\",\"1\"]"`),
		`{"eventInstance":"[1,2]","eventCreated":"2026-10-05T08:00:00Z","event":"order:massUpdate","eshopId":"1","payload":{}}`,
	} {
		equal(t, key(same), key(original))
	}
	seen := map[string]bool{key(original): true}
	for _, other := range []string{
		body("order:massPaid", `["1","2"]`), body("order:massUpdate", `["12"]`), body("order:massUpdate", `["01","2"]`),
		strings.Replace(original, ":00+", ":01+", 1), strings.Replace(original, `"eshopId":1`, `"eshopId":2`, 1),
		"not JSON", "not JSON either",
	} {
		if seen[key(other)] {
			t.Errorf("%s passes for a repeat", other)
		}
		seen[key(other)] = true
	}
}

func TestEventInstanceIsReadInEveryForm(t *testing.T) {
	for instance, want := range map[string][]string{
		`"0012-A"`:                {"0012-A"},
		`20260000000000000001`:    {"20260000000000000001"},
		`["1",2,"1",null]`:        {"1", "2"},
		`"[\"2024001\",2024002]"`: {"2024001", "2024002"},
		`["1",{},[3],true,"2"]`:   {"1", "2"},
		`"[SALE] mug"`:            {"[SALE] mug"},
	} {
		equal(t, idsOf(translate(t, body("order:massUpdate", instance))), want)
	}
	for _, instance := range []string{`null`, `""`, `[]`, `"[]"`} {
		signals := translate(t, body("order:create", instance))
		if len(signals) != 1 || signals[0].Fetch || len(signals[0].Events) > 0 || signals[0].Remark.IsZero() {
			t.Errorf("%s gives %+v", instance, signals)
		}
	}
}

func TestEventsAreTranslatedToTheCatalogue(t *testing.T) {
	type signal = domain.Signal
	entity := func(kind domain.Kind, id string) domain.Entity { return domain.Entity{Kind: kind, ID: id} }
	events := func(name domain.EventName) []domain.EventName { return []domain.EventName{name} }
	order, revision := entity(domain.KindOrder, "7"), fmt.Sprint(start.Unix())
	for topic, want := range map[string]signal{
		"order:create":          {Entity: order, Events: events(domain.OrderCreated), Derive: true, Fetch: true},
		"order:massCreate":      {Bulk: true, Entity: order, Events: events(domain.OrderCreated), Derive: true, Fetch: true},
		"order:update":          {Entity: order, Derive: true, Fetch: true},
		"order:massPaid":        {Bulk: true, OnChange: true, Entity: order, Events: events(domain.OrderPaid), Derive: true, Fetch: true},
		"order:cancel":          {Entity: order, Events: events(domain.OrderCancelled), Derive: true, Fetch: true},
		"order:delete":          {Entity: order, Events: events(domain.OrderDeleted)},
		"product:massCreate":    {Bulk: true, Entity: entity(domain.KindProduct, "7"), Events: events(domain.ProductCreated), Fetch: true},
		"stock:soldOut":         {Entity: entity(domain.KindStock, "7"), Events: events(domain.StockSoldOut), Revision: revision, Fetch: true},
		"shipment:fail":         {Entity: entity(domain.KindShipment, "7"), Events: events(domain.ShipmentFailed), Revision: revision, Fetch: true},
		"productReview:created": {Entity: entity(domain.KindReview, "product-7"), Events: events(domain.ReviewCreated), Fetch: true},
		"projectReview:create":  {Entity: entity(domain.KindReview, "shop-7"), Events: events(domain.ReviewCreated), Fetch: true},
		"customer:delete":       {Entity: entity(domain.KindCustomer, "7"), Erase: domain.EraseBuyer, Buyer: domain.Buyer{ID: "7"}},
		"brand:create":          {Entity: entity("brand", "7")},
		"stock:movement":        {Entity: entity("warehouse", "7")},
		"addon:suspend":         {Entity: entity("addon", "7"), InstallStatus: domain.Suspended},
		"addon:terminate":       {Entity: entity("addon", "7"), InstallStatus: domain.Suspended},
		"addon:approve":         {Entity: entity("addon", "7"), InstallStatus: domain.Active},
		"addon:uninstall":       {Entity: entity("addon", "7"), InstallStatus: domain.Uninstalled},
	} {
		want.At, want.Instance, want.Native = start, "1", domain.NativeEvent(shoptet.Type, topic)
		equal(t, translate(t, body(topic, "7")), []signal{want})
	}
}

func TestAVariantsCodeIsSplitOnlyFromAGUID(t *testing.T) {
	equal(t, idsOf(translate(t, body("stock:soldOut", `"92ca3575-7481-11e8-8216-002590dad85e|40/ZEL"`))), []string{"40/ZEL"})
	equal(t, idsOf(translate(t, body("stock:soldOut", `"40|ZEL"`))), []string{"40|ZEL"})
}

func TestAnUnusablePayloadIsFetchedButStillNamesItsBuyer(t *testing.T) {
	for _, order := range []string{`"code":"8","price":{"currencyCode":"CZK"}`, `"code":"7"`, `"code":"7","price":{"currencyCode":"CZK"},"paid":3`} {
		signal := translate(t, body("order:create", `"7","payload":{"data":{"order":{"email":"a@example.com",`+order+`}}}`))[0]
		if !signal.Fetch || signal.Detail != nil || signal.Buyer.Email != "a@example.com" {
			t.Errorf("%s gives %+v", order, signal)
		}
	}
	signal := translate(t, body("proformaInvoice:create", `"7","payload":{"data":{"proformaInvoice":{"customer":{"guid":"g","email":"a@example.com"}}}}`))[0]
	equal(t, signal.Buyer, domain.Buyer{Email: "a@example.com", ID: "g"})
}

func TestAnUnreadableBodyIsNotQuoted(t *testing.T) {
	for _, unreadable := range []string{
		"CANARY", `["CANARY"]`, `{"note":"CANARY"}`, body("CANARY x", "1"), body("order:create", `{"CANARY":1}`),
		body("order:create", `"`+strings.Repeat("CANARY", 50)+`"`),
	} {
		_, err := offline(t).Translate(domain.Source{}, domain.Webhook{Body: []byte(unreadable)})
		if err == nil || strings.Contains(err.Error(), "CANARY") {
			t.Errorf("%s gives %v", unreadable, err)
		}
	}
}

func FuzzTranslate(f *testing.F) {
	f.Add(vectorBody)
	f.Add(body("order:massUpdate", `"[\"1\",2]"`))
	f.Add(body("stock:inStock", `"92ca3575-7481-11e8-8216-002590dad85e|"`))
	f.Add(body("order:create", `7,"payload":{"data":{"code":7,"price":{"withVat":1.5,"currencyCode":"CZK"},"items":[{"amount":1}]}}`))
	f.Add(body("product:update", `"g","payload":{"data":{"guid":"g","changeTime":"2026-10-05T10:00:00+0200","variants":[null]}}`))
	adapter := offline(f)
	f.Fuzz(func(t *testing.T, body string) {
		webhook := domain.Webhook{Body: []byte(body)}
		signals, err := adapter.Translate(domain.Source{}, webhook)
		if (err == nil) == (len(signals) == 0) {
			t.Fatalf("got %d signals and the error %v", len(signals), err)
		}
		for _, signal := range signals {
			if signal.Fetch && (signal.Entity.ID == "" || signal.Detail != nil) {
				t.Errorf("a fetch that is needless or impossible: %+v", signal)
			}
		}
		again, _ := adapter.Translate(domain.Source{}, webhook)
		equal(t, again, signals)
	})
}

func BenchmarkVerify(b *testing.B) {
	adapter, request := offline(b), signed(vectorBody, vectorSignature)
	for b.Loop() {
		if _, err := adapter.Verify(vectorSource, request, time.Time{}); err != nil {
			b.Fatal(err)
		}
	}
}
