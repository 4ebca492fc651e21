package main

import (
	"fmt"
	"net/http"
	"net/url"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"notify/ports/cli"
)

type buyerExport struct {
	Customer string
	Orders   []string
	Records  []struct{ Type string }
	Withheld []struct{ Type string }
}

func TestAnExportHasAllOfTheBuyerAndNothingOfOthers(t *testing.T) {
	w := busyWorld(t)
	now := w.clock.Now()
	w.shopifyOrder("orders/create", 1, now, zdena.mistyped())
	w.shopifyOrder("orders/updated", 1, now, zdena)
	w.shopifyRefund(2, 1, zdena)
	// A gift for her, and an order that was hers only by mistake.
	w.shopifyOrder("orders/create", 3, now, milan, "Zvoňte dvakrát", "For "+zdena.email)
	w.wooOrder("order.created", 4, now, zdena)
	w.advance(time.Second)
	w.wooOrder("order.updated", 4, now, others[1])
	w.advance(10 * time.Minute)

	printed := w.run("export", "kavarna", "--customer", " Zdena.K@example.com")
	contains(t, printed, zdena.mistyped().email, "Dlouhá 12", "the account of "+zdena.mark, "New #1 of", "Listed #1 of")
	lacks(t, printed, milan.mark, others[1].mark, "team@", "owner@", "BuyersKey")
	export := only(t, jsonLines[buyerExport](t, printed))
	equal(t, "orders", export.Orders, []string{"#1", "4"})
	contains(t, fmt.Sprint(export.Withheld), "webhook.received", "delivery.released")
	equal(t, "a stranger's records", only(t, jsonLines[buyerExport](t, w.run("export", "kavarna", "--customer", "no@example.com"))).Records, nil)
	equal(t, "an empty address", w.try("export", "kavarna", "--customer", "").status, cli.WrongUsage)
}

func TestAnOwnerExportsAndErasesABuyerAlsoInASuspendedShop(t *testing.T) {
	w := busyWorld(t)
	code := w.placeAtShoptet(zdena)
	w.placeAtShoptet(milan)
	w.settle()
	owner, program := w.signInTo("kavarna"), w.apiFor("kavarna")
	w.run("shops", "suspend", "kavarna", "--reason", "unpaid")

	page := owner.get(consoleBase + "/settings/privacy?lang=en")
	contains(t, page.press("Find", url.Values{"email": {"zdena"}}).mistakeAt("email"), "not an email address")
	found := page.press("Find", url.Values{"email": {zdena.email}}).want(http.StatusOK, code, "erased for good", "cancelled, that may not be announced")
	contains(t, found.press("Download as JSON", nil).want(http.StatusOK).body, zdena.mark)
	erased := found.press("Erase for good", nil).want(http.StatusOK, "was erased")
	lacks(t, w.readablePayloads()+erased.body+erased.url.String()+found.url.String(), zdena.mark, "zdena")

	milans := `{"email": "` + milan.email + `"}`
	program.call(http.MethodPost, "/customers/erase", `{"email": "milan"}`).status(http.StatusUnprocessableEntity)
	program.call(http.MethodPost, "/customers/erase?dry_run=true", milans).status(http.StatusOK, `"erased":0`, `"details":1`)
	program.call(http.MethodPost, "/customers/export", milans).status(http.StatusOK, milan.mark)
	program.call(http.MethodPost, "/customers/erase", milans).status(http.StatusOK)
	lacks(t, w.readablePayloads(), milan.mark)

	acts := mapped(w.entries("data.exported", "data.erased"), func(entry loggedEntry) string { return entry.Type + " " + entry.By })
	equal(t, "acts", len(acts), 4)
	contains(t, acts[0]+acts[1], "data.exported", "data.erased", "console")
	contains(t, acts[2]+acts[3], "data.exported", "data.erased", "API")
	owner.get(consoleBase+"/settings/changes").want(http.StatusOK, "A customer's data was erased", "A customer's data was downloaded")
	lacks(t, w.run("log", "--json")+w.output.String(), zdena.email, milan.email)
}

func TestInABrowserABuyerIsFoundAndErased(t *testing.T) {
	w := sqliteWorld(t)
	b := w.browseConsole(everySource + everyUse + `  - {id: watched, events: [order.created], when: 'order.customer.email == "` + zdena.email + `"', to: [team]}`)
	code := w.placeAtShoptet(zdena)
	w.advance(10 * time.Minute)
	b.fitsAPhone(w.publicURL + consoleBase + "/settings/privacy")
	b.typeIn("#f-email", zdena.email)
	b.open("main button.primary")
	b.sees("main", code)
	equal(t, "faults on a phone", must(chromedp.Run(b.ctx, chromedp.Evaluate[string](phoneFaults)))(t), "")
	b.do(chromedp.EmulateViewport(1100, 900))
	b.open("button.destroy")
	b.sees("main", "Údaje zákazníka byly vymazány")
	lacks(t, w.readablePayloads(), zdena.mark)
}
