package main

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"notify/adapters/sandbox/inbox"
)

// httpShop sends new orders to a program whose destination has the given further keys.
func httpShop(keys string) string {
	return strings.Replace(movingShop, "secret: "+erpSecret, "secret: "+erpSecret+", "+keys, 1) + ordersTo("erp")
}

// headersOfATest are the owner's own that a test message to the program has.
func (w *world) headersOfATest(api apiClient, name string) string {
	w.t.Helper()
	api.call("POST", "/destinations/erp/test", "").status(http.StatusOK, `"delivered":true`)
	all := w.received(name)
	return all[len(all)-1].Header.Get("Authorization") + "|" + all[len(all)-1].Header.Get("X-Key")
}

func TestHeadersAreSentAndKeptAndNeverShown(t *testing.T) {
	w := sqliteWorld(t)
	w.variables["TOKEN"] = "CANARY-1\n"
	owner := w.openConsole(httpShop(`headers: {authorization: "Bearer ${TOKEN}", X-Key: CANARY-2}`))
	api := w.apiFor("kavarna") // which fails on a CANARY in any answer
	w.inbox.Script("erp", inbox.Behaviour{Status: http.StatusUnauthorized, Times: 1})
	w.sell(1)
	w.apply(httpShop(`headers: {Authorization: "Bearer ${TOKEN}", X-Key: CANARY-3}`))
	w.run("replay", "--all")
	w.settle()
	equal(t, "the replay's header", only(t, w.received("erp")).Header.Get("X-Key"), "CANARY-3")

	exported := w.run("export", "kavarna")
	w.apply(exported)
	api.call("PUT", "/destinations/erp", api.call("GET", "/destinations/erp", "").body).status(http.StatusOK)
	page := owner.get(consoleBase+"/destinations/erp").press("Save", nil).want(http.StatusOK, "Remove the saved ones")
	w.restart()
	equal(t, "after saving without them", w.headersOfATest(api, "erp"), "Bearer CANARY-1|CANARY-3")
	changes := owner.get(consoleBase+"/settings/changes").want(http.StatusOK, "Further headers", "secret, never shown")
	lacks(t, exported+page.body+changes.body+w.run("log", "--json")+w.output.String()+w.databaseBytes(), "CANARY")
}

func TestHeadersCanBeRemovedAndDoNotFollowAnotherAddress(t *testing.T) {
	w := sqliteWorld(t)
	shop := httpShop(`headers: {X-Key: CANARY}`)
	owner, api := w.openConsole(shop), w.apiFor("kavarna")
	form := func(changes url.Values) webPage {
		return owner.get(consoleBase+"/destinations/erp").press("Save", changes)
	}
	for way, remove := range map[string]func(){
		"a file":   func() { w.apply(httpShop("headers: {}")) },
		"the API":  func() { api.call("PUT", "/destinations/erp", `{"type":"http","headers":{}}`).status(http.StatusOK) },
		"the form": func() { form(url.Values{"emptied": {"headers"}}).want(http.StatusOK) },
	} {
		w.run("apply", "--overwrite", w.file(shop))
		remove()
		equal(t, "after "+way, w.headersOfATest(api, "erp"), "|")
		version := len(w.entries("shop.changed"))
		w.run("apply", "--overwrite", w.file(httpShop("headers: {}")))
		equal(t, "changes by removing none", len(w.entries("shop.changed")), version)
	}
	form(url.Values{"headers": {"X-Key: a:b\r\n\r\nAuthorization:  c "}}).want(http.StatusOK)
	equal(t, "as typed in the form", w.headersOfATest(api, "erp"), "c|a:b")

	elsewhere := w.inbox.HTTPURL("other")
	contains(t, form(url.Values{"url": {elsewhere}, "secret": {erpSecret}}).mistakeAt("confirmed"), "is dropped")
	api.call("PUT", "/destinations/erp", fmt.Sprintf(`{"type":"http","url":%q,"secret":%q}`, elsewhere, erpSecret)).status(http.StatusOK, "is dropped")
	equal(t, "at another address", w.headersOfATest(api, "other"), "|")
}

