package main

import (
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"notify/adapters/sandbox/inbox"
	"notify/adapters/sandbox/shoptetsim"
)

const czechWelcome = "Vítejte ve službě Notify"

func isWelcome(mail inbox.Received) bool { return mail.Subject == czechWelcome }

func slovakShop(w *world) {
	w.shop = w.shoptet.AddShop(shoptetsim.ShopConfig{Name: "Čajovňa", Language: "sk", Email: "Majitel@example.com"})
}

func TestANewAddonShopIsWelcomedOnceInItsLanguageWithALinkToItsConsole(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		slovakShop(w)
		w.start()
		id := w.subscribeByAddon()
		welcome := only(t, w.inbox.Messages())
		equal(t, "the recipient and subject", []string{welcome.Name, welcome.Subject}, []string{"majitel@example.com", "Vitajte v službe Notify"})
		contains(t, welcome.Text, "Čajovňa", w.publicURL+"/shops/"+id)

		w.subscribeByAddon()
		w.restart()
		w.shop.Uninstall()
		w.advance(time.Minute)
		w.subscribeByAddon()
		w.pass(6*24*time.Hour, 24*time.Hour)
		equal(t, "welcomes", len(slices.DeleteFunc(w.inbox.Messages(), func(mail inbox.Received) bool { return mail.Subject != welcome.Subject })), 1)
		page := w.newWebClient().get(linkUnder(t, welcome.Text, "/enter/")).press("", nil).want(http.StatusOK, "Čajovňa", "majitel@example.com")
		equal(t, "where the link leads", page.url.Path, "/shops/"+id)
	})
}

func TestAWelcomeWaitsForTheLanguageAndForTheMailServer(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		slovakShop(w)
		w.start()
		w.shop.Fail(shoptetsim.Failure{Status: http.StatusServiceUnavailable})
		w.subscribeByAddon()
		w.pass(10*time.Minute, time.Minute)
		lacks(t, strings.Join(titles(w.inbox.Messages()), "\n"), "Vítejte", "Vitajte")

		w.inbox.MailDown()
		w.shop.Fix()
		w.pass(2*time.Hour, 20*time.Minute)
		w.restart()
		w.pass(24*time.Hour, 8*time.Hour)
		w.inbox.MailUp()
		w.pass(time.Hour, 15*time.Minute)
		welcomes := slices.DeleteFunc(w.inbox.Messages(), func(mail inbox.Received) bool { return mail.Subject != "Vitajte v službe Notify" })
		w.newWebClient().get(linkUnder(t, only(t, welcomes).Text, "/enter/")).press("", nil).want(http.StatusOK, "Čajovňa")
	})
}

func TestAShopThatWillNotTellItsLanguageIsWelcomedInCzechAndAShopFromAFileNever(t *testing.T) {
	w := sqliteWorld(t)
	w.start()
	w.apply(rivalShop)
	w.shop.Fail(shoptetsim.Failure{Endpoint: "GET /api/eshop", Status: http.StatusForbidden})
	w.subscribeByAddon()
	w.advance(5 * time.Second)
	equal(t, "the subject", only(t, w.inbox.Messages()).Subject, czechWelcome)
}
