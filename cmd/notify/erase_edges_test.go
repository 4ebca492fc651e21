package main

import (
	"net/http"
	"net/url"
	"testing"
	"time"

	"notify/adapters/sandbox/vendors"
)

func TestShopifysRedactionErasesTheOrdersThatItLists(t *testing.T) {
	w := busyWorld(t)
	w.shopifyOrder("orders/create", 1, w.clock.Now(), buyer{zdena.mark, ""})
	w.shopifyOrder("orders/create", 2, w.clock.Now(), milan)
	w.advance(time.Hour)
	request := vendors.Shopify{}.Sale(9, redactingSecret, w.clock.Now()).With("X-Shopify-Topic", "customers/redact")
	request.Body = []byte(`{` + redactedShop + `,"customer":{"id":5,"email":"` + zdena.email + `"},"orders_to_redact":[1]}`)
	w.sendTo("store", vendors.Shopify{}, request)
	w.pass(2*time.Minute, time.Minute)
	lacks(t, w.readablePayloads(), zdena.mark)
	contains(t, w.readablePayloads(), milan.mark)
}

func TestAnAddressThatStripeGivesAsAReferenceIsNoOrdersNumber(t *testing.T) {
	w := busyWorld(t)
	w.stripeEvent(1, "checkout.session.completed", `"id":"cs_1","object":"checkout.session","amount_total":1000,"mode":"payment","payment_status":"paid",`+
		`"payment_intent":"pi_1","client_reference_id":"`+zdena.email+`","customer_details":{"email":"`+zdena.email+`"}`)
	w.eraseBuyer(zdena)
	only(t, w.entries("event.raised"))
	lacks(t, w.run("log", "--json"), zdena.email)
}

func TestErasureSparesALongerAddressAndShowsWhatItKeptFromBeingSent(t *testing.T) {
	w := sqliteWorld(t)
	owner := w.openConsole(everySource + `
destinations: [{id: team, type: email, to: [team@example.com], quiet_hours: "08:00-12:00"}]
rules: [{id: orders, template: new-order, to: [team]}]`)
	w.shopifyOrder("orders/create", 1, w.clock.Now(), buyer{milan.mark, "o'" + zdena.email})
	w.shopifyOrder("orders/create", 2, w.clock.Now(), buyer{milan.mark, "č" + zdena.email})
	w.shopifyOrder("orders/create", 3, w.clock.Now(), milan, "Zvoňte dvakrát", "Invoice to '"+zdena.email+"'")
	w.eraseBuyer(zdena)
	w.pass(4*time.Hour, time.Hour)
	equal(t, "statuses", statuses(w.deliveries()), []string{"delivered", "delivered", "skipped"})
	owner.get(consoleBase + "?lang=en")
	equal(t, "orders", only(t, w.wantConcerns(owner, "erased_unsent/team")).Orders, 1)
}

func TestAnAddressWithACharacterThatCannotBeSeenIsRefused(t *testing.T) {
	w := sqliteWorld(t)
	owner := w.openConsole("shop: kavarna\n")
	owner.post(consoleBase+"/new-destination", url.Values{"type": {"email"}, "to": {"eva\u200b@example.com"}}).want(http.StatusUnprocessableEntity)
}