func TestBadHeadersAndReplyAddressesAreRefusedWithoutQuotingASecret(t *testing.T) {
	w := sqliteWorld(t)
	many := make([]string, 21)
	for i := range many {
		many[i] = fmt.Sprintf("X-%d: CANARY", i)
	}
	for headers, want := range map[string]string{
		`{content-length: CANARY}`:                    "cannot be set",
		`{X-Notify-Signature: CANARY}`:                "cannot be set",
		`{Webhook-Id: CANARY}`:                        "cannot be set",
		`{X-Key: "CANARY\r\nHost: b"}`:                "line break",
		`{X-Key: CANARY, x-key: CANARY}`:              "twice",
		`{X-Key: ""}`:                                 "no value",
		`{X-Key: }`:                                   "Name: value",
		`{X-Key: a,CANARY}`:                           "Name: value",
		`{Bearer CANARY: "${UNSET}"}`:                 "Name: value",
		`{Klíč/CANARY: a}`:                            "without accents",
		`{X-Key: "${UNSET}"}`:                         "UNSET is not set",
		`"Authorization: CANARY"`:                     "headers",
		`[CANARY]`:                                    "headers",
		"{" + strings.Join(many, ", ") + "}":          "at most 20",
		"{A: " + strings.Repeat("CANARY", 1400) + "}": "8,000 bytes",
	} {
		refusal := w.try("check", w.file(httpShop("headers: "+headers))).stderr
		contains(t, refusal, "destinations[3].headers", want)
		lacks(t, refusal, "CANARY")
	}
	for _, address := range []string{`"a@example.com\r\nBcc: b@example.com"`, `"a@example.com, b@example.com"`, "Eva <eva@example.com>",
		"eva", "žofie@example.com", `"=?utf-8?q?x?=@example.com"`, "[a@example.com, b@example.com]"} {
		contains(t, w.try("check", w.file(replyingShop(address))).stderr, "destinations[2].reply_to")
	}
	w.start()
	w.apply(httpShop("detail: false"))
	for _, headers := range []string{`{"Host":"CANARY"}`, `{"A":"CANARY\nb"}`, `"A: CANARY"`, `["CANARY"]`, `{"A":["CANARY"]}`} {
		w.apiFor("kavarna").call("PUT", "/destinations/erp", `{"type":"http","headers":`+headers+`}`).status(http.StatusUnprocessableEntity, "body.headers")
	}
}

func replyingShop(address string) string {
	return strings.Replace(movingShop, "to: [anna@example.com, petr@example.com]", "to: [anna@example.com], reply_to: "+address, 1) + ordersTo("sales, team")
}

func TestRepliesGoToTheShopButNotThoseToNotices(t *testing.T) {
	w := sqliteWorld(t)
	owner := w.openConsole(replyingShop("o'neil+shop@example.com"))
	w.apiFor("kavarna").call("POST", "/destinations/team/test", "").status(http.StatusOK)
	w.inbox.Revoke("sales")
	w.sell(1)
	w.pass(20*time.Minute, time.Minute)
	replyTo := func(mail inbox.Received) string { return mail.Header.Get("Reply-To") }
	equal(t, "a test, an order and a notice", mapped(w.received("anna@example.com"), replyTo), []string{"<o'neil+shop@example.com>", "<o'neil+shop@example.com>", ""})

	owner.get(consoleBase+"/destinations/team").press("Save", url.Values{"reply_to": {" eva@example.com "}}).want(http.StatusOK)
	contains(t, w.run("export", "kavarna"), "reply_to: eva@example.com")
	owner.get(consoleBase+"/settings/changes").want(http.StatusOK, "Address for replies", "eva@example.com")
}

func TestDetailFollowsTheDestinationAndIsErasedWithItsBuyer(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		w.start()
		w.apply(shoptetShop + `
destinations:
  - {id: sales, type: slack, url: "${SLACK_sales}"}
  - {id: erp, type: http, url: "${HTTP_erp}", secret: ` + erpSecret + `}
  - {id: wms, type: http, url: "${HTTP_wms}", secret: ` + erpSecret + `, detail: true}
rules:
` + ordersTo("wms"))
		contains(t, w.run("export", "kavarna"), "detail: true")
		refuse := func(name string) { w.inbox.Script(name, inbox.Behaviour{Status: http.StatusBadRequest}) }
		refuse("wms")
		w.placeAtShoptet(zdena)
		w.advance(time.Minute)
		w.placeAtShoptet(milan)
		w.eraseBuyer(zdena)
		lacks(t, w.readablePayloads(), zdena.mark)
		w.inbox.Fix("wms")
		w.try("replay", "--all")
		w.settle()
		contains(t, string(only(t, w.received("wms")).Body), `"order":{`, milan.email, "Note of "+milan.mark)
		contains(t, w.signInTo("kavarna").get(consoleBase+"/rules/new-orders").text(), `"items"`)

		olga := others[1]
		refuse("wms")
		w.placeAtShoptet(olga)
		w.settle()
		w.move("wms", "erp")
		w.settle()
		lacks(t, string(only(t, w.received("erp")).Body), olga.mark, `"order":`)

		w.inbox.Fix("wms")
		refuse("erp")
		w.apiFor("kavarna").call("PUT", "/rules/new-orders", `{"events":["order.created"],"to":["erp"]}`).status(http.StatusOK)
		w.placeAtShoptet(olga)
		w.settle()
		sent := w.sentFromNow()
		w.move("erp", "wms")
		w.settle()
		contains(t, sent(), `"order":{`, olga.email)
		w.eraseBuyer(olga)
		lacks(t, w.readablePayloads(), olga.mark)
	})
}

func TestInABrowserADestinationsKeysFitAPhone(t *testing.T) {
	w := sqliteWorld(t)
	b := w.browseConsole(httpShop("headers: {X-Key: a}, detail: true, " + weekendsOff))
	for _, language := range []string{"cs", "sk", "en"} {
		b.fitsAPhone(w.publicURL + consoleBase + "/destinations/erp?lang=" + language)
	}
	b.do(chromedp.Click(chromedp.CSS(`[name="quiet_days"][value="fri"]`)))
	b.open("#destination .primary")
	contains(t, w.run("export", "kavarna"), "quiet_days: [fri, sat, sun]", "detail: true")
}
