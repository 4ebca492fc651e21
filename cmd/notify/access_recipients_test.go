package main

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"notify/adapters/sandbox/inbox"
	"notify/domain"
)

const readerAddress = "reader@example.com"

func TestARecipientConfirmsFirstAndNothingButTheyUndoesAnUnsubscription(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		owner := w.openConsole(consoleShop)
		add := func(name string) webPage {
			return owner.get(consoleBase+"/new-destination?type=email").press("Save", url.Values{"name": {name}, "to": {"Reader@example.com;"}})
		}
		remove := func(name string) {
			owner.get(consoleBase+"/destinations/"+name+"/remove").press("Yes, remove it", nil).want(http.StatusOK, "Removed.")
		}
		sales := int64(0)
		mailsAfterASale := func() int {
			sales++
			w.sell(sales)
			w.drain()
			return len(w.received(readerAddress))
		}

		add("first").want(http.StatusOK, "Awaiting confirmation").press("Send a test message", nil).want(http.StatusOK, "has not confirmed")
		remove("first")
		w.advance(2 * domain.Day)
		owner = w.signInTo("kavarna")
		add("second")
		confirmation := w.mailedLink(readerAddress, 1, "/confirm/")
		reader := w.newWebClient()
		asked := reader.get(confirmation).want(http.StatusOK, "Kavárna U Mostu")
		w.apply(w.run("export", "kavarna"))
		equal(t, "mails before confirming", mailsAfterASale(), 1)

		reader.post(strings.Replace(confirmation, "/confirm/", "/unsubscribe/", 1), nil).want(http.StatusForbidden)
		asked.press("I want the notifications", nil).want(http.StatusOK, "You have confirmed")
		equal(t, "mails after confirming", mailsAfterASale(), 2)

		mail := w.received(readerAddress)[1]
		unsubscribe := strings.Trim(mail.Header.Get("List-Unsubscribe"), "<> ")
		equal(t, "the link in the text", linkUnder(t, mail.Text, "/unsubscribe/"), unsubscribe)
		reader.get(unsubscribe).want(http.StatusOK, "Unsubscribe?")
		equal(t, "mails after a scanner's visit", mailsAfterASale(), 3)
		lacks(t, owner.get(consoleBase+"/story?of="+w.deliveries()[0].Subject).want(http.StatusOK).body, "/unsubscribe/", "/confirm/")
		provider := w.newWebClient()
		provider.header.Set("Origin", "https://mail.example")
		provider.post(unsubscribe, url.Values{"List-Unsubscribe": {"One-Click"}}).want(http.StatusOK, "You are unsubscribed")

		remove("second")
		add("third").want(http.StatusOK, "Unsubscribed")
		w.apply(w.run("export", "kavarna") + "  - {id: again, events: [order.created], to: [third]}\n")
		owner.post(consoleBase+"/destinations/third/ask-again", url.Values{"email": {readerAddress}}).want(http.StatusNotFound)
		equal(t, "mails after unsubscribing", mailsAfterASale(), 3)

		reader.get(unsubscribe).press("I want the notifications", nil)
		equal(t, "mails after subscribing again", mailsAfterASale(), 4)
	})
}

func TestARequestToConfirmIsRepeatedOnceADayAndThreeTimesInAll(t *testing.T) {
	w := sqliteWorld(t)
	owner := w.openConsole("shop: kavarna\n")
	w.inbox.Script(readerAddress, inbox.Behaviour{Status: 550, Times: 1})
	page := owner.post(consoleBase+"/new-destination", url.Values{"type": {"email"}, "to": {readerAddress}}).want(http.StatusOK, "could not be sent", "refused the recipient")
	for range 3 {
		page.press("Ask again", nil).want(http.StatusOK, "sent again")
		page.press("Ask again", nil).want(http.StatusOK, "No further email")
		w.clock.Advance(domain.Day)
		page = w.signInTo("kavarna").get(consoleBase + "/destinations/email")
	}
	page.press("Ask again", nil).want(http.StatusOK, "No further email")
	equal(t, "mails", len(w.received(readerAddress)), 3)
}
