package main

import (
	"bytes"
	"image/png"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	qr "github.com/piglig/go-qr"
)

func TestInABrowserTheFirstRunAddsToSlackAndALinkConnectsTelegram(t *testing.T) {
	w := sqliteWorld(t)
	w.settings = withSandboxApps(w.settings, w.inbox)
	b := w.browseConsole("shop: kavarna\nlanguage: cs\nsources: [{id: billing, type: agovena, secret: " + agovenaSecret + "}]\n")
	b.open(`a[href$="type=slack"]`)
	b.open("#connect button")
	b.open("#cancel")
	b.sees(".banner.warn", "Připojení bylo zrušeno")
	b.open("main .primary")
	b.open("#allow")
	b.fitsAPhone(must(chromedp.Run(b.ctx, chromedp.Evaluate[string]("location.href")))(t))
	b.choose("#f-room", "#orders")
	b.open("#room .primary")
	b.sees(".banner.good", "Zkušební zpráva byla doručena")
	b.sees(".setup", "Slack #orders")
	b.open(".setup button")
	equal(t, "messages of an order", w.sellAndCount("orders"), 1)
	equal(t, "the browser keeps the token", b.holds(`JSON.stringify([localStorage, sessionStorage, document.cookie]).includes("xox")`), false)

	b.do(chromedp.Navigate(w.publicURL + consoleBase + "/new-destination?type=telegram"))
	b.open("#connect button")
	picture := must(chromedp.Run(b.ctx, chromedp.Screenshot(chromedp.CSS(".openings > :first-child .qr"))))(t)
	link := must(qr.Decode(must(png.Decode(bytes.NewReader(picture)))(t)))(t)
	equal(t, "the QR code is the link", b.holds(`document.querySelector(".openings a").href == "`+link+`"`), true)
	contains(t, w.newWebClient().get(link).press("Start", nil).text(), "has been sent")
	b.sees(".banner.good", "Zkušební zpráva byla doručena")
	b.sees("h1", "Telegram phone")
	equal(t, "the test names the chat", strings.Contains(only(t, w.received("phone")).Text, "Telegram phone"), true)
}
