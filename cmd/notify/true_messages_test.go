package main

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"notify/adapters/sandbox/inbox"
	"notify/adapters/sandbox/vendors"
)

// updateAtTill sends a WooCommerce order as it is now, placed at the given time.
func (w *world) updateAtTill(id int64, placed time.Time, replacements ...string) {
	w.t.Helper()
	const modified, layout = `"date_modified_gmt":"`, "2006-01-02T15:04:05"
	woo := vendors.WooCommerce{}
	w.ringUpEdited(woo, woo.Sale(id, tillSecret, placed).With("X-WC-Webhook-Topic", "order.updated"),
		append(replacements, modified+placed.UTC().Format(layout), modified+w.clock.Now().UTC().Format(layout))...)
}

func TestOnlyAnOrderKnownToAwaitPaymentIsCalledUnpaid(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(tillShop("woocommerce") + mailRules(unpaidAfter("1h")))
	w.start()
	for i, edits := range [][]string{
		{},
		{"on-hold", "failed"},
		{"on-hold", "refunded"},
		{`"total":"1210.50"`, `"total":"0.00"`},
		{"on-hold", "processing", `"date_paid_gmt":null`, `"date_paid_gmt":"garbage"`},
		{`"on-hold"`, "false"},
	} {
		w.updateAtTill(int64(i+1), w.clock.Now(), edits...)
	}
	w.advance(time.Minute)
	w.advance(time.Hour)
	equal(t, "titles", sortedTogether(w.mailedTitles()), []string{
		"Order 1 for CZK 1,210.50 is still unpaid after 61 minutes", "Order 2 for CZK 1,210.50 is still unpaid after 61 minutes",
		"Reminder: New order 5 for CZK 1,210.50", "Reminder: New order 6 for CZK 1,210.50",
	})
}

func TestAShopifyReminderSaysWhatIsLeftToPay(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(tillShop("shopify") + mailRules(unpaidAfter("1h")))
	w.start()
	remind := func(id int64, status string) {
		w.ringUpEdited(vendors.Shopify{}, vendors.Shopify{}.Sale(id, tillSecret, w.clock.Now()), `"financial_status":"pending"`, `"financial_status":`+status)
		w.advance(time.Hour)
	}
	remind(1, `"voided"`)
	equal(t, "for a voided payment", w.mailedTitles(), nil)
	remind(2, `"partially_paid","total_outstanding":"10.00"`)
	contains(t, w.latestMail(), "still unpaid", "To pay: CZK 10.00")
	remind(3, "null")
	contains(t, w.latestMail(), "could not be judged")
	lacks(t, w.latestMail(), "unpaid")
}

func TestAWaitAcrossATimeWithTheSourceOffIsNotEvaluated(t *testing.T) {
	w := sqliteWorld(t)
	rules, placed := mailRules(unpaidAfter("1h")), w.clock.Now()
	w.apply(tillShop("woocommerce") + rules)
	w.start()
	pay := w.sellAtTill(1)
	w.sellAtTill(2)
	w.apply(tillShop("woocommerce", "enabled: false") + rules)
	w.advance(time.Minute)
	pay()
	w.apply(tillShop("woocommerce") + rules)
	w.advance(time.Minute)
	w.updateAtTill(2, placed)
	w.advance(58 * time.Minute)
	equal(t, "titles", sortedTogether(w.mailedTitles()), []string{
		"Order 2 for CZK 1,210.50 is still unpaid after 1 hour", "Reminder: New order 1 for CZK 1,210.50",
	})
}

// describeTransfer sends an Agovena payment or refund of 129.90 CZK.
func (w *world) describeTransfer(kind string, id int, status string) {
	w.t.Helper()
	body := fmt.Appendf(nil, `{"id":"%s-%d-%s","type":"%[1]s.recorded","created_at":%[4]q,"data":{"%[1]s_id":%[2]d,"status":%[3]q,"amount":12990,"currency":"CZK"}}`,
		kind, id, status, w.clock.Now().Format(time.RFC3339))
	w.ringUpEdited(vendors.Agovena{}, vendors.Request{Header: http.Header{}, Body: body})
}

const paymentsToMailAndERP = `destinations:
  - {id: owner, type: email, to: [` + ownersMailbox + `]}
  - {id: erp, type: http, url: "${HTTP_erp}", secret: ` + erpSecret + `}
rules:
  - {id: all, events: ["*"], to: [owner, erp]}
`

