package main

import (
	"bytes"
	"html"
	"image"
	"image/png"
	"net/http"
	"net/mail"
	"net/url"
	"path/filepath"
	"strings"
	"testing"

	"notify/domain"
	"notify/ports/cli"
)

// oddBrand would show if any part of it were read as HTML, Markdown, Liquid or a header.
var oddBrand = domain.Brand{
	Name: `Hlídka <b>"*a*"</b>, {{ shop.id }} & {0}`, SupportEmail: "help+a&b@example.com",
	TermsURL: "https://brand.example/terms?a=1&b=2", PrivacyURL: "https://brand.example/privacy",
}

func (w *world) pngLogo() string {
	var logo bytes.Buffer
	must(0, png.Encode(&logo, image.NewGray(image.Rect(0, 0, 300, 80))))(w.t)
	return w.file(logo.String())
}

func (p webPage) bearsBrand(logo string) webPage {
	t := p.c.w.t
	t.Helper()
	contains(t, p.text(), oddBrand.Name, oddBrand.SupportEmail)
	contains(t, html.UnescapeString(p.body), `<img class="own-logo" src="`+logo+`"`, `href="`+oddBrand.TermsURL, `href="`+oddBrand.PrivacyURL, `href="mailto:help`)
	lacks(t, p.body, "Notify", "NOTIFY", `<b>"`)
	return p
}

func TestEveryPageBearsTheBrandAndNeverTheProductsName(t *testing.T) {
	w := sqliteWorld(t)
	w.settings.Brand, w.settings.LogoFile, w.settings.SignUp = oddBrand, w.pngLogo(), true
	owner := w.openConsole(strings.Replace(consoleShop, "900000", "1", 1))
	order := w.shop.PlaceOrder()
	w.inbox.Revoke(consoleSales)
	w.sell(7)
	w.drain()
	w.subscribeByAddon()
	unsubscribe := linkUnder(t, w.received("boss@example.com")[0].Text, "/unsubscribe/")
	open := []string{
		"/sign-in?", "/sign-up?", "/enter/wrong?", "/no/such/page?", "/shoptet/settings?eshopId=1&code=wrong", unsubscribe + "?",
		strings.TrimSpace(w.run("login", "kavarna")) + "?", "/operator?", strings.TrimSpace(w.run("invite", "new@example.com")),
	}
	for _, language := range []string{"cs", "sk", "en"} {
		for _, path := range append(w.shopPages(order.Code), consoleBase+"/activity?q=404404", consoleBase+"/rules/none?") {
			if page := owner.get(path + "&lang=" + language); strings.HasPrefix(page.header.Get("Content-Type"), "text/html") {
				page.bearsBrand("/assets/logo")
			} else {
				lacks(t, page.body, "Notify")
			}
		}
		for _, path := range append(open, w.shop.SettingsURL()) {
			w.newWebClient().get(path + "&lang=" + language).bearsBrand("/assets/logo")
		}
	}
	owner.post(consoleBase+"/new-destination", url.Values{"type": {"slack"}, "url": {"http://127.0.0.1:1"}, "name": {"two\nlines"}}).bearsBrand("/assets/logo")
	w.newWebClient().get(strings.TrimSpace(w.run("login", "--operator"))).bearsBrand("/assets/logo").
		press("", nil).want(http.StatusOK, "Kavárna U Mostu").bearsBrand("/assets/logo")
	owner.get("/no/such/page").want(http.StatusNotFound)
	owner.get("/webhooks/kavarna/billing").want(http.StatusMethodNotAllowed)

	logo := owner.get("/assets/logo").want(http.StatusOK)
	equal(t, "the logo's type", logo.header.Get("Content-Type"), "image/png")
	contains(t, logo.header.Get("Content-Security-Policy"), "sandbox")
}

func TestEveryMailAndNoticeBearsTheBrand(t *testing.T) {
	for _, language := range []string{"cs", "sk", "en"} {
		t.Run(language, func(t *testing.T) {
			w := sqliteWorld(t)
			w.settings.Brand, w.settings.LogoFile, w.settings.MailFrom = oddBrand, w.pngLogo(), "Notify <mail@example.com>"
			owner := w.openConsole(strings.NewReplacer("language: en", "language: "+language, "900000", "1").Replace(consoleShop))
			owner.post(consoleBase+"/settings/colleagues", url.Values{"email": {"eva@example.com"}})
			owner.post(consoleBase+"/new-destination", url.Values{"type": {"email"}, "to": {readerAddress}})
			owner.post(consoleBase+"/destinations/boss/test", nil)
			owner.post(consoleBase+"/destinations/sales/test", nil)
			w.newWebClient().askForLink("owner@example.com")
			w.mailedLink("owner@example.com", 1, "/enter/")
			w.run("invite", "new@example.com", "--language", language)
			w.subscribeByAddon()
			w.inbox.Revoke(consoleSales)
			w.sell(7)
			w.drain()
			equal(t, "the order's mail", len(w.news("boss@example.com")), 1)
			equal(t, "a test and a notice", len(w.notices("boss@example.com")), 2)
			contains(t, w.received(consoleSales)[0].Text, oddBrand.Name)

			for _, message := range w.inbox.Messages() {
				lacks(t, message.Text+message.HTML+string(message.Body), "Notify")
				if !strings.Contains(message.Name, "@") {
					continue
				}
				equal(t, "the sender", *must(mail.ParseAddress(message.Header.Get("From")))(t), mail.Address{Name: oddBrand.Name, Address: "mail@example.com"})
				for _, part := range []string{message.Text, html.UnescapeString(message.HTML)} {
					contains(t, part, oddBrand.Name, oddBrand.SupportEmail, oddBrand.TermsURL, oddBrand.PrivacyURL)
				}
				contains(t, message.HTML, `<img src="`+w.publicURL+`/assets/logo"`)
				lacks(t, message.HTML, `<b>"`, "<b>&", "<em>")
			}
		})
	}
}

