package stripe_test

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"notify/adapters/sandbox/vendors"
	"notify/adapters/source/remote"
	"notify/adapters/source/sourcetest"
	"notify/adapters/source/stripe"
	"notify/app/sources"
	"notify/domain"
)

func receiver() *sourcetest.Receiver {
	return sourcetest.NewReceiver(stripe.New(remote.Config{}), vendors.Stripe{})
}

// event wraps an object's members; more is added beside the object.
func event(topic, object string, more ...string) string {
	return fmt.Sprintf(`{"id":"evt_1","type":%q,"created":%d,"livemode":true,"data":{"object":{"currency":"czk",%s}%s}}`,
		topic, sourcetest.Now.Unix(), object, strings.Join(more, ""))
}

var sale = map[string]string{
	"checkout.session.completed":               `"id":"cs_1","payment_intent":"pi_1","payment_status":"paid","amount_total":121050`,
	"checkout.session.async_payment_succeeded": `"id":"cs_1","payment_intent":"pi_1","payment_status":"paid","amount_total":121050`,
	"payment_intent.succeeded":                 `"id":"pi_1","amount":200000,"amount_received":121050`,
	"charge.succeeded":                         `"id":"ch_1","payment_intent":"pi_1","captured":true,"amount":200000,"amount_captured":121050`,
	"charge.captured":                          `"id":"ch_1","payment_intent":"pi_1","captured":true,"amount":200000,"amount_captured":121050`,
	"invoice.paid":                             `"id":"in_1","payment_intent":"pi_1","charge":"ch_1","amount_paid":121050`,
	"invoice.payment_succeeded":                `"id":"in_1","payment_intent":"pi_1","charge":"ch_1","amount_paid":121050`,
}

func TestContract(t *testing.T) {
	sourcetest.Contract(t, stripe.New(remote.Config{}), vendors.Stripe{})
}

func TestAnyV1SignatureOfTheKnownVectorIsAccepted(t *testing.T) {
	const right = "2f441ba4b3b2d50d28a9ab9d9fd8880376ecd1eb5d0435401553f5d8d0a5dcf8"
	for header, want := range map[string]bool{
		"t=1700000000,v1=" + right: true, "t=1700000000,v1=00,v1=" + right + ",v0=00": true,
		"t=1700000000,v0=" + right: false, "t=1700000001,v1=" + right: false, "v1=" + right: false,
	} {
		request := sources.Request{Header: http.Header{"Stripe-Signature": {header}}, Body: []byte(`{"id":1}`)}
		if _, err := stripe.New(remote.Config{}).Verify(domain.Source{Settings: domain.Settings{"secret": {Text: "whsec_test"}}}, request, time.Unix(1700000000, 0)); (err == nil) != want {
			t.Errorf("%q gave %v", header, err)
		}
	}
}

func TestACheckoutIsAPayment(t *testing.T) {
	r := receiver()
	buyer := domain.Buyer{Email: "jana@example.com", ID: "cus_R7"}
	sourcetest.Same(t, domain.Signal{
		Entity: domain.Entity{Kind: domain.KindPayment, ID: "pi_3Q7"}, At: sourcetest.Now, Buyer: buyer, Payments: []string{"pi_3Q7"},
		Events: []domain.EventName{domain.PaymentRecorded}, Native: "stripe/checkout.session.completed",
		Detail: &domain.Detail{Buyer: buyer, Payment: &domain.Transfer{
			ID: "pi_3Q7", OrderRef: domain.OrderRef{OrderNumber: "7"}, Amount: sourcetest.Money(t, "1210.50", "CZK"), Currency: "CZK",
			Status: "succeeded", Method: "card", Customer: domain.Person{Name: "Jana Nováková", Email: buyer.Email},
			AdminURL: "https://dashboard.stripe.com/payments/pi_3Q7",
		}},
	}, r.Signal(t, r.Sale(7)))
}

