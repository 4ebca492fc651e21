package shopify_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"notify/adapters/sandbox/vendors"
	"notify/adapters/source/remote"
	"notify/adapters/source/shopify"
	"notify/adapters/source/sourcetest"
	"notify/domain"
)

const (
	topic   = "X-Shopify-Topic"
	shop    = "X-Shopify-Shop-Domain"
	eventID = "X-Shopify-Event-Id"

	refund = `{"id":5,"order_id":1,"admin_graphql_api_id":"gid://shopify/Refund/5","created_at":"2026-03-14T11:30:00+02:00","note":"Broken","transactions":[` +
		`{"kind":"refund","status":"failure","amount":"9.00","currency":"EUR"},` +
		`{"kind":"refund","status":"success","amount":"10.10","currency":"EUR","gateway":"gift_card"},` +
		`{"kind":"refund","status":"pending","amount":"0.20","currency":"EUR","gateway":"bogus","test":true}]}`
	customer = `{"id":7,"admin_graphql_api_id":"gid://shopify/Customer/7","email":"jana@example.com","first_name":"Jana","last_name":null,` +
		`"created_at":"2026-03-14T11:30:00+02:00","updated_at":"2026-03-14T11:30:01+02:00"}`
	redactShop     = `{"shop_id":9,"shop_domain":"kavarna.myshopify.com"}`
	redactCustomer = `{"shop_id":9,"shop_domain":"kavarna.myshopify.com","customer":{"id":7,"email":"jana@example.com"},"orders_to_redact":[1]}`
	dataRequest    = `{"shop_id":9,"shop_domain":"kavarna.myshopify.com","customer":{"id":7},"orders_requested":[1],"data_request":{"id":3}}`
)

func receiver() *sourcetest.Receiver {
	return sourcetest.NewReceiver(shopify.New(remote.Config{}), vendors.Shopify{})
}

// order is sale 1 under a topic, some minutes after it was placed.
func order(t *testing.T, r *sourcetest.Receiver, name string, minutes int, members string) vendors.Request {
	t.Helper()
	updated := sourcetest.Now.Add(time.Duration(minutes) * time.Minute).Format(time.RFC3339)
	return r.Signed(r.Changed(t, strings.TrimSuffix(`"updated_at":"`+updated+`",`+members, ",")), topic, name)
}

func TestContract(t *testing.T) {
	sourcetest.Contract(t, shopify.New(remote.Config{}), vendors.Shopify{})
}

func TestTheKnownVectorIsAccepted(t *testing.T) {
	header := http.Header{"X-Shopify-Hmac-Sha256": {"H19jdkTt0bdVHJbmH87mtfSa7ud+merMEAWsvbbRGkY="}}
	_, err := receiver().Verify(vendors.Request{Header: header, Body: []byte(`{"id":1}`)})
	sourcetest.Must(t, err)
}

func TestAnOrderIsTranslatedWithItsIDExact(t *testing.T) {
	const id = "820982911946154508"
	r, now := receiver(), sourcetest.Now
	buyer := domain.Buyer{Email: "jana@example.com", ID: "7115310627314723954"}
	sourcetest.Same(t, domain.Signal{
		Entity: domain.Entity{Kind: domain.KindOrder, ID: id}, At: now, Buyer: buyer,
		Events: []domain.EventName{domain.OrderCreated}, Derive: true, Native: "shopify/orders/create",
		Detail: &domain.Detail{Buyer: buyer, Order: &domain.Order{
			ID: id, Number: "#" + id, Total: sourcetest.Money(t, "1210.50", "CZK"), Currency: "CZK", Status: "pending", Paid: new(false),
			Customer: domain.Orderer{Person: domain.Person{Name: "Jana Nováková", Email: buyer.Email, Phone: "+420601000000"}}, Note: "Zvoňte dvakrát",
			Items: []domain.Item{{Name: "Káva Etiopie - 500 g", SKU: "ETI-500", Quantity: "2", Total: sourcetest.Money(t, "1121.50", "CZK"),
				UnitPrice: sourcetest.Money(t, "560.75", "CZK"), Variant: "500 g", Supplier: "Acme", Brand: "Acme"}},
			TotalWithoutTax: sourcetest.Money(t, "1080.80", "CZK"), ItemsTotal: sourcetest.Money(t, "1121.50", "CZK"),
			ShippingTotal: sourcetest.Money(t, "89", "CZK"), SalesChannel: "web",
			BillingAddress: &domain.Address{Name: "Jana Nováková", Street: "Dlouhá 12", City: "Brno", Zip: "602 00", Country: "CZ"},
			PaymentMethod:  "Bank Deposit", ShippingMethod: "Zásilkovna", CreatedAt: now, ChangedAt: now,
			AdminURL: "https://kavarna.myshopify.com/admin/orders/" + id,
		}},
	}, r.Signal(t, r.Sale(820982911946154508)))
}

