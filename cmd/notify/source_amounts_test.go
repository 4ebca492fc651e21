package main

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"notify/adapters/sandbox/vendors"
)

const newOrdersToMailAndERP = `destinations:
  - {id: owner, type: email, to: [` + ownersMailbox + `]}
  - {id: erp, type: http, url: "${HTTP_erp}", secret: ` + erpSecret + `}
rules:
  - {id: new, events: [order.created], when: order.total > 0, to: [owner, erp]}
`

func TestAnAmountIsTrueInAnyCurrencyAndPrecision(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(tillShop("agovena", "precision: {huf: 0, BTC: 6}") + newOrdersToMailAndERP)
	w.start()
	for i, c := range []struct{ code, sent, written, posted string }{
		{"JPY", "500000", "¥5,000", `"total":5000}`},
		{"HUF", "12990", "HUF 12,990.00", `"total":1299000}`},
		{"IRT", "125000000", "IRT 1,250,000", `"precision":2,"status":"pending","total":125000000}`},
		{"BTC", "1250", "BTC 0.00125", `"precision":5,"status":"pending","total":125}`},
	} {
		w.ringUpEdited(vendors.Agovena{}, vendors.Agovena{}.Sale(int64(i+1), tillSecret, w.clock.Now()), "CZK", c.code, "121050", c.sent)
		contains(t, w.latestMail(), c.written)
		contains(t, string(w.received("erp")[i].Body), c.posted, `"currency":"`+c.code)
	}
	w.stop()
	w.run("rebuild")
	w.start()
	contains(t, w.signInTo("kavarna").get(consoleBase+"/activity").body, "BTC 0.00125", "IRT 1,250,000")
}

func TestPrecisionIsSetInTheFileTheAPIAndTheConsole(t *testing.T) {
	w := sqliteWorld(t)
	for precision, mistake := range map[string]string{
		"{HUF: 7}": "from 0 to 6", "{HUF: 1.5}": "whole number", "{HUF: }": "whole number", "{Kč: 0}": "currency's code",
		"{huf: 0, HUF: 2}": "currency's code", "0": "key: value",
	} {
		contains(t, w.try("apply", w.file(tillShop("agovena", "precision: "+precision))).stderr, "precision", mistake)
	}
	contains(t, w.try("apply", w.file(tillShop("stripe", "precision: {HUF: 0}"))).stderr, "takes no `precision`")

	owner := w.openConsole(tillShop("agovena", "precision: {HUF: 0}"))
	api := w.apiFor("kavarna")
	exported := api.call("GET", "/file", "").status(http.StatusOK, "precision:\n      HUF: 0\n").body
	contains(t, w.apply(exported), "nothing changed")
	api.call("PUT", "/sources/till", `{"type":"agovena","precision":{"HUF":9}}`).status(http.StatusUnprocessableEntity, "body.precision")
	api.call("PUT", "/sources/till", `{"type":"agovena","precision":{"HUF":0,"KWD":3}}`).status(http.StatusOK)

	form := func() webPage { return owner.get(consoleBase + "/sources/till") }
	contains(t, form().body, "HUF: 0, KWD: 3")
	for typed, mistake := range map[string]string{"HUF": "each currency once", "HUF: 0, huf: 2": "each currency once", "HUF: 7": "from 0 to 6"} {
		contains(t, form().press("Save", url.Values{"precision": {typed}}).want(http.StatusUnprocessableEntity).mistakeAt("precision"), mistake)
	}
	form().press("Save", url.Values{"precision": {"jpy 0; KWD:3"}}).want(http.StatusOK)
	api.call("GET", "/sources/till", "").status(http.StatusOK, `"precision":{"JPY":0,"KWD":3}`)
}

func TestAnOrderOverTheLimitOfItemsKeepsItsTotalAndCount(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(tillShop("woocommerce") + mailRules(ruleForNewOrders))
	w.start()
	const items = 6000
	w.ringUpEdited(vendors.WooCommerce{}, vendors.WooCommerce{}.Sale(1, tillSecret, w.clock.Now()),
		`"line_items":[`, `"line_items":[`+strings.Repeat(`{"name":"Tea","quantity":1},`, items-1))
	contains(t, strings.ReplaceAll(w.latestMail(), ",", ""), "1210.50", fmt.Sprint(items-50))
}