func TestASaleIsAnnouncedOnceWhicheverFamilyComesFirst(t *testing.T) {
	for first, object := range sale {
		r := receiver()
		request := r.Signed(event(first, object))
		sourcetest.Same(t, sourcetest.Money(t, "1210.50", "CZK"), r.Signal(t, request).Detail.Amount())
		r.Raises(t, request, domain.PaymentRecorded)
		for topic, object := range sale {
			r.Raises(t, r.Signed(event(topic, object)))
		}
	}
}

func TestWhatIsNotPaidOrNamesNoPaymentRaisesNothingAndSaysWhy(t *testing.T) {
	r := receiver()
	for _, body := range []string{
		event("checkout.session.completed", `"id":"cs_1","payment_intent":"pi_1","payment_status":"unpaid"`),
		event("checkout.session.completed", `"id":"cs_1","payment_intent":null,"payment_status":"no_payment_required"`),
		event("checkout.session.completed", `"id":"cs_1","payment_intent":null,"payment_status":"paid","mode":"subscription"`),
		event("charge.succeeded", `"id":"ch_1","payment_intent":"pi_1","captured":false,"amount":100`),
		event("charge.refunded", `"id":"ch_1","payment_intent":"pi_1","captured":false,"amount_refunded":100`),
		event("invoice.paid", `"id":"in_1","amount_paid":100`),
		event("invoice.payment_failed", `"id":"in_1","amount_due":100`),
		event("refund.created", `"id":"re_1","status":"failed","amount":100`),
	} {
		if signal := r.Signal(t, r.Signed(body)); len(signal.Events) > 0 || signal.Remark.IsZero() || signal.Native == "" {
			t.Errorf("%s gave %+v", body, signal)
		}
	}
}

func TestAFailureIsAnnouncedOnceAndDoesNotHideTheLaterPayment(t *testing.T) {
	r := receiver()
	failed := r.Signed(event("payment_intent.payment_failed", `"id":"pi_1","amount":500,"amount_received":0,"last_payment_error":{"message":"Declined."}`))
	payment := r.Signal(t, failed).Detail.Payment
	sourcetest.Same(t, []string{"failed", "Declined.", "5.00 CZK"}, []string{payment.Status, payment.Reason, payment.Amount.String()})
	r.Raises(t, failed, domain.PaymentFailed)
	r.Raises(t, r.Signed(event("charge.failed", `"id":"ch_1","payment_intent":"pi_1","amount":500`)))
	r.Raises(t, r.Signed(event("checkout.session.async_payment_failed", `"id":"cs_1","payment_intent":"pi_1","amount_total":500`)))
	r.Raises(t, r.Signed(event("payment_intent.succeeded", sale["payment_intent.succeeded"])), domain.PaymentRecorded)
}

func refunded(before, after int) string {
	return event("charge.refunded", fmt.Sprintf(`"id":"ch_1","payment_intent":"pi_1","captured":true,"amount":9000,"amount_refunded":%d`, after),
		fmt.Sprintf(`,"previous_attributes":{"amount_refunded":%d}`, before))
}

func TestEachPartialRefundIsAnnouncedOnceWithItsOwnAmount(t *testing.T) {
	r := receiver()
	for i := range 2 {
		r.Raises(t, r.Signed(event("refund.created", fmt.Sprintf(`"id":"re_%d","charge":"ch_1","payment_intent":"pi_1","amount":500`, i))))
		request := r.Signed(refunded(500*i, 500*(i+1)))
		r.Raises(t, request, domain.RefundRecorded)
		r.Raises(t, request)
		sourcetest.Same(t, sourcetest.Money(t, "5", "CZK"), r.Signal(t, request).Detail.Amount())
	}
	r.Raises(t, r.Signed(event("refund.created", `"id":"re_9","charge":null,"amount":500,"status":"pending"`)), domain.RefundRecorded)
	r.Unreadable(t, r.Signed(refunded(500, 100)), "how much")
}