func TestATestOrderWithoutACustomerHasLinesWithTaxAndDiscount(t *testing.T) {
	r := receiver()
	detail := r.Signal(t, order(t, r, "orders/create", 0, `"test":true,"customer":null,"note":null,"taxes_included":false,"line_items":[`+
		`{"title":"Mug","variant_title":null,"sku":null,"quantity":3,"price":"10.10","discount_allocations":[{"amount":"0.30"}],"tax_lines":[{"price":"6.30"}]}]`)).Detail
	sourcetest.Same(t, true, detail.Test)
	sourcetest.Same(t, "Jana Nováková", detail.Order.Customer.Name)
	sourcetest.Same(t, []domain.Item{{Name: "Mug", Quantity: "3", Total: sourcetest.Money(t, "36.30", "CZK"), UnitPrice: sourcetest.Money(t, "12.10", "CZK")}}, detail.Order.Items)
}

func TestEachChangeIsAnnouncedOnceAndARefundIsNoCancellation(t *testing.T) {
	r := receiver()
	const cancelled = `"financial_status":"refunded","cancelled_at":"2026-03-14T11:35:00+02:00"`
	r.Raises(t, r.Sale(1), domain.OrderCreated)
	r.Raises(t, order(t, r, "orders/updated", 0, ""))
	r.Raises(t, order(t, r, "orders/updated", 1, `"financial_status":"paid"`), domain.OrderPaid, domain.OrderStatusChanged)
	r.Raises(t, order(t, r, "orders/paid", 1, `"financial_status":"paid"`))
	r.Raises(t, order(t, r, "orders/updated", 1, ""))
	r.Raises(t, order(t, r, "orders/fulfilled", 2, `"financial_status":"paid","fulfillment_status":"fulfilled"`), domain.OrderStatusChanged)
	r.Raises(t, order(t, r, "orders/updated", 3, `"financial_status":"partially_refunded"`), domain.OrderStatusChanged)
	r.Raises(t, r.Signed(refund, topic, "refunds/create"), domain.RefundRecorded)
	r.Raises(t, order(t, r, "orders/updated", 4, `"financial_status":"refunded"`), domain.OrderStatusChanged)
	r.Raises(t, order(t, r, "orders/cancelled", 5, cancelled), domain.OrderStatusChanged, domain.OrderCancelled)
	r.Raises(t, order(t, r, "orders/updated", 5, cancelled))
	r.Raises(t, r.Signed(`{"id":1}`, topic, "orders/delete"), domain.OrderDeleted)
}

func TestAnOrderCreatedPaidGivesBothEventsInAnyOrderOfArrival(t *testing.T) {
	for _, topics := range [][]string{{"orders/create", "orders/paid"}, {"orders/paid", "orders/create"}, {"orders/updated", "orders/create"}} {
		r := receiver()
		r.Raises(t, order(t, r, topics[0], 0, `"financial_status":"paid"`), domain.OrderCreated, domain.OrderPaid)
		r.Raises(t, order(t, r, topics[1], 0, `"financial_status":"paid"`))
	}
}

func TestATopicThatTheBodyDoesNotBearOutRaisesNothing(t *testing.T) {
	r := receiver()
	for _, name := range []string{"orders/paid", "orders/cancelled", "orders/create"} {
		r.Raises(t, order(t, r, name, 0, `"created_at":"2025-01-01T00:00:00Z"`))
	}
	for _, name := range []string{"orders/delete", "refunds/create", "customers/create", "customers/redact", "shop/redact"} {
		r.Unreadable(t, r.Sale(1).With(topic, name), "as its topic says")
	}
	for _, body := range []string{customer, refund, `{"id":1,"total_price":"1.00","abandoned_checkout_url":"x"}`} {
		r.Unreadable(t, r.Signed(body, topic, "orders/paid"), "not an order")
	}
	r.Raises(t, r.Signed(strings.Replace(customer, `"created_at":"2026`, `"created_at":"2025`, 1), topic, "customers/create"))
}

func TestRepeatKeysCannotBeForgedOrPoisonedByHeaders(t *testing.T) {
	r := receiver()
	first := r.Sale(1)
	sourcetest.Same(t, true, r.Repeats(t, first, first.With(eventID, "new", "X-Shopify-Webhook-Id", "new")))
	sourcetest.Same(t, true, r.Repeats(t, first, order(t, r, "orders/create", 0, `"member_of_a_newer_version":1`)))
	sourcetest.Same(t, false, r.Repeats(t, first, first.With(topic, "orders/paid")))
	sourcetest.Same(t, false, r.Repeats(t, first, r.Sale(2).With(eventID, first.Header.Get(eventID))))
	sourcetest.Same(t, false, r.Repeats(t, order(t, r, "orders/updated", 1, ""), order(t, r, "orders/updated", 2, "")))
}

func TestOnlyAShopifyDomainIsAnOrigin(t *testing.T) {
	r := receiver()
	webhook, err := r.Verify(r.Sale(1).With(shop, "Kavarna.MyShopify.com"))
	sourcetest.Must(t, err)
	sourcetest.Same(t, "kavarna.myshopify.com", webhook.Origin)

	for _, origin := range []string{"", "other.example", "other.example/.myshopify.com", "kavarna.myshopify.com@other.example"} {
		request := r.Sale(1).With(shop, origin)
		webhook, err := r.Verify(request)
		sourcetest.Must(t, err)
		sourcetest.Same(t, "", webhook.Origin+r.Signal(t, request).Detail.Order.AdminURL)
	}
}

