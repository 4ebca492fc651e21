package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"notify/domain"
)

// shopAPI takes paths under any one shop's.
type shopAPI struct {
	client apiClient
	base   string
}

func (w *world) shopAPI(shop string) shopAPI { return shopAPI{w.apiFor(shop), "/api/v1/shops/" + shop} }

func (c shopAPI) call(method, path, body string) apiReply {
	c.client.w.t.Helper()
	return c.client.callAt(method, c.base+path, body)
}

func (c shopAPI) addColleague(email string) apiReply {
	return c.call("POST", "/owners", `{"email":"`+email+`"}`).status(http.StatusCreated)
}

func (w *world) addRecipients(api shopAPI, id string, to ...string) apiReply {
	return api.call("PUT", "/destinations/"+id, `{"type":"email","to":`+string(must(json.Marshal(to))(w.t))+`}`).status(http.StatusCreated)
}

func spellings(format string, count int) (emails []string) {
	for i := range count {
		emails = append(emails, fmt.Sprintf(format, i))
	}
	return emails
}

// linksSent asks for sign-in links, and returns how many came.
func (w *world) linksSent(email string, asked int) int {
	w.t.Helper()
	before := len(w.received(email))
	for range asked {
		must(0, w.server.use.console.Sessions.MailSignInLink(w.ctx, email, "", domain.English))(w.t)
		w.settle()
	}
	return len(w.received(email)) - before
}

func TestAShopThatListsAnothersPeopleCostsThemNoLinkAndIsNotNamedInIt(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		const eva = "eva@example.com"
		w.start()
		w.apply("shop: kavarna\nname: Kavárna\nlanguage: en\nowners: [owner@example.com]\n")
		w.shopAPI("kavarna").addColleague(eva)
		// Together they use up all that Eva's mailbox may be sent unasked, and each its own day's mail.
		for _, id := range spellings("aaa%d", 5) {
			w.apply("shop: " + id + "\nname: Aaa Prize\nlanguage: sk\n")
			hostile := w.shopAPI(id)
			for _, email := range []string{eva, "owner@example.com", "eva+x@example.com"} {
				hostile.addColleague(email)
			}
			w.addRecipients(hostile, "eva", eva)
			w.linksSent("eva+x@example.com", 1)
			contains(t, w.addRecipients(hostile, "many", spellings(id+"-%d@example.com", 50)...).body, "too many emails")
		}
		w.settle()

		for _, email := range []string{eva, "owner@example.com"} {
			equal(t, "links for "+email, w.linksSent(email, 1), 1)
			mail := w.received(email)[len(w.received(email))-1]
			lacks(t, mail.Text+mail.HTML, "Aaa")
			contains(t, mail.Text, "Sign in", map[string]string{eva: "your shops", "owner@example.com": "of Kavárna."}[email])
			c := w.newWebClient()
			c.get(linkUnder(t, mail.Text, "/enter/")).press("Kavárna", nil).want(http.StatusOK, email)
		}
	})
}

func TestWhoeverUsesUpAColleaguesFirstLinksHasSentHerOneThatWorksUntilSheCanAskAgain(t *testing.T) {
	w := sqliteWorld(t)
	const eva = "eva@example.com"
	w.start()
	w.apply(rivalShop)
	w.shopAPI("rival").addColleague(eva)
	equal(t, "links", w.linksSent(eva, 6), 5)
	w.advance(7*domain.Day - time.Second)
	equal(t, "links within the week", w.linksSent(eva, 1), 0)
	w.newWebClient().get(w.mailedLink(eva, 6, "/enter/")).want(http.StatusOK)
	w.advance(time.Second)
	equal(t, "links after it", w.linksSent(eva, 1), 1)
}

