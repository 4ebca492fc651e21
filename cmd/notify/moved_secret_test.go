package main

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"notify/ports/cli"
)

func TestASavedSecretNeverSignsForAnotherAddress(t *testing.T) {
	w := sqliteWorld(t)
	owner := w.openConsole(consoleShop)
	api, elsewhere := w.apiFor("kavarna"), w.inbox.HTTPURL("elsewhere")
	const again = "the address has changed, so enter `secret` again"

	api.call("PUT", "/destinations/erp", `{"type":"http","url":"`+elsewhere+`"}`).status(http.StatusUnprocessableEntity, "body.secret", again)
	refused := owner.get(consoleBase+"/destinations/erp").press("Save", url.Values{"url": {elsewhere}}).want(http.StatusUnprocessableEntity)
	contains(t, refused.mistakeAt("secret"), "The address has changed, so enter `Secret` again")
	file := "shop: kavarna\ndestinations: [{id: erp, type: http, url: '" + elsewhere + "'}]\n"
	owner.post(consoleBase+"/settings/file", url.Values{"text": {file}}).want(http.StatusUnprocessableEntity, again[1:])
	applied := w.try("apply", w.file(file))
	equal(t, "apply's status", applied.status, cli.Failed)
	contains(t, applied.stderr, "destinations[0].secret: "+again)
	equal(t, "requests to the other address", len(w.received("elsewhere")), 0)

	signatures := func(name, secret string) int {
		w.inbox.ExpectSecret(name, secret)
		owner.post(consoleBase+"/destinations/erp/test", nil).want(http.StatusOK, "was delivered")
		arrived := w.received(name)
		return strings.Count(arrived[len(arrived)-1].Header.Get("X-Notify-Signature"), "v1=")
	}
	put := func(fields string) {
		api.call("PUT", "/destinations/erp", `{"type":"http"`+fields+`}`).status(http.StatusOK)
	}
	put(`,"url":"` + w.inbox.HTTPURL("CANARY_erp") + `"`)
	put("")
	equal(t, "signatures at the same address", signatures("CANARY_erp", erpSecret), 1)
	put(`,"secret":"second-` + erpSecret + `"`)
	equal(t, "signatures while a secret is replaced", signatures("CANARY_erp", erpSecret), 2)
	put(`,"url":"` + elsewhere + `","secret":"third-` + erpSecret + `"`)
	equal(t, "signatures at the new address", signatures("elsewhere", "third-"+erpSecret), 1)
}