func TestMoneyThatDidNotMoveIsNotCalledReceived(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(tillShop("agovena") + paymentsToMailAndERP)
	w.start()
	w.describeTransfer("payment", 1, "failed")
	w.describeTransfer("payment", 2, "pending")
	w.describeTransfer("payment", 2, "paid")
	w.describeTransfer("refund", 1, "failed")
	equal(t, "titles", w.mailedTitles(), []string{
		"Payment failed: CZK 129.90", "Payment pending: CZK 129.90", "Payment received: CZK 129.90", "Refund failed: CZK 129.90",
	})
	equal(t, "events for the program", len(w.received("erp")), 4)
	contains(t, string(w.received("erp")[0].Body), "payment.recorded")
}

func TestAHeldSummaryIsCountedAgain(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(tillShop("woocommerce") + mailRules(`id: day, template: daily-summary, params: {at: "12:00"}`))
	w.start()
	placed := w.clock.Now()
	w.sellAtTill(1)
	w.inbox.Script(ownersMailbox, inbox.Behaviour{Status: 451, Stage: inbox.AfterBody})
	w.advance(2 * time.Hour)
	w.advance(time.Second)
	w.updateAtTill(1, placed, "on-hold", "cancelled")
	w.sellAtTill(2)
	w.updateAtTill(3, w.clock.Now(), "on-hold", "failed")
	w.updateAtTill(4, w.clock.Now(), "on-hold", "refunded")
	w.inbox.Fix(ownersMailbox)
	w.pass(10*time.Minute, 30*time.Second)
	equal(t, "titles", w.mailedTitles(), []string{"Today so far: 3 orders"})
	contains(t, strings.Join(strings.Fields(w.latestMail()), " "), "Revenue: CZK 1,210.50", "is not in the revenue: 2")
}

func TestADigestTotalsEachOrderOnce(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		w.apply(tillShop("woocommerce") + mailRules(`id: moves, template: status-changed, digest: 1h`))
		w.start()
		placed := w.clock.Now()
		w.sellAtTill(1)
		w.sellAtTill(2)
		for _, status := range []string{"pending", "processing", "completed"} {
			w.advance(time.Minute)
			w.updateAtTill(1, placed, "on-hold", status)
		}
		w.updateAtTill(2, placed, "on-hold", "completed")
		w.advance(time.Hour)
		contains(t, w.latestMail(), "4 changes of order status", "Total: CZK 2,421.00")
	})
}

func TestADigestSaysWhatItsFiguresLeaveOut(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(tillShop("shopify") + mailRules(ruleForNewOrders+`, digest: 1h`))
	w.start()
	for i, edits := range [][]string{{}, {`"test":false`, `"test":true`}, {`"CZK"`, `"Kč"`}} {
		w.ringUpEdited(vendors.Shopify{}, vendors.Shopify{}.Sale(int64(i+1), tillSecret, w.clock.Now()), edits...)
	}
	w.advance(time.Hour)
	equal(t, "titles", w.mailedTitles(), []string{"Digest: 2 new orders"})
	contains(t, w.latestMail(), "Total: CZK 1,210.50", "not in the total: 1", "not counted: 1", "[TEST]")
}

func TestADigestDoesNotCountAFailedPaymentAsReceived(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(tillShop("agovena") + mailRules(`id: money, events: [payment.recorded], digest: 1h`))
	w.start()
	w.describeTransfer("payment", 1, "failed")
	w.describeTransfer("payment", 2, "paid")
	w.advance(time.Hour)
	contains(t, w.latestMail(), "1 payment received", "Total: CZK 129.90", "not counted: 1")
}

func TestAFailureThatArrivesAfterItsSuccessGoesOnlyToPrograms(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(tillShop("stripe") + paymentsToMailAndERP)
	w.start()
	for i, eventType := range []string{"succeeded", "payment_failed"} {
		body := fmt.Appendf(nil, `{"id":"evt_%d","type":"payment_intent.%s","created":%d,"livemode":true,"data":{"object":{"id":"pi_1","currency":"jpy","amount":5000}}}`,
			i, eventType, w.clock.Now().Unix()-int64(600*i))
		w.ringUpEdited(vendors.Stripe{}, vendors.Request{Header: http.Header{}, Body: body})
	}
	equal(t, "titles", w.mailedTitles(), []string{"Payment received: ¥5,000"})
	equal(t, "events for the program", len(w.received("erp")), 2)
}
