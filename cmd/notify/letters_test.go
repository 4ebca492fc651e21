package main

import (
	"net/http"
	"testing"
	"time"
)

const colleaguesPage = consoleBase + "/settings/colleagues"

// listPeople adds a colleague and a recipient, each of whom is written to.
func listPeople(api apiClient) {
	api.call(http.MethodPost, "/owners", `{"email": "jana@example.com"}`).status(http.StatusCreated)
	api.call(http.MethodPost, "/destinations", `{"id": "post", "type": "email", "to": ["petr@example.com"]}`).status(http.StatusCreated)
}

func wantLetters(owner *webClient, api apiClient, inAPI string, onPage ...string) {
	owner.w.t.Helper()
	api.call(http.MethodGet, "/owners", "").status(http.StatusOK, `"invitation":{`+inAPI)
	api.call(http.MethodGet, "/destinations/post/recipients", "").status(http.StatusOK, `"request":{`+inAPI)
	for _, path := range []string{colleaguesPage, consoleBase + "/destinations/post"} {
		lacks(owner.w.t, owner.get(path).want(http.StatusOK, onPage...).text(), "Check its address")
	}
}

func TestALetterThatWaitsIsShownSoUntilItHasGone(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		owner, api := w.openConsole(consoleShop), w.apiFor("kavarna")
		w.inbox.MailDown()
		listPeople(api)
		w.settle()
		wantLetters(owner, api, `"status":"waiting"`, "Email is waiting", "mail server")
		api.call(http.MethodPost, "/owners/jana@example.com/invite-again", "").status(http.StatusBadGateway, "queued")

		w.inbox.MailUp()
		w.advance(15 * time.Minute)
		wantLetters(owner, api, `"status":"sent"`, "was sent: today")
		only(t, w.received("petr@example.com"))
		only(t, w.received("jana@example.com"))

		w.newWebClient().get(w.mailedLink("jana@example.com", 1, "/enter/")).press("Sign in", nil).want(http.StatusOK)
		lacks(t, owner.get(colleaguesPage).text(), "Invite again")
		for _, address := range []string{"jana@example.com", "stranger@example.com"} {
			api.call(http.MethodPost, "/owners/"+address+"/invite-again", "").status(http.StatusNotFound)
		}
	})
}

func TestALetterThatWasNotSentSaysWhyAndCanBeSentAgain(t *testing.T) {
	for fault, breaks := range map[string]func(*world) (mend func()){
		"mail_not_configured": func(w *world) func() {
			server := w.settings.SMTPURL
			w.settings.SMTPURL = ""
			return func() { w.settings.SMTPURL = server }
		},
		"recipient_refused": func(w *world) func() {
			w.inbox.Revoke("jana@example.com")
			w.inbox.Revoke("petr@example.com")
			return func() {
				w.inbox.Fix("jana@example.com")
				w.inbox.Fix("petr@example.com")
			}
		},
	} {
		t.Run(fault, func(t *testing.T) {
			w := sqliteWorld(t)
			mend := breaks(w)
			owner, api := w.openConsole(consoleShop), w.apiFor("kavarna")
			listPeople(api)
			w.settle()
			wantLetters(owner, api, `"status":"failed","trouble":{"fault":"`+fault, "Email not sent")
			lacks(t, owner.get(colleaguesPage).press("Invite again", nil).want(http.StatusOK, "could not be sent").text(), "was sent again")

			mend()
			w.restart()
			owner.get(colleaguesPage).press("Invite again", nil).want(http.StatusOK, "was sent again")
			api.call(http.MethodPost, "/destinations/post/ask-again", `{"email": "petr@example.com"}`).status(http.StatusNoContent)
			w.settle()
			wantLetters(owner, api, `"status":"sent"`)
			only(t, w.received("jana@example.com"))
			api.call(http.MethodPost, "/owners/jana@example.com/invite-again", "").status(http.StatusTooManyRequests)
		})
	}
}

func TestAnInvitationPastTheQuotaIsShownAsNotSent(t *testing.T) {
	w := sqliteWorld(t)
	owner, api := w.openConsole(consoleShop), w.apiFor("kavarna")
	listPeople(api)
	w.settle()
	api.call(http.MethodDelete, "/owners/jana@example.com", "").status(http.StatusNoContent)
	api.call(http.MethodPost, "/owners", `{"email": "jana@example.com"}`).status(http.StatusCreated, `"status":"failed"`, "mail_quota")
	owner.get(colleaguesPage).want(http.StatusOK, "Email not sent", "Try again tomorrow")

	w.advance(25 * time.Hour)
	api.call(http.MethodPost, "/owners/jana@example.com/invite-again", "").status(http.StatusNoContent)
	w.newWebClient().get(w.mailedLink("jana@example.com", 2, "/enter/")).press("Sign in", nil).want(http.StatusOK)
}

func TestASignInLinkFollowsALongOutageWithinAMinute(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(consoleShop)
	w.start()
	w.inbox.MailDown()
	owner := w.newWebClient()
	for range 2 {
		w.pass(2*time.Hour, 15*time.Minute)
		owner.askForLink("owner@example.com")
		w.restart() // which waits until the request is stored
	}
	w.advance(time.Minute)
	w.inbox.MailUp()
	w.advance(30 * time.Second)
	owner.get(w.mailedLink("owner@example.com", 1, "/enter/")).press("Sign in", nil).want(http.StatusOK, "Overview")
}
