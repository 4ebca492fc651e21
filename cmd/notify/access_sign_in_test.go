package main

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"notify/domain"
	"notify/ports/cli"
)

func (c *webClient) askForLink(email string) webPage {
	c.w.t.Helper()
	return c.get("/sign-in").press("", url.Values{"email": {email}}).want(http.StatusOK)
}

func TestASignInLinkSurvivesAScannerWorksOnceAndExpires(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		w.start()
		w.apply(consoleShop)
		owner := w.newWebClient()
		owner.askForLink(" Owner@Example.com ")
		link := w.mailedLink("owner@example.com", 1, "/enter/")

		scanner := w.newWebClient()
		scanner.get(link).want(http.StatusOK, "Kavárna U Mostu")
		scanner.send(http.MethodHead, link, "", nil)
		equal(t, "the scanner is signed in", scanner.signedIn("kavarna"), false)

		landing := owner.get(link)
		landing.press("Sign in", nil).want(http.StatusOK, "Overview", "owner@example.com")
		landing.press("Sign in", nil).want(http.StatusOK, "Overview")
		scanner.post(link, url.Values{"shop": {"kavarna"}}).want(http.StatusForbidden, "no longer works")

		printed := w.run("login", "kavarna")
		equal(t, "what `notify login` prints", printed, linkUnder(t, printed, "/enter/")+"\n")
		w.advance(time.Hour)
		scanner.post(strings.TrimSpace(printed), nil).want(http.StatusForbidden)

		equal(t, "signed in after an hour", owner.signedIn("kavarna"), true)
		w.advance(30 * domain.Day)
		equal(t, "signed in after a month", owner.signedIn("kavarna"), false)
	})
}

func TestOfManyWhoUseALinkAtOnceOneGetsIn(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		w.start()
		w.apply(rivalShop)
		link := strings.TrimSpace(w.run("login", "rival"))
		var racing sync.WaitGroup
		var admitted atomic.Int32
		for range 6 {
			racing.Go(func() {
				if w.newWebClient().post(link, nil).status == http.StatusOK {
					admitted.Add(1)
				}
			})
		}
		racing.Wait()
		equal(t, "admitted", admitted.Load(), 1)
	})
}

func TestSignInTellsNoAddressFromAnotherAndItsLimitOutlastsTheProcess(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		w.start()
		w.apply(consoleShop)
		c := w.newWebClient()
		stranger := c.askForLink("stranger@example.com").body
		for range 2 {
			for range 4 {
				equal(t, "the answer to an owner", c.askForLink("owner@example.com").body, stranger)
			}
			w.restart() // which waits for the mail
		}
		equal(t, "mails", len(w.inbox.Messages()), 5)
		w.advance(time.Hour)
		c.askForLink("owner@example.com")
		c.get(w.mailedLink("owner@example.com", 6, "/enter/")).press("", nil).want(http.StatusOK, "Overview")
	})
}

func TestRemovingAColleagueOrErasingTheShopEndsTheirAccess(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		owner := w.openConsole(consoleShop)
		invite := func() webPage {
			return owner.get(consoleBase+"/settings/colleagues").press("Send an invitation", url.Values{"email": {"eva@example.com"}})
		}
		invite().want(http.StatusOK, "eva@example.com")
		eva := w.newWebClient()
		eva.get(w.mailedLink("eva@example.com", 1, "/enter/")).press("", nil)
		fresh := eva.get(consoleBase+"/settings/tokens").press("Create a token", url.Values{"name": {"Eva's script"}})
		script := w.apiWith(shownToken(t, fresh))
		script.call("GET", "/rules", "").status(http.StatusOK)
		lacks(t, eva.get(consoleBase+"/settings/tokens").want(http.StatusOK, "Eva's script").body, "ntf_")

		owner.post(consoleBase+"/settings/colleagues/remove", url.Values{"email": {"eva@example.com"}}).want(http.StatusOK, "signed out")
		invite().want(http.StatusOK, "No further email")
		equal(t, "signed in after being removed and added again", eva.signedIn("kavarna"), false)
		script.call("GET", "/rules", "").status(http.StatusUnauthorized)
		equal(t, "invitations", len(w.received("eva@example.com")), 1)
		owner.get(consoleBase+"/settings/changes").want(http.StatusOK, "Created an API token", "eva@example.com · in the console", "(colleagues)")

		operators := w.apiFor("kavarna")
		must(w.server.use.commands.Eraser.EraseShop(w.ctx, "kavarna", domain.Actor{Via: domain.ViaCommandLine}))(t)
		for _, table := range []string{"passes", "owners", "consents", "letters"} {
			var left int
			if err := w.database().QueryRow("SELECT count(*) FROM " + table).Scan(&left); err != nil || left != 0 {
				t.Errorf("%s has %d rows left: %v", table, left, err)
			}
		}
		w.apply("shop: kavarna\n")
		equal(t, "signed in to a new shop with the same id", owner.signedIn("kavarna"), false)
		operators.call("GET", "/rules", "").status(http.StatusUnauthorized)
	})
}

