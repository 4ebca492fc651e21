package woocommerce_test

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"notify/adapters/sandbox/vendors"
	"notify/adapters/source/remote"
	"notify/adapters/source/sourcetest"
	"notify/adapters/source/woocommerce"
	"notify/app/sources"
	"notify/domain"
)

const (
	topic = "X-WC-Webhook-Topic"
	site  = "X-WC-Webhook-Source"

	paid       = `"date_paid_gmt":"2026-03-14T09:30:00"`
	oneRefund  = `"refunds":[{"id":99,"reason":"Broken &amp; late","total":"-10.50"}]`
	twoRefunds = `"refunds":[{"id":100,"reason":"","total":"-1200.00"},{"id":99,"reason":"","total":"-10.50"}]`
	lastWeek   = `"date_created_gmt":"2026-03-07T09:30:00","date_paid_gmt":"2026-03-07T09:30:00"`
	lastYear   = `"date_created_gmt":"2025-03-14T09:30:00","date_paid_gmt":"2025-03-14T09:30:00"`
)

func receiver() *sourcetest.Receiver {
	return sourcetest.NewReceiver(woocommerce.New(remote.Config{}), vendors.WooCommerce{})
}

// update is sale 1 in a status, some minutes after it was placed.
func update(t *testing.T, r *sourcetest.Receiver, minutes int, status string, members ...string) vendors.Request {
	t.Helper()
	modified := sourcetest.Now.Add(time.Duration(minutes) * time.Minute).Format("2006-01-02T15:04:05")
	members = append(members, fmt.Sprintf(`"status":%q,"date_modified_gmt":%q`, status, modified))
	return r.Signed(r.Changed(t, strings.Join(members, ",")), topic, "order.updated")
}

func TestContract(t *testing.T) {
	sourcetest.Contract(t, woocommerce.New(remote.Config{}), vendors.WooCommerce{})
}

func TestTheKnownVectorIsAccepted(t *testing.T) {
	header := http.Header{"X-Wc-Webhook-Signature": {"H19jdkTt0bdVHJbmH87mtfSa7ud+merMEAWsvbbRGkY="}}
	_, err := receiver().Verify(vendors.Request{Header: header, Body: []byte(`{"id":1}`)})
	sourcetest.Must(t, err)
}

func TestEntitiesInTheSecretAreDecodedAsWooCommerceDoes(t *testing.T) {
	r := receiver()
	r.Set("secret", "a&amp;b&copy;")
	r.Raises(t, r.Vendor.Sale(1, "a&b&copy;", sourcetest.Now), domain.OrderCreated)
}

func TestOnlyTheExactPingNeedsNoSignature(t *testing.T) {
	ping := vendors.WooCommerce{}.Ping()
	if _, err := receiver().Verify(ping); !errors.Is(err, sources.ErrPing) {
		t.Errorf("the ping gave %v", err)
	}
	for _, body := range []string{"webhook_id=", "webhook_id=5&status=paid", `{"webhook_id":5}`} {
		if _, err := receiver().Verify(vendors.Request{Header: ping.Header, Body: []byte(body)}); err == nil || errors.Is(err, sources.ErrPing) {
			t.Errorf("%q gave %v", body, err)
		}
	}
}

func TestAnOrderIsTranslated(t *testing.T) {
	r, now := receiver(), sourcetest.Now
	buyer := domain.Buyer{Email: "jana@example.com"}
	sourcetest.Same(t, domain.Signal{
		Entity: domain.Entity{Kind: domain.KindOrder, ID: "727"}, At: now, Buyer: buyer,
		Events: []domain.EventName{domain.OrderCreated}, Derive: true, Native: "woocommerce/order.created",
		Detail: &domain.Detail{Buyer: buyer, Order: &domain.Order{
			ID: "727", Number: "727", Total: sourcetest.Money(t, "1210.50", "CZK"), Currency: "CZK", Status: "on-hold", Paid: new(false),
			Customer: domain.Orderer{Person: domain.Person{Name: "Jana Nováková", Email: buyer.Email, Phone: "+420601000000"}}, Note: "Zvoňte dvakrát",
			Items: []domain.Item{{Name: "Káva Etiopie – 500 g", SKU: "ETI-500", Quantity: "2", Total: sourcetest.Money(t, "1121.50", "CZK"),
				UnitPrice: sourcetest.Money(t, "560.75", "CZK")}},
			TotalWithoutTax: sourcetest.Money(t, "1090.34", "CZK"), ItemsTotal: sourcetest.Money(t, "1121.50", "CZK"),
			ShippingTotal: sourcetest.Money(t, "89", "CZK"), SalesChannel: "checkout",
			BillingAddress:  &domain.Address{Name: "Jana Nováková", Street: "Dlouhá 12", City: "Brno", Zip: "602 00", Country: "CZ"},
			ShippingAddress: &domain.Address{Name: "Jana Nováková", Street: "Dlouhá 12", City: "Brno", Zip: "602 00", Country: "CZ"},
			PaymentMethod:   "Bankovní převod", ShippingMethod: "Zásilkovna", CreatedAt: now, ChangedAt: now.Add(1500 * time.Microsecond),
			UID:      fmt.Sprintf("%.16x", sha256.Sum256([]byte("wc_order_BuyersKey727"))),
			AdminURL: "https://kavarna.example/wp-admin/post.php?post=727&action=edit",
		}},
	}, r.Signal(t, r.Sale(727)))
}

