package main

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"
)

func TestANoticeByMailIsInTheActivityWithWhatBecameOfIt(t *testing.T) {
	for status, prepare := range map[string]func(*world){
		"Delivered": func(*world) {},
		"Failed":    func(w *world) { w.inbox.Revoke(signInMailbox) },
		"Held":      func(w *world) { w.inbox.MailDown() },
	} {
		t.Run(status, func(t *testing.T) {
			eachEngine(t, func(t *testing.T, w *world) {
				owner := w.openConsole(ownedShop + newOrdersToSlack)
				prepare(w)
				w.inbox.Revoke("sales")
				w.sell(1)
				w.pass(2*time.Minute, 20*time.Second)

				title := only(t, w.wantConcerns(owner, "destination_paused/sales")).Title
				owner.activity("").want(http.StatusOK, "A notice from Notify "+title, "Owners’ email · "+status).
					follow(eventLink).want(http.StatusOK, "Owners’ email "+status, "Email to an owner: "+strings.ToLower(status))
				contains(t, fmt.Sprint(owner.export("")), title, "Owners’ email "+status)
				equal(t, "entries", len(w.entries("concern.mail_status")), 1)
				w.mustRebuildAndVerify()
			})
		})
	}
}

func TestOfTheNoticesThatWaitForTheMailServerOnlyTheLatestTrueOneGoes(t *testing.T) {
	for name, c := range map[string]struct {
		then, want string
	}{
		"it goes on":      {`SLACK_sales}"`, "Reminder"},
		"it was mended":   {`SLACK_new}"`, "again"},
		"it was given up": {`SLACK_sales}", enabled: false`, ""},
	} {
		t.Run(name, func(t *testing.T) {
			w := sqliteWorld(t)
			w.openConsole(ownedShop + newOrdersToSlack)
			w.inbox.MailDown()
			w.inbox.Revoke("sales")
			w.sell(1)
			w.pass(50*time.Hour, 5*time.Hour)
			w.apply(ownedShop + strings.Replace(newOrdersToSlack, `SLACK_sales}"`, c.then, 1))
			w.pass(time.Hour, 20*time.Minute)
			w.inbox.MailUp()
			w.pass(2*time.Hour, 20*time.Minute)

			if mails := w.received(signInMailbox); c.want == "" {
				equal(t, "mails", len(mails), 0)
			} else {
				contains(t, only(t, mails).Text, c.want)
			}
			w.signInTo("kavarna").activity("").want(http.StatusOK, "Owners’ email · Skipped", "no longer true")
		})
	}
}

func TestANoticeThatWaitsForTheMailServerGoesWithItsShop(t *testing.T) {
	w := sqliteWorld(t)
	w.openConsole(ownedShop + newOrdersToSlack)
	w.inbox.MailDown()
	w.inbox.Revoke("sales")
	w.sell(1)
	w.pass(2*time.Minute, time.Minute)
	equal(t, "mailed", len(w.entries("concern.mailed")), 1)

	w.run("erase", "--shop", "kavarna", "--whole-shop")
	w.apply(ownedShop + strings.Replace(newOrdersToSlack, "SLACK_sales", "SLACK_new", 1))
	w.inbox.MailUp()
	w.pass(time.Hour, 20*time.Minute)

	equal(t, "mails", len(w.notices(signInMailbox)), 0)
	lacks(t, w.signInTo("kavarna").activity("").text(), "Owners’ email")
}
