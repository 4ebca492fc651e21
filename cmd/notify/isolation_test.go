package main

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"notify/adapters/sandbox/inbox"
	"notify/adapters/sandbox/testdb"
	"notify/adapters/sandbox/vendors"
)

func TestADamagedShopHoldsUpNoOther(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		w.apply(agovenaShop + everythingToERP)
		w.apply(strings.Replace(agovenaShop, "kavarna", "other", 1) + everythingToERP)
		w.sellWithoutRouting(1)
		w.sql(`UPDATE shops SET sealed = wrapped_key WHERE id = 'kavarna'`)
		w.start()

		sale := vendors.Agovena{}.Sale(2, agovenaSecret, w.clock.Now())
		equal(t, "the damaged shop's answer", w.post(agovenaPath, sale.Header, sale.Body).Status, http.StatusServiceUnavailable)
		equal(t, "the other's", w.post("/webhooks/other/billing", sale.Header, sale.Body).Status, http.StatusOK)
		w.settle()
		only(t, w.received("erp"))
		equal(t, "the webhook that was set aside", only(t, w.entries("webhook.unreadable")).Shop, "kavarna")
		contains(t, w.output.String(), "shop kavarna is damaged")
	})
}

func TestADeliveryThatNotifyKeepsFailingAtBecomesADeadLetterAndFreesItsLane(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		w.apply(shoptetShop + everythingToERP)
		w.start()
		w.inbox.Script("erp", inbox.Behaviour{Status: 500, Times: 1})
		order := w.shop.PlaceOrder()
		w.advance(time.Second)
		w.shop.Pay(order.Code)
		w.settle()
		w.sql(`UPDATE log_payloads SET sealed = (SELECT wrapped_key FROM shops) WHERE entry = ` + w.entries("delivery.queued")[0].ID)
		w.pass(20*time.Minute, 30*time.Second)
		equal(t, "deliveries", mapped(w.deliveries(), func(d listedDelivery) string { return d.Status + " " + d.Fault }),
			[]string{"dead_letter internal", "delivered "})
	})
}

func TestAnOpenTransactionInAnotherDatabaseHoldsNothingUp(t *testing.T) {
	t.Parallel()
	w, neighbour := newWorld(t, testdb.Postgres(t)), newWorld(t, testdb.Postgres(t))
	open := must(neighbour.database().BeginTx(w.ctx, nil))(t)
	defer open.Rollback() //nolint:errcheck // it is only there to stay open
	must(open.ExecContext(w.ctx, `CREATE TABLE forgotten ()`))(t)

	w.apply(agovenaShop + everythingToERP)
	w.start()
	w.sell(1)
	w.settle()
	only(t, w.received("erp"))
}