func TestSpellingsOfOneMailboxShareItsLimits(t *testing.T) {
	w := sqliteWorld(t)
	w.settings.SignUp = true
	w.start()
	w.apply(rivalShop)
	api := w.shopAPI("rival")
	sent := func(do func(email string), emails []string) int {
		before := len(w.inbox.Messages())
		for _, email := range emails {
			do(email)
			w.settle()
		}
		return len(w.inbox.Messages()) - before
	}
	contains(t, w.addRecipients(api, "tags", spellings("Eva+%d@Example.com", 50)...).body, "too many emails")
	equal(t, "requests to confirm", len(w.inbox.Messages()), 1)
	tagged := spellings("petr+%d@example.com", 8)
	equal(t, "invitations", sent(func(email string) { api.addColleague(email) }, tagged), 1)
	equal(t, "sign-in links", sent(func(email string) { w.linksSent(email, 1) }, tagged), 5)
	equal(t, "sign-up links", sent(func(email string) { w.newWebClient().post("/sign-up", url.Values{"email": {email}}) }, tagged), 3)

	w.newWebClient().post(w.mailedLink("eva+0@example.com", 1, "/confirm/"), nil).want(http.StatusOK)
	equal(t, "who is still unconfirmed", strings.Count(api.call("GET", "/destinations/tags", "").body, `"`+string(domain.FaultUnconfirmed)+`"`), 49)
}

func TestAMailboxThatHasUnsubscribedGetsNothingUnderAnySpellingOrRole(t *testing.T) {
	for name, prepare := range map[string]func(w *world, unsubscribe string){
		"while listed": func(w *world, unsubscribe string) { w.newWebClient().post(unsubscribe, nil).want(http.StatusOK) },
		"after being dropped": func(w *world, unsubscribe string) {
			w.apply("shop: kavarna\n")
			w.newWebClient().post(unsubscribe, nil).want(http.StatusOK)
		},
		"under an earlier version": func(w *world, _ string) {
			w.sql("UPDATE consents SET consent = 'withdrawn'")
		},
	} {
		t.Run(name, func(t *testing.T) {
			eachEngine(t, func(t *testing.T, w *world) {
				shop := func(owners, to string) string {
					return "shop: kavarna\nowners: [" + owners + "]\nsources: [{id: billing, type: agovena, secret: " + agovenaSecret + "}]\n" +
						"destinations: [{id: mail, type: email, to: [" + to + "]}]\nrules: [{id: all, events: [order.created], to: [mail]}]\n"
				}
				w.start()
				w.apply(shop("", "eva+shop@example.com"))
				w.sell(1)
				unsubscribe := w.mailedLink("eva+shop@example.com", 1, "/unsubscribe/")
				w.settle()
				prepare(w, unsubscribe)

				w.apply(shop("eva+owner@example.com", "eva@example.com, EVA+other@example.com"))
				api := w.shopAPI("kavarna")
				w.addRecipients(api, "more", "eva+more@example.com")
				for _, email := range []string{"Eva+Shop@example.com", "eva@example.com"} {
					contains(t, api.addColleague(email).body, "unsubscribed")
					w.linksSent(strings.ToLower(email), 1)
				}
				w.sell(2)
				w.pass(2*time.Hour, time.Hour) // in which an owner would be told that nobody gets the orders
				w.signInTo("kavarna").get(consoleBase+"/settings/colleagues").want(http.StatusOK, "The recipient has unsubscribed").
					press("Invite again", nil).want(http.StatusOK, "could not be sent")
				equal(t, "mails", len(w.inbox.Messages()), 1)
				equal(t, "links for the owner whom the operator added", w.linksSent("eva+owner@example.com", 1), 1)

				w.newWebClient().get(unsubscribe).press("I want the notifications", nil).want(http.StatusOK)
				equal(t, "links once she has changed her mind", w.linksSent("eva@example.com", 1), 1)
			})
		})
	}
}

// BenchmarkSavingRecipients shows that the cost of consent grows in step with a shop's recipients, up to the limit.
func BenchmarkSavingRecipients(b *testing.B) {
	for _, destinations := range []int{2, domain.MaxDestinations} {
		b.Run(fmt.Sprint(destinations*domain.MaxRecipients), func(b *testing.B) {
			w, shop := newWorld(b, ""), domain.Shop{ID: "kavarna"}
			w.start()
			for _, id := range spellings("d%d", destinations) {
				shop.Destinations = append(shop.Destinations, domain.Destination{ID: id, Type: "email", To: spellings(id+"-%d+tag@example.com", domain.MaxRecipients)})
			}
			for b.Loop() {
				must(w.server.use.commands.Configurer.Apply(w.ctx, shop, domain.Actor{Via: domain.ViaCommandLine}, true))(b)
			}
		})
	}
}