func TestAShopCannotMailStrangersItsOwnTextOrMoreThanFiftyADay(t *testing.T) {
	w := sqliteWorld(t)
	w.start()
	w.apply("shop: kavarna\nname: 'You won! Go to https://prize.example.com/claim [now](http://x.example) and much more text after that'\n")
	script := w.apiFor("kavarna")
	script.call("POST", "/owners", `{"email":"first@example.com"}`).status(http.StatusCreated)
	mail := only(t, w.received("first@example.com"))
	contains(t, mail.Text, "You won Go to https prize example com cl")
	lacks(t, mail.Text+mail.HTML, "prize.example", "x.example", "much more")

	addresses := make([]string, 50)
	for i := range addresses {
		addresses[i] = fmt.Sprintf(`"r%d@example.com"`, i)
	}
	reply := script.call("PUT", "/destinations/all", `{"type":"email","to":[`+strings.Join(addresses, ",")+`]}`).status(http.StatusCreated)
	contains(t, reply.body, "too many emails")
	equal(t, "mails", len(w.inbox.Messages()), 50)
}

func TestNobodyGetsAShopWithoutAnInvitationUnlessSignUpIsOn(t *testing.T) {
	w := sqliteWorld(t)
	w.start()
	c := w.newWebClient()
	c.get("/sign-up").want(http.StatusNotFound)
	c.post("/sign-up", url.Values{"email": {"jana@example.com"}}).want(http.StatusNotFound)

	invitation := strings.TrimSpace(w.run("invite", "jana@example.com", "--shop", "janiny-caje"))
	equal(t, "the mailed link", w.mailedLink("jana@example.com", 1, "/join/"), invitation)
	form := c.get(invitation).want(http.StatusOK, "jana@example.com")
	contains(t, form.press("", url.Values{"name": {" "}}).want(http.StatusUnprocessableEntity).mistakeAt("name"), "Vyplňte název")
	wrong := form.press("", url.Values{"name": {"Janiny čaje"}, "timezone": {"Praha"}}).want(http.StatusUnprocessableEntity)
	contains(t, wrong.mistakeAt("timezone"), "Časové pásmo „Praha“ neznáme")
	wrong.press("", url.Values{"timezone": {"Europe/Prague"}}).want(http.StatusOK, "Vítejte ve službě Notify", "Janiny čaje")
	contains(t, w.run("export", "janiny-caje"), "owners: [jana@example.com]", "language: cs")
	form.press("", url.Values{"name": {"Druhý"}}).want(http.StatusForbidden)
	equal(t, "inviting to a shop that exists", w.try("invite", "eva@example.com", "--shop", "janiny-caje").status, cli.Failed)

	w.settings.SignUp = true
	w.restart()
	c = w.newWebClient()
	for range 3 {
		c.get("/sign-in").follow("/sign-up").press("", url.Values{"email": {"petr@example.com"}}).want(http.StatusOK, "Check your email")
	}
	c.post("/sign-up", url.Values{"email": {"petr@example.com"}}).want(http.StatusTooManyRequests, "Too many emails")
	joined := c.get(w.mailedLink("petr@example.com", 3, "/join/")).press("", url.Values{"name": {"shoptet 222651"}}).want(http.StatusOK, "Welcome")
	contains(t, joined.url.Path, "/shops/shoptet-222651_")
}

func TestShoptetsSettingsPageVerifiesTheAdministratorWithoutCookies(t *testing.T) {
	w := sqliteWorld(t)
	w.start()
	frame := w.newWebClient()
	frame.get(w.shop.SettingsURL()).want(http.StatusForbidden)
	shopID := w.subscribeByAddon()

	address := w.shop.SettingsURL()
	page := frame.get(address).want(http.StatusOK, "Vše funguje", "Nová objednávka", "Připojit Slack")
	equal(t, "headers that a frame cannot have", page.header.Get("Set-Cookie")+page.header.Get("X-Frame-Options"), "")
	contains(t, page.header.Get("Content-Security-Policy"), "frame-ancestors https://*.myshoptet.com ", w.shoptet.URL())
	lacks(t, frame.get(address).want(http.StatusForbidden, "Nepodařilo se vás ověřit").body, "/enter/")

	page.press("Připojit Slack", nil).want(http.StatusOK, "Nový cíl: Slack").
		press("Uložit a poslat", url.Values{"url": {w.inbox.SlackURL("sales")}}).want(http.StatusOK, "Zkušební zpráva byla doručena")
	w.advance(time.Minute)
	order := w.shop.PlaceOrder()
	w.drain()
	contains(t, w.received("sales")[1].Text, order.Code)

	w.shop.Uninstall()
	w.settle()
	equal(t, "signed in after uninstalling", frame.signedIn(shopID), false)
}