func TestAnOldAPIVersionsListNamesTheRefund(t *testing.T) {
	r := receiver()
	refund := r.Signal(t, r.Signed(event("charge.refunded",
		`"id":"ch_1","amount_refunded":800,"refunds":{"data":[{"id":"re_2","amount":300,"reason":"duplicate"},{"id":"re_1","amount":500}]}`))).Detail.Refund
	sourcetest.Same(t, []string{"re_2", "3.00 CZK", "duplicate"}, []string{refund.ID, refund.Amount.String(), refund.Reason})
}

func TestATestModeDisputeIsMarked(t *testing.T) {
	r := receiver()
	body := event("charge.dispute.created", `"id":"dp_1","charge":"ch_1","payment_intent":"pi_1","amount":500,"status":"needs_response","reason":"fraudulent"`)
	request := r.Signed(strings.Replace(body, `"livemode":true`, `"livemode":false`, 1))
	r.Raises(t, request, domain.DisputeOpened)
	sourcetest.Same(t, &domain.Detail{Test: true, Dispute: &domain.Transfer{
		ID: "dp_1", Amount: sourcetest.Money(t, "5", "CZK"), Currency: "CZK", Status: "needs_response", Reason: "fraudulent",
		AdminURL: "https://dashboard.stripe.com/test/payments/pi_1",
	}}, r.Signal(t, request).Detail)
}

func TestAmountsFollowStripesOwnListOfCurrencies(t *testing.T) {
	r := receiver()
	for code, want := range map[string]string{"JPY": "5000", "MGA": "5000", "ISK": "50", "UGX": "50", "HUF": "50", "TWD": "50", "KWD": "5"} {
		body := strings.Replace(event("payment_intent.succeeded", `"id":"pi_1","amount_received":5000`), "czk", strings.ToLower(code), 1)
		sourcetest.Same(t, sourcetest.Money(t, want, code), r.Signal(t, r.Signed(body)).Detail.Amount())
	}
}

func TestAnUnknownEventIsAvailableByItsOwnNameAndTiedToItsBuyer(t *testing.T) {
	r := receiver()
	sourcetest.Same(t, domain.Signal{
		Entity: domain.Entity{Kind: "customer", ID: "cus_1"}, At: sourcetest.Now, Native: "stripe/customer.updated",
		Buyer: domain.Buyer{Email: "jana@example.com", ID: "cus_1"},
	}, r.Signal(t, r.Signed(event("customer.updated", `"id":"cus_1","object":"customer","email":"jana@example.com","status":{"a":1}`))))
}

func TestLinksThatNeedNoLoginAreMasked(t *testing.T) {
	masked := stripe.New(remote.Config{}).Mask([]byte(`{"url":"KEY","receipt_url":"KEY","hosted_invoice_url":"KEY","invoice_pdf":"KEY","client_secret":"KEY"}`))
	if strings.Contains(string(masked), "KEY") {
		t.Errorf("got %s", masked)
	}
}

func TestAnAPIKeyIsNotTakenForTheSigningSecret(t *testing.T) {
	got := stripe.New(remote.Config{}).Check(domain.Source{Settings: domain.Settings{"secret": {Text: "sk_test_CANARY"}}}).Error()
	if !strings.Contains(got, "whsec_") || strings.Contains(got, "CANARY") {
		t.Errorf("got %q", got)
	}
}

func FuzzTranslate(f *testing.F) {
	for _, topic := range slices.Sorted(maps.Keys(sale)) {
		f.Add("", event(topic, sale[topic]))
	}
	f.Add("", refunded(1, 2))
	f.Add("", `{"id":"evt_1","object":"v2.core.event","type":"v1.billing.meter.no_meter_found","created":"2026-03-14T09:30:00.000Z"}`)
	sourcetest.Fuzz(f, stripe.New(remote.Config{}), vendors.Stripe{}, "User-Agent")
}