func TestEntitiesAreDecodedOnceAndOnlyWhenWhole(t *testing.T) {
	r := receiver()
	order := r.Signal(t, update(t, r, 0, "pending", `"billing":{"first_name":"O&#039;Neil","company":"Print&copy &amp;lt;3"}`)).Detail.Order
	sourcetest.Same(t, domain.Person{Name: "O'Neil", Company: "Print&copy &lt;3"}, order.Customer.Person)
}

func TestAnOrderInACurrencyOutsideISOHasItsTotal(t *testing.T) {
	r := receiver()
	request := update(t, r, 0, "pending", `"currency":"BTC"`)
	r.Raises(t, request, domain.OrderCreated)
	sourcetest.Same(t, sourcetest.Money(t, "1210.50", "BTC"), r.Signal(t, request).Detail.Amount())
}

func TestADraftRaisesNothingUntilItIsAnOrder(t *testing.T) {
	for _, status := range []string{"checkout-draft", "draft", "auto-draft"} {
		r := receiver()
		r.Raises(t, update(t, r, 0, status).With(topic, "order.created"))
		r.Raises(t, update(t, r, 1, status))
		r.Raises(t, update(t, r, 2, "pending"), domain.OrderCreated)
	}
}

func TestEachChangeIsAnnouncedOnceAndARefundIsNoCancellation(t *testing.T) {
	r := receiver()
	r.Raises(t, update(t, r, 0, "pending").With(topic, "order.created"), domain.OrderCreated)
	r.Raises(t, update(t, r, 0, "pending"))
	r.Raises(t, update(t, r, 2, "processing", paid), domain.OrderPaid, domain.OrderStatusChanged)
	r.Raises(t, update(t, r, 1, "on-hold"))
	r.Raises(t, update(t, r, 3, "processing", paid, oneRefund), domain.RefundRecorded)
	r.Raises(t, update(t, r, 4, "refunded", paid, twoRefunds), domain.OrderStatusChanged, domain.RefundRecorded)
	r.Raises(t, update(t, r, 5, "completed", paid, twoRefunds), domain.OrderStatusChanged)
	r.Raises(t, update(t, r, 6, "cancelled", paid), domain.OrderStatusChanged, domain.OrderCancelled)
	r.Raises(t, update(t, r, 7, "trash", paid), domain.OrderDeleted)
	r.Raises(t, r.Signed(`{"id":1}`, topic, "order.deleted"))
	r.Raises(t, update(t, r, 8, "cancelled", paid).With(topic, "order.restored"))
}

func TestStatesOfOneSecondMayArriveInAnyOrder(t *testing.T) {
	r := receiver()
	r.Raises(t, update(t, r, 0, "processing", paid), domain.OrderCreated, domain.OrderPaid)
	r.Raises(t, update(t, r, 0, "pending"))
	r.Raises(t, update(t, r, 1, "processing", paid))

	r = receiver()
	r.Raises(t, update(t, r, 0, "pending"), domain.OrderCreated)
	r.Raises(t, update(t, r, 0, "processing", paid).With(topic, "order.created"), domain.OrderPaid, domain.OrderStatusChanged)
}

func TestCashOnDeliveryIsPaidOnlyWhenCompleted(t *testing.T) {
	const cod = `"payment_method":"cod"`
	r := receiver()
	r.Raises(t, update(t, r, 0, "processing", cod), domain.OrderCreated)
	r.Raises(t, update(t, r, 1, "completed", cod, paid), domain.OrderPaid, domain.OrderStatusChanged)
}

func TestWithoutADateOfPaymentTheStatusTells(t *testing.T) {
	r := receiver()
	for method, want := range map[string]bool{"stripe": true, "cod": false} {
		body := `{"id":1,"status":"processing","total":"1.00","payment_method":"` + method + `"}`
		sourcetest.Same(t, &want, r.Signal(t, r.Signed(body)).Detail.Order.Paid)
	}
}

func TestAnOldOrderRaisesOnlyWhatIsNews(t *testing.T) {
	r := receiver()
	r.Raises(t, update(t, r, 0, "refunded", lastYear, twoRefunds))
	r.Raises(t, update(t, r, 1, "refunded", lastYear).With(topic, "order.created"))

	r = receiver()
	r.Raises(t, update(t, r, 0, "processing", lastWeek, twoRefunds), domain.RefundRecorded)

	r = receiver()
	r.Raises(t, update(t, r, 0, "processing", `"date_created_gmt":"2026-03-07T09:30:00"`, paid), domain.OrderPaid)
	r.Raises(t, update(t, r, 5, "completed", `"date_created_gmt":"2026-03-07T09:30:00"`, paid), domain.OrderStatusChanged)
}

