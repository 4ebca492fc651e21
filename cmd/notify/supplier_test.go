package main

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"notify/adapters/sandbox/shoptetsim"
	"notify/domain"
)

const janasAddress = "Jana Nováková, Mostecká 12, Kolín, CZ"

func TestASuppliersBuiltInMessageHasTheGoodsAndTheAddress(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(suppliers + `  - {id: acme, events: [order.paid, order.cancelled], ` + ofAcme + `, to: [acme]}
  - {id: staff, events: [order.created, order.paid], to: [chat]}`)
	w.start()
	code := w.shop.Place(sharedOrder()).Code
	w.shop.Pay(code)
	w.after(time.Minute)
	contains(t, only(t, w.received(acmesMailbox)).Text, "is paid", "3× Etiopie Guji (ETI-250)", "Ship to: "+janasAddress)
	w.shop.Cancel(code)
	w.after(time.Minute)
	w.wantOnlyAcmes(w.received(acmesMailbox)...)
	for _, message := range append(w.received("chat"), w.received(acmesMailbox)[1]) {
		lacks(t, message.Text, "Mostecká")
	}
}

func TestASuppliersListHasTheStreetsOfOrdersFromBeforeIt(t *testing.T) {
	w := sqliteWorld(t)
	before := suppliers + "  - {id: picking, template: picking-list, params: {status: nevyrizena}, to: [chat]}\n"
	w.apply(before)
	w.start()
	order := sharedOrder()
	order.Items[0].Remark = "Fine grind"
	w.shop.Place(order)
	w.after(time.Minute)
	w.apply(before + `  - {id: acme, events: [list.orders], ` + ofAcme + `, to: [acme]}`)
	w.passTo(nextMorning)
	mail := only(t, w.received(acmesMailbox))
	for _, text := range []string{mail.Text, string(only(t, mail.Attachments).Content)} {
		contains(t, text, janasAddress, "Fine grind")
		lacks(t, text, "Grinder", "may")
	}
	contains(t, only(t, w.received("chat")).Text, "To pick: 2 products")
}

func TestAnOpenDigestIsPickedAgainForItsNewReaders(t *testing.T) {
	const theirs = `template: supplier-items, params: {supplier: Mlýnky Říha}`
	for name, c := range map[string]struct{ before, after string }{
		"the whole order":  {"events: [order.created]", "events: [order.created], " + ofAcme},
		"another supplier": {theirs, "template: supplier-items, params: {supplier: Acme}"},
		"reminders":        {"template: unpaid-order, params: {after: 1m}", "template: unpaid-order, params: {after: 1m}, " + ofAcme},
	} {
		t.Run(name, func(t *testing.T) {
			w := sqliteWorld(t)
			w.apply(suppliers + "  - {id: goods, digest: 1h, to: [chat], " + c.before + "}")
			w.start()
			others := sharedOrder()
			others.Items = others.Items[1:]
			shared, foreign := w.shop.Place(sharedOrder()).Code, w.shop.Place(others).Code
			w.after(2 * time.Minute)
			w.apply(suppliers + "  - {id: goods, digest: 1h, to: [acme], " + c.after + "}")
			w.after(time.Hour)
			mail := only(t, w.received(acmesMailbox))
			mail.Text += string(only(t, mail.Attachments).Content)
			w.wantOnlyAcmes(mail)
			contains(t, mail.Text, "Digest: 1 ", shared, "Total: CZK 1,111.50", "Etiopie")
			lacks(t, mail.Text, foreign)
		})
	}
}

func TestADigestWithNoneOfTheNewItemsIsNotSent(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(suppliers + "  - {id: goods, events: [order.created], digest: 1h, to: [acme]}")
	w.start()
	w.shop.Place(janasOrder())
	w.after(time.Minute)
	w.apply(suppliers + "  - {id: goods, events: [order.created], digest: 1h, to: [acme], " + ofAcme + "}")
	w.after(time.Hour)
	equal(t, "why it was skipped", only(t, w.deliveries()).Fault, "outdated")
}

func TestAHeldDigestsFileIsAsNewAsItsMessageAndAWithheldMemberIsReported(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(strings.Replace(suppliers, `{id: acme,`, `{id: acme, quiet_hours: "08:00-14:00",`, 1) +
		`  - {id: unpaid, template: unpaid-order, params: {after: 1h}, digest: 1h, ` + ofAcme + `, to: [acme]}`)
	w.start()
	unread := w.shop.Place(sharedOrder()).Code
	w.after(time.Minute)
	edited := w.shop.Place(sharedOrder()).Code
	w.after(59 * time.Minute) // the first is gathered, and so will be read first
	w.after(time.Minute)
	w.pass(2*time.Hour, time.Hour)
	w.shop.Edit(edited, func(order *shoptetsim.Order) { order.Items[0].Quantity = 2 })
	w.settle()
	w.shop.Fail(shoptetsim.Failure{Endpoint: orderFetches, Status: http.StatusUnprocessableEntity, Times: 1})
	w.pass(3*time.Hour, time.Hour)

	mail := only(t, w.received(acmesMailbox))
	contains(t, mail.Text, edited, "CZK 741.00")
	equal(t, "amounts", sheetOf(t, mail, ',')["Amount"], []string{"741.00"})
	skipped := only(t, w.deliveries("--status", "skipped"))
	equal(t, "the other", []string{skipped.Subject, skipped.Fault}, []string{unread, "items_unknown"})
	contains(t, w.run("shops", "--json"), `"withheld"`)
}

func TestAParcelIsCountedFromWhenItBecameReadyAndToldOnce(t *testing.T) {
	w := withReadyRule(t, "parcel-not-collected")
	parcel := w.shop.Ship(w.shop.Place(janasOrder()).Code)
	for _, mails := range []int{0, 1, 1, 1} {
		w.shop.SetShipmentStatus(parcel, "ready_for_pickup")
		equal(t, "mails", len(w.after(37*time.Hour)), mails)
	}
	contains(t, only(t, w.after(5*domain.Day)), "for 3 days")
}

func TestAnInvoiceThatIsCreditedInFullIsNotOverdue(t *testing.T) {
	w := withReadyRule(t, "overdue-invoice")
	small, large := w.shop.Place(janasOrder()).Code, w.shop.Place(sharedOrder()).Code
	whole, partly := w.shop.IssueInvoice(small), w.shop.IssueInvoice(large)
	w.after(time.Hour)
	w.shop.IssueCreditNote(small, whole, "")
	w.shop.IssueCreditNote(small, partly, "")
	contains(t, only(t, w.after(16*domain.Day)), partly)
	contains(t, w.latestMail(), "Credited: CZK 1,210.50")
}
