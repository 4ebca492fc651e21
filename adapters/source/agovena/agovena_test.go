package agovena_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strings"
	"testing"
	"time"

	"notify/adapters/channel/httphook"
	"notify/adapters/outbound"
	"notify/adapters/sandbox/vendors"
	"notify/adapters/source/agovena"
	"notify/adapters/source/sourcetest"
	"notify/domain"
)

func receiver() *sourcetest.Receiver { return sourcetest.NewReceiver(agovena.New(), vendors.Agovena{}) }

func envelope(event, data string) string {
	return fmt.Sprintf(`{"id":"e1","type":%q,"created_at":"2026-03-14T10:30:00+01:00","data":{%s}}`, event, data)
}

func TestContract(t *testing.T) { sourcetest.Contract(t, agovena.New(), vendors.Agovena{}) }

func TestOneMatchingCandidateIsEnough(t *testing.T) {
	r := receiver()
	right := r.Sale(1).Header.Get("X-Agovena-Signature")
	for header, want := range map[string]bool{
		"v1=00," + right: true, " " + right + " ; v1=00": true, "v2=a;v1=b, " + right + ",": true,
		strings.TrimPrefix(right, "v1="): false, "v2" + right[2:]: false, "v1=,;": false,
	} {
		if _, err := r.Verify(r.Sale(1).With("X-Agovena-Signature", header)); (err == nil) != want {
			t.Errorf("%q gave %v", header, err)
		}
	}
}

func TestARepeatHasTheSameDeliveryOrEnvelope(t *testing.T) {
	r := receiver()
	const delivery = "X-Agovena-Delivery"
	first := r.Sale(1)
	sourcetest.Same(t, true, r.Repeats(t, first, first.With(delivery, "another")))
	sourcetest.Same(t, true, r.Repeats(t, first, r.Sale(2).With(delivery, first.Header.Get(delivery))))
	sourcetest.Same(t, false, r.Repeats(t, first.With(delivery, ""), r.Sale(2).With(delivery, "")))
	sourcetest.Same(t, false, r.Repeats(t, r.Signed(`{"id":"x"}`, delivery, "y"), r.Signed(`{"id":"y"}`, delivery, "x")))
}

func TestTheUnsignedEventHeaderRecordsNoPayment(t *testing.T) {
	r := receiver()
	r.Raises(t, r.Sale(1).With("X-Agovena-Event", "order.paid"), domain.OrderCreated)
}

func TestAllSixEventsAreTranslated(t *testing.T) {
	now, euros := sourcetest.Now, sourcetest.Money(t, "12.00", "EUR")
	ref := domain.OrderRef{OrderID: "7"}
	for event, c := range map[domain.EventName]struct {
		data, id string
		detail   domain.Detail
	}{
		domain.OrderCreated: {`"order_id":9007199254740993,"order_number":"A-7","status":"pending","payment_status":null,"total":120000,"currency":"JPY"`, "9007199254740993",
			domain.Detail{Order: &domain.Order{
				ID: "9007199254740993", Number: "A-7", Total: sourcetest.Money(t, "1200", "JPY"), Currency: "JPY",
				Status: "pending", Paid: new(false), CreatedAt: now, ChangedAt: now,
			}}},
		domain.OrderPaid: {`"order_id":"7","order_number":7,"status":"paid","payment_status":null,"total":1200,"currency":"kwd"`, "7",
			domain.Detail{Order: &domain.Order{
				ID: "7", Number: "7", Total: sourcetest.Money(t, "12", "KWD"), Currency: "KWD", Status: "paid", Paid: new(true), ChangedAt: now,
			}}},
		domain.OrderCancelled: {`"order_id":7,"status":"cancelled","payment_status":"refunded","total":null,"currency":null`, "7",
			domain.Detail{Order: &domain.Order{ID: "7", Number: "7", Status: "cancelled", Paid: new(true), Cancelled: true, ChangedAt: now}}},
		domain.PaymentRecorded: {`"payment_id":3,"order_id":7,"status":"paid","amount":1200,"currency":"EUR"`, "3",
			domain.Detail{Payment: &domain.Transfer{ID: "3", OrderRef: ref, Amount: euros, Currency: "EUR", Status: "paid"}}},
		domain.RefundRecorded: {`"refund_id":4,"order_id":7,"status":"completed","amount":1200,"currency":"EUR"`, "4",
			domain.Detail{Refund: &domain.Transfer{ID: "4", OrderRef: ref, Amount: euros, Currency: "EUR", Status: "completed"}}},
		domain.CreditNoteIssued: {`"credit_note_id":5,"invoice_id":6,"order_id":7,"amount":1200,"currency":"EUR"`, "5",
			domain.Detail{CreditNote: &domain.Document{ID: "5", OrderRef: ref, InvoiceID: "6", Amount: euros, Currency: "EUR"}}},
	} {
		t.Run(string(event), func(t *testing.T) {
			want := domain.Signal{
				Entity: domain.Entity{Kind: event.Kind(), ID: c.id}, At: now,
				Events: []domain.EventName{event}, Native: "agovena/" + event, Detail: &c.detail,
			}
			if event.Kind() != domain.KindOrder {
				want.Order, want.Detail.CreatedAt = "7", now
			}
			r := receiver()
			sourcetest.Same(t, want, r.Signal(t, r.Signed(envelope(string(event), c.data))))
		})
	}
}