func TestARefundNamesItsOrder(t *testing.T) {
	r := receiver()
	signals, err := r.Translate(t, update(t, r, 0, "processing", paid, oneRefund, `"customer_id":26,"number":"A-1"`))
	sourcetest.Must(t, err)
	buyer := domain.Buyer{Email: "jana@example.com", ID: "26", Site: "kavarna.example"}
	sourcetest.Same(t, []domain.Signal{{
		Entity: domain.Entity{Kind: domain.KindRefund, ID: "99"}, Order: "1", At: sourcetest.Now, Buyer: buyer,
		Events: []domain.EventName{domain.RefundRecorded},
		Detail: &domain.Detail{Buyer: buyer, UID: signals[0].Detail.Order.UID + "/99", CreatedAt: sourcetest.Now, Refund: &domain.Transfer{
			ID: "99", OrderRef: domain.OrderRef{OrderID: "1", OrderNumber: "A-1"}, Amount: sourcetest.Money(t, "10.50", "CZK"), Currency: "CZK",
			Method: "Bankovní převod", Reason: "Broken & late", Customer: domain.Person{Name: "Jana Nováková", Email: buyer.Email, Phone: "+420601000000"},
			AdminURL: "https://kavarna.example/wp-admin/post.php?post=1&action=edit",
		}},
	}}, signals[1:])
}

func TestTheLinkStaysOnThePinnedSite(t *testing.T) {
	r := receiver()
	for header, want := range map[string]string{
		"http://Kavarna.example:8080/obchod/": "http://kavarna.example:8080/obchod/wp-admin/post.php?post=1&action=edit",
		"https://kavarna.example/a/../b/":     "", "https://kavarna.example@other.example/": "", "ftp://kavarna.example/": "", "": "",
	} {
		sourcetest.Same(t, want, r.Signal(t, r.Sale(1).With(site, header)).Detail.Order.AdminURL)
	}
}

func TestTheDomainIsWrittenAsTheOriginIs(t *testing.T) {
	r := receiver()
	webhook, err := r.Verify(r.Sale(1).With(site, "https://Kavarna.example/obchod/"))
	sourcetest.Must(t, err)
	sourcetest.Same(t, "kavarna.example", webhook.Origin)
	r.Set("domain", webhook.Origin)
	sourcetest.Must(t, r.Adapter.Check(r.Source).Err())
	r.Set("domain", "https://Kavarna.example/")
	sourcetest.Same(t, "domain: write only the host name, in lower case: kavarna.example", r.Adapter.Check(r.Source).Error())
}

func TestATopicThatTheBodyDoesNotBearOutRaisesNothing(t *testing.T) {
	r := receiver()
	r.Raises(t, update(t, r, 0, "completed", lastYear).With(topic, "order.deleted"))
	r.Unreadable(t, r.Signed(`{"id":1,"status":"publish","price":"1.00"}`), "not an order")
	r.Unreadable(t, r.Signed(`{"code":"woocommerce_rest_cannot_view","data":{"status":403}}`), "has lost their rights")
	r.Unreadable(t, r.Signed(`{"order":{"id":1}}`), "API version")
	r.Unreadable(t, r.Sale(1).With(topic, ""), "topic")
	sourcetest.Same(t, false, r.Repeats(t, r.Sale(1), r.Sale(1).With(topic, "coupon.created")))
}

func TestAnUnknownTopicIsAvailableByItsOwnNameAndTiedToItsBuyer(t *testing.T) {
	r := receiver()
	sourcetest.Same(t, domain.Signal{
		Entity: domain.Entity{Kind: "customer", ID: "26"}, Native: "woocommerce/customer.updated", Buyer: domain.Buyer{Email: "jana@example.com", ID: "26", Site: "kavarna.example"},
	}, r.Signal(t, r.Signed(`{"id":26,"email":"jana@example.com"}`, topic, "customer.updated")))
	sourcetest.Same(t, domain.Signal{Native: "woocommerce/action.woocommerce_add_to_cart"},
		r.Signal(t, r.Signed(`{"action":"woocommerce_add_to_cart","arg":"a"}`, topic, "action.woocommerce_add_to_cart")))
}

func FuzzTranslate(f *testing.F) {
	f.Add("order.updated", `{"id":1,"status":"refunded","total":"1.00","currency":"EUR",`+lastWeek+","+twoRefunds+"}")
	f.Add("order.updated", `{"id":1,"status":"checkout-draft"}`)
	f.Add("order.deleted", `{"id":1}`)
	f.Add("product.updated", `{"id":2,"name":"a","manage_stock":true,"stock_quantity":1,"brands":[{"name":"b"}]}`)
	f.Add("customer.created", `{"id":26,"billing":{"email":"jana@example.com"}}`)
	sourcetest.Fuzz(f, woocommerce.New(remote.Config{}), vendors.WooCommerce{}, topic)
}
