package main

import (
	"bytes"
	"mime/multipart"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"notify/adapters/sandbox/vendors"
)

func TestASourceShowsItsAddressItsLastEventAndAWrongSecret(t *testing.T) {
	w := sqliteWorld(t)
	owner := w.openConsole("shop: kavarna\ntimezone: Europe/Prague\n" + newOrdersToSlack)
	const path = "/webhooks/kavarna/agovena"
	sell := func(id int64) int {
		sale := vendors.Agovena{}.Sale(id, agovenaSecret, w.clock.Now())
		defer w.settle()
		return w.post(path, sale.Header, sale.Body).Status
	}
	form := owner.get(consoleBase).follow(`[^"]*type=agovena`).want(http.StatusOK, w.publicURL+path)
	contains(t, form.press("Connect", nil).want(http.StatusUnprocessableEntity).mistakeAt("secret"), "secret is required")
	form.press("Connect", url.Values{"secret": {"not-the-right-one"}}).want(http.StatusOK, "The source is saved")
	equal(t, "the answer", sell(1), http.StatusForbidden)
	w.restart() // which logs the count of refusals
	page := owner.get(consoleBase).want(http.StatusOK, "Requests refused for the source “agovena”: 1").follow(`[^"]*/sources/agovena`)

	page.press("Save", url.Values{"secret": {" " + agovenaSecret + "\n"}})
	page.press("Save", nil).want(http.StatusConflict, "someone else")
	owner.get(page.url.String()).press("Save", nil).want(http.StatusOK)
	w.advance(7 * time.Minute)
	equal(t, "the answer with the stored secret", sell(2), http.StatusOK)
	owner.get(consoleBase+"/sources").want(http.StatusOK, "Connected", "Last event today 10:07").press("agovena: switched on", nil).want(http.StatusOK, "Paused")
	sell(3)
	owner.get(consoleBase+"/activity").want(http.StatusOK, "The source is switched off")
	owner.post(consoleBase+"/rules/new-orders/switch", nil)
	owner.get(consoleBase).want(http.StatusOK, "No rule is switched on")
}

func TestADestinationKeepsItsSecretAndNamesItsRulesBeforeItIsRemoved(t *testing.T) {
	w := sqliteWorld(t)
	owner := w.openConsole(consoleShop)
	page := owner.get(consoleBase + "/destinations/sales?lang=cs")
	contains(t, page.press("Uložit", url.Values{"quiet_from": {"22:00"}}).want(http.StatusUnprocessableEntity).mistakeAt("quiet_hours"), "začátek i konec")
	contains(t, page.press("Uložit", url.Values{"url": {"nonsense"}}).mistakeAt("url"), "Tohle není adresa")
	page = page.press("Uložit", url.Values{"quiet_from": {"22:00"}, "quiet_until": {"07:00"}}).want(http.StatusOK, "Uloženo.")
	page.press("Poslat zkušební zprávu", nil).want(http.StatusOK, "byla doručena")
	owner.get(consoleBase+"/destinations/sales/remove").want(http.StatusOK, "new-orders")

	contains(t, w.run("export", "kavarna"), "22:00-07:00")
}

func TestPreferencesAreSavedWithAVersionCheck(t *testing.T) {
	w := sqliteWorld(t)
	page := w.openConsole(consoleShop).get(consoleBase + "/settings")
	page.press("Save", url.Values{"name": {"Pražiareň"}, "language": {"sk"}, "retention": {"2160h"}}).press("Yes, shorten", nil).want(http.StatusOK, "Uložené.", "Pražiareň")
	page.press("Save", nil).want(http.StatusConflict)
	contains(t, w.run("export", "kavarna"), "language: sk", "retention: 90d")
}

func TestAShopFileIsExportedAndImportedAfterItsChangesAreShown(t *testing.T) {
	w := sqliteWorld(t)
	owner := w.openConsole(consoleShop)
	exported := owner.get(consoleBase + "/settings/shop.yaml").body
	upload := func(content string) webPage {
		var body bytes.Buffer
		form := multipart.NewWriter(&body)
		must(must(form.CreateFormFile("file", "shop.yaml"))(t).Write([]byte(content)))(t)
		_ = form.Close() // a buffer takes all
		return owner.send(http.MethodPost, consoleBase+"/settings/file", form.FormDataContentType(), &body)
	}
	upload("\ufeff"+strings.ReplaceAll(exported, "\n", "\r\n")).want(http.StatusOK, "would change nothing")
	upload(rivalShop).want(http.StatusUnprocessableEntity, "Line 1", "for another shop")
	upload(strings.Replace(exported, "order.created", "order.create", 1)).want(http.StatusUnprocessableEntity, "did you mean `order.created`", "shop: kavarna")
	// ${NAME} is not expanded, so it is no URL.
	contains(t, upload(consoleShop).want(http.StatusUnprocessableEntity).mistakeAt("text"), "destinations[0].url")

	plan := upload(strings.Replace(exported, "boss@example.com", readerAddress, 1)).want(http.StatusOK, "Changed the destination “boss” (to)")
	equal(t, "the shop before the changes are made", w.run("export", "kavarna"), exported)
	owner.post(consoleBase+"/rules/big-order/switch", nil)
	plan.press("Make the changes", nil).want(http.StatusConflict, "Changed the rule “Big order”").press("Make the changes", nil).want(http.StatusOK, "now matches the file")
	contains(t, only(t, w.inbox.Messages()).Subject, "Confirm")
	owner.post(consoleBase+"/destinations/sales/test", nil).want(http.StatusOK, "was delivered")
}