func TestAnUnknownEventIsAvailableByItsOwnName(t *testing.T) {
	r := receiver()
	want := domain.Signal{Entity: domain.Entity{Kind: "event", ID: "e1"}, At: sourcetest.Now, Native: "agovena/ticket.opened"}
	sourcetest.Same(t, want, r.Signal(t, r.Signed(envelope("ticket.opened", `"total":{"open":1}`))))
}

func TestAnUnreadableBodySaysWhy(t *testing.T) {
	r := receiver()
	r.Unreadable(t, r.Signed(`{"embeds":[]}`), "Discord")
	r.Unreadable(t, r.Signed(envelope("refund.recorded", `"order_id":7`)), "refund_id")
	r.Unreadable(t, r.Signed(envelope("order.paid", `"order_id":7,"total":12.5,"currency":"EUR"`)), "minor units")
}

func TestNotifysOwnDeliveryIsAcceptedWithItsHeadersRenamed(t *testing.T) {
	delivered := make(chan vendors.Request, 1)
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, request *http.Request) {
		body, _ := io.ReadAll(request.Body)
		renamed := vendors.Request{Header: http.Header{}, Body: body}
		for name, values := range request.Header {
			renamed.Header[strings.Replace(name, "X-Notify-", "X-Agovena-", 1)] = values
		}
		delivered <- renamed
	}))
	defer server.Close()
	client := outbound.New(outbound.Config{Allow: []netip.Prefix{netip.MustParsePrefix("127.0.0.0/8")}})
	defer client.Close()

	now := sourcetest.Now
	order := domain.Order{
		ID: "2026000123", Number: "2026000123", Total: sourcetest.Money(t, "1210.50", "CZK"), Currency: "CZK",
		Status: "pending", Paid: new(false), CreatedAt: now, ChangedAt: now,
	}
	outcome := httphook.New(client, func() time.Time { return now }).Send(t.Context(),
		domain.Destination{Settings: domain.Settings{"url": {Text: domain.Secret(server.URL)}, "secret": {Text: sourcetest.Secret}}},
		domain.OutboundMessage{DeliveryID: "d1", EnvelopeID: "e1", Event: domain.Event{Name: domain.OrderCreated, At: now, Detail: domain.Detail{Order: &order}}})
	if outcome.Disposition != domain.Accepted {
		t.Fatalf("sending gave %+v", outcome)
	}
	signal := receiver().Signal(t, <-delivered)
	sourcetest.Same(t, []domain.EventName{domain.OrderCreated}, signal.Events)
	sourcetest.Same(t, &order, signal.Detail.Order)
}

func FuzzTranslate(f *testing.F) {
	for _, event := range agovena.New().Yields() {
		f.Add("", envelope(string(event), `"order_id":"7","payment_id":3,"refund_id":4,"credit_note_id":5,"amount":-1,"currency":"KWD"`))
	}
	sourcetest.Fuzz(f, agovena.New(), vendors.Agovena{}, "X-Agovena-Event")
}

func BenchmarkVerify(b *testing.B) {
	r := receiver()
	sale := r.Sale(1)
	for b.Loop() {
		if _, err := r.Verify(sale); err != nil {
			b.Fatal(err)
		}
	}
}
