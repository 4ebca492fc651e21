package main

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"notify/adapters/sandbox/shoptetsim"
	"notify/adapters/sandbox/vendors"
)

func TestAnOrderThatTakesAnErasedOnesNumberIsAnnouncedAsIfNobodyWereErased(t *testing.T) {
	renumber := func(w *world, code string, options ...shoptetsim.Option) {
		his := w.placeAtShoptet(milan)
		w.advance(time.Minute)
		w.shop.Renumber(his, code, options...)
	}
	for name, takeOver := range map[string]func(w *world, code string){
		"renumbered":        func(w *world, code string) { renumber(w, code) },
		"renumbered unseen": func(w *world, code string) { renumber(w, code, shoptetsim.Silently) },
		"placed unseen": func(w *world, code string) {
			order := w.shop.SampleOrder()
			order.Code, order.Customer = code, milan.atShoptet()
			w.shop.Place(order, shoptetsim.Silently)
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			announced := func(erase bool) []string {
				w := newWorld(t, "")
				w.apply(shoptetShop + `destinations: [{id: team, type: email, to: [team@example.com]}]
rules:
  - {id: orders, events: [order.created, order.paid, order.cancelled], to: [team]}
  - {id: invoices, events: [invoice.issued], to: [team], message: {title: "Invoice for {{ invoice.customer.name }}"}}`)
				w.start()
				code := w.placeAtShoptet(zdena)
				if w.advance(time.Minute); erase {
					w.eraseBuyer(zdena)
				}
				w.shop.DeleteOrder(code, shoptetsim.Silently)
				takeOver(w, code)
				for _, act := range []func(){func() { w.shop.IssueInvoice(code) }, func() { w.shop.Pay(code) }, func() { w.shop.Cancel(code) }} {
					w.advance(time.Minute)
					act()
				}
				w.pass(2*time.Hour, time.Hour)
				return titles(w.news("team@example.com"))
			}
			usual := announced(false)
			contains(t, fmt.Sprint(usual), "Invoice for Kim "+milan.mark)
			equal(t, "messages", announced(true), usual)
		})
	}
}

// stripeCharge and stripeIntent all quote the same order.
func (w *world) stripeCharge(id int64, email, mark string) {
	w.stripeEvent(id, "charge.succeeded", fmt.Sprintf(`"id":"ch_%d","object":"charge","payment_intent":"pi_3Q%[1]d",`+
		`"metadata":{"order_id":"7"},"billing_details":{"email":%q,"name":"Kim %s"}`, id, email, mark))
}

// stripeIntent names nobody, and has the mark only in its free text.
func (w *world) stripeIntent(id, charge int64, mark string) {
	w.stripeEvent(id, "payment_intent.succeeded", fmt.Sprintf(`"id":"pi_3Q%d","object":"payment_intent",`+
		`"metadata":{"order_id":"7"},"description":"For %s"`, charge, mark))
}

func (w *world) wooOrderOfAccount(topic string, id int64, placed time.Time, b buyer) {
	w.wooOrder(topic, id, placed, b, `"customer_id":0`, `"customer_id":3`)
}

func TestWhoeverSharesAnIdWithABuyerIsNeitherExportedNorErased(t *testing.T) {
	for name, history := range map[string]func(w *world){
		"an account": func(w *world) {
			for i, b := range []buyer{zdena, milan, zdena.mistyped(), {mark: milan.mark}} {
				w.wooOrderOfAccount("order.created", int64(1+i), w.clock.Now(), b)
			}
		},
		"a customer id at another site": func(w *world) {
			w.wooOrderOfAccount("order.created", 1, w.clock.Now(), zdena)
			w.apply(strings.Replace(everySource, "type: woocommerce,", "type: woocommerce, domain: new.example,", 1) + everyUse)
			request := vendors.WooCommerce{}.Sale(2, redactingSecret, w.clock.Now()).With("X-WC-Webhook-Source", "https://new.example/")
			request.Body = buyer{mark: milan.mark}.inPlaceOfJana(request.Body, `"customer_id":0`, `"customer_id":3`, "BuyersKey", "Other")
			w.sendTo("web", vendors.WooCommerce{}, request)
		},
		"an order's id in payments": func(w *world) {
			w.stripeCharge(1, zdena.email, zdena.mark)
			w.stripeCharge(2, "", zdena.mark)
			w.stripeIntent(13, 3, zdena.mark)
			w.stripeCharge(4, "", milan.mark)
			w.stripeIntent(15, 5, milan.mark)
			w.stripeCharge(5, milan.email, milan.mark)
			w.stripeDispute(25, 5, milan)
			w.stripeIntent(16, 6, milan.mark)
			w.stripeEvent(26, "charge.updated", `"id":"ch_6","object":"charge","payment_intent":"pi_3Q6","billing_details":{"name":"Kim Milanmark"}`)
		},
		"a number that passed to her": func(w *world) {
			his, hers := w.placeAtShoptet(milan), w.placeAtShoptet(zdena)
			w.advance(time.Minute)
			w.shop.DeleteOrder(his, shoptetsim.Silently)
			w.shop.Renumber(hers, his)
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := busyWorld(t)
			history(w)
			w.advance(time.Second)
			h := buyerHistory{world: w}
			his := h.payloadsOfOthers()
			exported := w.run("export", "kavarna", "--customer", zdena.email)
			contains(t, exported, zdena.mark)
			lacks(t, exported, milan.mark)
			w.eraseBuyer(zdena)
			w.advance(2 * time.Minute)
			equal(t, "his payloads", h.payloadsOfOthers(), his)
			lacks(t, w.readablePayloads(), zdena.mark)
		})
	}
}

func TestWhatComesLaterUnderAnErasedBuyersIdIsJudgedByItsName(t *testing.T) {
	w := busyWorld(t)
	placed := w.clock.Now()
	w.wooOrderOfAccount("order.created", 1, placed, zdena)
	w.stripeCharge(1, zdena.email, zdena.mark)
	w.advance(time.Hour)
	w.eraseBuyer(zdena)
	w.advance(10 * time.Minute)

	w.wooOrderOfAccount("order.updated", 2, placed, milan)
	w.wooOrderOfAccount("order.updated", 3, placed, zdena.mistyped())
	w.stripeCharge(2, "", zdena.mark)
	w.stripeIntent(13, 3, "Olgamark")
	w.stripeCharge(3, others[1].email, others[1].mark)
	w.advance(2 * time.Minute)
	contains(t, w.readablePayloads(), milan.email, others[1].email, "For Olgamark")
	lacks(t, w.readablePayloads(), zdena.mark)
}

func TestAnExportWithholdsWhatAnOrderGotWhileItMayHaveBeenAnothers(t *testing.T) {
	w := busyWorld(t)
	placed := w.clock.Now()
	for i, holders := range [][]buyer{{zdena, milan}, {milan, zdena}, {zdena, {mark: milan.mark}}} {
		order := int64(10 * (i + 1))
		for j, holder := range holders {
			w.shopifyOrder("orders/updated", order, placed, holder)
			w.shopifyRefund(order+int64(1+j), order, holder)
			w.advance(time.Second)
		}
	}
	w.advance(10 * time.Minute)
	exported := w.run("export", "kavarna", "--customer", zdena.email)
	contains(t, exported, "Refund/11", "Refund for the account of "+zdena.mark)
	lacks(t, exported, milan.mark)
}
