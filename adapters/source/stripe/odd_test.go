package stripe_test

import (
	"testing"

	"notify/adapters/source/sourcetest"
	"notify/domain"
)

func TestAnOddMemberCostsOnlyItself(t *testing.T) {
	r := receiver()
	strict := []string{"type", "data.previous_attributes.amount_refunded"}
	for _, name := range []string{
		"id", "payment_intent", "charge", "payment_status", "captured", "currency",
		"amount_total", "amount_received", "amount_captured", "amount_paid", "amount_refunded",
	} {
		strict = append(strict, "data.object."+name)
	}
	checkout := sourcetest.Sample{Request: r.Sale(1), Strict: strict}
	r.ToleratesOddMembers(t, checkout)
	r.BoundsItsLists(t, checkout)
	for topic, object := range sale {
		r.ToleratesOddMembers(t, sourcetest.Sample{Request: r.Signed(event(topic, object)), Strict: strict})
	}
	refund := sourcetest.Sample{Strict: strict, Request: r.Signed(event("charge.refunded",
		`"id":"ch_1","amount_refunded":500,"refunds":{"data":[{"id":"re_1","reason":"duplicate"}]}`))}
	r.ToleratesOddMembers(t, refund)
	r.BoundsItsLists(t, refund)

	if r.Signal(t, r.Signed(r.Changed(t, `"livemode":"yes"`))).Detail.Test {
		t.Error("an odd livemode made a test of a payment")
	}
}

func TestAskingFor3DSecureIsNoFailure(t *testing.T) {
	r := receiver()
	for _, body := range []string{
		event("invoice.payment_failed", `"id":"in_1","payment_intent":"pi_1","charge":null,"attempt_count":1,"amount_due":100`),
		event("invoice.payment_failed", `"id":"in_1","payment_intent":"pi_1","charge":"ch_1","attempt_count":0,"amount_due":100`),
		event("invoice.payment_failed", `"id":"in_1","payment_intent":{"id":"pi_1","status":"requires_action"},"charge":"ch_1","amount_due":100`),
		event("payment_intent.payment_failed", `"id":"pi_1","amount":100,"status":"requires_action"`),
		event("payment_intent.payment_failed", `"id":"pi_1","amount":100,"last_payment_error":{"code":"authentication_required"}`),
		event("payment_intent.payment_failed", `"id":"pi_1","amount":100,"last_payment_error":{"code":"card_declined","decline_code":"authentication_required"}`),
		event("charge.failed", `"id":"ch_1","payment_intent":"pi_1","amount":100,"failure_code":"authentication_required"`),
	} {
		if signal := r.Signal(t, r.Signed(body)); len(signal.Events) > 0 || signal.Remark.IsZero() {
			t.Errorf("%s gave %+v", body, signal)
		}
	}
	r.Raises(t, r.Signed(event("payment_intent.payment_failed",
		`"id":"pi_1","amount":100,"status":"requires_payment_method","last_payment_error":{"code":"payment_intent_authentication_failure"}`)), domain.PaymentFailed)
	r.Raises(t, r.Signed(event("invoice.payment_failed",
		`"id":"in_2","payment_intent":"pi_2","charge":"ch_2","attempt_count":1,"amount_due":100`)), domain.PaymentFailed)
}

// The events are those that docs/sources.md advises for Checkout.
func TestACheckoutsDeclinedCardIsAnnouncedOnce(t *testing.T) {
	r := receiver()
	declined := r.Signed(event("payment_intent.payment_failed", `"id":"pi_1","amount":121050,"last_payment_error":{"code":"card_declined"}`))
	r.Raises(t, declined, domain.PaymentFailed)
	r.Raises(t, declined)
	r.Raises(t, r.Signed(event("checkout.session.async_payment_failed", `"id":"cs_1","payment_intent":"pi_1","amount_total":121050`)))
	r.Raises(t, r.Signed(event("checkout.session.completed", sale["checkout.session.completed"])), domain.PaymentRecorded)
	r.Raises(t, r.Signed(event("checkout.session.async_payment_succeeded", sale["checkout.session.async_payment_succeeded"])))
}