func TestAMistypedDomainIsToldItsFix(t *testing.T) {
	for typed, fix := range map[string]string{"https://Kavarna.myshopify.com/": ": kavarna.myshopify.com", "kavarna.example": "example.myshopify.com"} {
		if got := shopify.New(remote.Config{}).Check(domain.Source{Settings: domain.Settings{"secret": {Text: "s"}, "domain": {Text: domain.Secret(typed)}}}).Error(); !strings.Contains(got, fix) {
			t.Errorf("%q gave %q", typed, got)
		}
	}
}

func TestARefundIsTheMoneyReturned(t *testing.T) {
	r := receiver()
	signal := r.Signal(t, r.Signed(refund, topic, "refunds/create"))
	sourcetest.Same(t, "1", signal.Order)
	sourcetest.Same(t, &domain.Detail{Test: true, Refund: &domain.Transfer{
		ID: "5", OrderRef: domain.OrderRef{OrderID: "1"}, Amount: sourcetest.Money(t, "10.30", "EUR"), Currency: "EUR",
		Status: "pending", Method: "bogus", Reason: "Broken", AdminURL: "https://kavarna.myshopify.com/admin/orders/1",
	}}, signal.Detail)

	for _, transactions := range []string{"", `{"kind":"void","status":"success","amount":"1.00"}`} {
		r.Raises(t, r.Signed(`{"id":6,"order_id":1,"transactions":[`+transactions+`]}`, topic, "refunds/create"))
	}
}

func TestANewCustomerIsTranslated(t *testing.T) {
	r := receiver()
	request := r.Signed(customer, topic, "customers/create")
	r.Raises(t, request, domain.CustomerCreated)
	sourcetest.Same(t, &domain.Detail{
		Buyer: domain.Buyer{Email: "jana@example.com", ID: "7"},
		Customer: &domain.Customer{
			ID: "7", Person: domain.Person{Name: "Jana", Email: "jana@example.com"}, AdminURL: "https://kavarna.myshopify.com/admin/customers/7",
		},
	}, r.Signal(t, request).Detail)
}

func TestOnlyARealRequestOfThisShopErases(t *testing.T) {
	r := receiver()
	signal := r.Signal(t, r.Signed(redactCustomer, topic, "customers/redact"))
	sourcetest.Same(t, domain.EraseBuyer, signal.Erase)
	sourcetest.Same(t, domain.Buyer{Email: "jana@example.com", ID: "7"}, signal.Buyer)
	sourcetest.Same(t, domain.EraseSource, r.Signal(t, r.Signed(redactShop, topic, "shop/redact")).Erase)

	r.Unreadable(t, r.Signed(redactCustomer, topic, "shop/redact"), "erasure")
	r.Unreadable(t, r.Signed(redactShop, topic, "customers/redact"), "erasure")
	r.Unreadable(t, r.Signed(dataRequest, topic, "customers/redact"), "erasure")
	sourcetest.Same(t, "", r.Signal(t, r.Signed(dataRequest, topic, "customers/data_request")).Erase)
	sourcetest.Same(t, "", r.Signal(t, r.Signed(strings.Replace(redactShop, "kavarna", "other", 1), topic, "shop/redact")).Erase)
}

func TestAnUnknownTopicIsAvailableByItsOwnNameAndTiedToItsBuyer(t *testing.T) {
	r := receiver()
	sourcetest.Same(t, domain.Signal{
		Entity: domain.Entity{Kind: "customers", ID: "7"}, At: sourcetest.Now.Add(time.Second), Native: "shopify/customers/update",
		Buyer: domain.Buyer{Email: "jana@example.com", ID: "7"},
	}, r.Signal(t, r.Signed(customer, topic, "customers/update")))
	sourcetest.Same(t, domain.Signal{Native: "shopify/carts/update"}, r.Signal(t, r.Signed(`{"customer":7}`, topic, "carts/update")))
}

func TestAnUnreadableBodySaysWhy(t *testing.T) {
	r := receiver()
	r.Unreadable(t, r.Signed(`<?xml version="1.0"?><order/>`), "format to JSON")
	r.Unreadable(t, r.Sale(1).With(topic, ""), topic)
	r.Unreadable(t, order(t, r, "orders/create", 0, `"total_price":"NaN"`), "decimal")
	r.Unreadable(t, order(t, r, "orders/create", 0, `"financial_status":7`), "financial_status")
}

func FuzzTranslate(f *testing.F) {
	f.Add("refunds/create", refund)
	f.Add("customers/create", customer)
	f.Add("customers/redact", redactCustomer)
	f.Add("shop/redact", redactShop)
	f.Add("products/update", product)
	f.Add("fulfillments/update", parcel("success", "failure", 1))
	f.Add("inventory_levels/update", `{"inventory_item_id":5,"available":2}`)
	f.Add("orders/delete", `{"id":1}`)
	sourcetest.Fuzz(f, shopify.New(remote.Config{}), vendors.Shopify{}, topic)
}