func TestUsersTextAndAnOperatorsSenderAreNotRenamed(t *testing.T) {
	w := sqliteWorld(t)
	w.settings.Brand, w.settings.MailFrom = domain.Brand{Name: "Hlídka"}, "Agentura <mail@example.com>"
	owner := w.openConsole(strings.Replace(consoleShop, "Kavárna U Mostu", "Notify Café", 1))
	owner.get(consoleBase+"/activity?q=Notify").want(http.StatusOK, "Notify Café", "Hlídka has not heard of “Notify”")
	owner.post(consoleBase+"/destinations/boss/test", nil)
	test := only(t, w.received("boss@example.com"))
	contains(t, test.Text, "A test message from Hlídka", "Messages from Notify Café", "Open Hlídka")
	contains(t, test.Header.Get("From"), "Agentura")
}

func TestALogoAtAURLIsTheOnlyThingThatThePolicyLetsIn(t *testing.T) {
	w := sqliteWorld(t)
	w.settings.Brand = oddBrand
	w.settings.Brand.LogoURL = "https://127.0.0.1:1/a;b/logo.png?v=1"
	w.start()
	w.subscribeByAddon()
	c := w.newWebClient()
	for _, address := range []string{"/sign-in", w.shop.SettingsURL(), "/shoptet/settings"} {
		page := c.get(address).bearsBrand(w.settings.Brand.LogoURL)
		contains(t, page.header.Get("Content-Security-Policy"), "style-src 'self'; img-src 'self' https://127.0.0.1:1; connect-src")
	}
	c.get("/assets/logo").want(http.StatusNotFound)
}

func TestABadBrandIsNamedAtTheStartAndByTheDoctor(t *testing.T) {
	w := sqliteWorld(t)
	for flag, values := range map[string][]string{
		"brand-name":    {"two\nlines", strings.Repeat("x", 61), "\xff", "right\u202eto left"},
		"support-email": {"help", "Help <help@example.com>"},
		"terms-url":     {"javascript:alert(1)", "/terms", "https://user:pass@127.0.0.1/"},
		"privacy-url":   {"brand.example/privacy", "https://127.0.0.1/a b"},
		"brand-logo": {
			"http://127.0.0.1/logo.png", "data:image/png;base64,AAAA", "https://a;b/logo.png", filepath.Join(t.TempDir(), "none.png"), t.TempDir(),
			w.file("<html><svg/></html>"), w.file(""), w.file("<svg>" + strings.Repeat(" ", 1<<20) + "</svg>"),
		},
	} {
		for _, value := range values {
			for _, command := range []string{"serve", "doctor"} {
				got := w.try("--listen=127.0.0.1:0", "--"+flag+"="+value, command)
				equal(t, command+" succeeds with "+value, got.status == cli.Done, false)
				contains(t, got.stdout+got.stderr, "NOTIFY_"+strings.ToUpper(strings.ReplaceAll(flag, "-", "_"))+": ")
			}
		}
	}
}

func TestInABrowserTheLogoLoadsAndALongBrandFitsAPhone(t *testing.T) {
	w := sqliteWorld(t)
	b := w.openBrowser()
	w.settings.Brand = oddBrand
	w.settings.LogoFile = w.file(`<?xml version="1.0" encoding="ISO-8859-1"?>
<svg xmlns="http://www.w3.org/2000/svg" width="300" height="80"><rect width="300" height="80" rx="20" fill="teal"/></svg>`)
	w.start()
	w.apply(consoleShop)
	b.fitsAPhone(strings.TrimSpace(w.run("login", "kavarna")))
	equal(t, "the logo has loaded", b.holds(`document.querySelector(".own-logo").naturalWidth == 300`), true)
	b.open("main button")
	b.sees(".operator", oddBrand.SupportEmail)
	b.fitsAPhone(w.publicURL + consoleBase)
}
