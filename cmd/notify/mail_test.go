package main

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"notify/adapters/sandbox/inbox"
	"notify/adapters/sandbox/vendors"
	"notify/domain"
)

func otherShop(id string) string { return strings.Replace(agovenaShop, "kavarna", id, 1) }

func (w *world) sellIn(shop string, id int64) {
	w.t.Helper()
	sale := vendors.Agovena{}.Sale(id, agovenaSecret, w.clock.Now())
	if got := w.post(strings.Replace(agovenaPath, "kavarna", shop, 1), sale.Header, sale.Body); !got.OK {
		w.t.Errorf("order %d was answered %d", id, got.Status)
	}
}

// mailingShops applies shops that each mail new orders to some recipients, and returns their ids.
func (w *world) mailingShops(shops, recipients int) (ids []string) {
	w.t.Helper()
	for i := range shops {
		id, to := fmt.Sprint("shop", i), make([]string, recipients)
		for j := range to {
			to[j] = fmt.Sprintf("r%d@%s.example", j, id)
		}
		file, name := newOrdersTo(inbox.Email)
		w.apply(otherShop(id) + strings.Replace(file, name, strings.Join(to, ", "), 1))
		ids = append(ids, id)
	}
	return ids
}

func TestABurstOfMailFitsAServerThatLimitsConnections(t *testing.T) {
	for _, limit := range []int{10, 2} {
		t.Run(fmt.Sprint(limit), func(t *testing.T) {
			w := sqliteWorld(t)
			shops := w.mailingShops(8, 25)
			w.start()
			w.inbox.LimitMailConnections(limit)
			for _, shop := range shops {
				w.sellIn(shop, 1)
			}
			w.settle()
			equal(t, "deliveries", statusesAndAttempts(w.deliveries()), slices.Repeat([]string{"delivered1"}, 200))
			equal(t, "mails", len(w.inbox.Messages()), 200)
			if counts := w.inbox.MailCounts(); counts.Peak > 4 {
				t.Errorf("connections: %+v", counts)
			}
		})
	}
}

func TestWhenTheMailServerIsBackEveryShopsMailFollowsUnasked(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		shops := w.mailingShops(4, 2)
		w.start()
		w.inbox.MailDown()
		for hour := range int64(8) {
			before := w.inbox.MailCounts().TurnedAway
			for _, shop := range shops {
				w.sellIn(shop, hour+1)
			}
			w.advance(3 * time.Hour)
			if probes := w.inbox.MailCounts().TurnedAway - before; hour > 0 && probes != 1 {
				t.Fatalf("%d probes for all shops", probes)
			}
		}
		w.inbox.MailUp()
		w.advance(15 * time.Minute)
		equal(t, "deliveries", statusesAndAttempts(withoutNotices(w.deliveries())), slices.Repeat([]string{"delivered1"}, 4*2*8))
		w.pass(12*time.Minute, time.Minute) // for the next check of each shop's health
		equal(t, "mails, with one to each recipient that says why they are late", len(w.inbox.Messages()), 4*2*(8+1))
	})
}

func TestOneShopsFullMailboxesHoldUpNoOtherMail(t *testing.T) {
	w := sqliteWorld(t)
	shops := w.mailingShops(2, 5)
	w.start()
	for i := range 5 {
		w.inbox.Script(fmt.Sprintf("r%d@shop0.example", i), inbox.Behaviour{Status: 452, Code: "4.2.2"})
	}
	for _, shop := range shops {
		w.sellIn(shop, 1)
		w.settle()
	}
	equal(t, "mails", len(w.inbox.Messages()), 5)
	w.pass(4*time.Hour, 30*time.Minute)
	equal(t, "the full ones", statusesAndAttempts(w.deliveries("--shop", "shop0")), slices.Repeat([]string{"dead_letter5"}, 5))
}

func TestASignInLinkAskedForInAnOutageComesOnceAndWorks(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		w.apply(consoleShop)
		w.start()
		w.inbox.MailDown()
		owner := w.newWebClient()
		for range 3 {
			owner.askForLink("owner@example.com")
			w.restart()
			w.advance(3 * time.Hour)
		}
		var jobs string
		if err := w.database().QueryRowContext(w.ctx, `SELECT job FROM tasks WHERE shop = '/access'`).Scan(&jobs); err != nil {
			t.Fatal(err)
		}
		lacks(t, jobs+w.output.String()+w.run("log", "--json"), "owner@example.com", "/enter/")

		w.inbox.MailUp()
		w.advance(15 * time.Minute)
		w.advance(59 * time.Minute)
		only(t, w.received("owner@example.com"))
		owner.get(w.mailedLink("owner@example.com", 1, "/enter/")).press("Sign in", nil).want(http.StatusOK, "Overview")
	})
}

func TestSignInMailPassesTheShopsMail(t *testing.T) {
	w := sqliteWorld(t)
	w.settings.SMTPConnections = 1
	w.apply(consoleShop)
	shop := w.mailingShops(1, 20)[0]
	w.start()
	w.inbox.Script("r0@shop0.example", inbox.Behaviour{Hang: true, Stage: inbox.AfterBody})
	w.sellIn(shop, 1)
	must(w.inbox.Wait(w.ctx, func([]inbox.Received) bool { return w.inbox.Counts().Scripted > 0 }))(t)
	if err := w.server.use.console.Sessions.MailSignInLink(w.ctx, "owner@example.com", "", domain.English); err != nil {
		t.Fatal(err)
	}
	w.inbox.Fix("r0@shop0.example")
	w.settle()
	equal(t, "the next mail", w.inbox.Messages()[1].Name, "owner@example.com")
	equal(t, "connections", w.inbox.MailCounts().Opened, 1)
}

func TestAnInvitationThatWaitsSaysSoAndGoesOnlyToWhoStillHasAccess(t *testing.T) {
	w := sqliteWorld(t)
	owner := w.openConsole(consoleShop)
	w.inbox.MailDown()
	for _, colleague := range []string{"stays@example.com", "leaves@example.com"} {
		owner.get(consoleBase+"/settings/colleagues").press("Send an invitation", url.Values{"email": {colleague}}).want(http.StatusOK, "has not gone yet")
	}
	w.run("apply", "--overwrite", w.file(strings.Replace(consoleShop, "owners: [", "owners: [stays@example.com, ", 1)))
	w.advance(3 * domain.Day)
	w.inbox.MailUp()
	w.advance(15 * time.Minute)
	w.advance(6 * domain.Day)
	equal(t, "mail to who was removed", len(w.received("leaves@example.com")), 0)
	w.newWebClient().get(w.mailedLink("stays@example.com", 1, "/enter/")).press("Sign in", nil).want(http.StatusOK, "Overview")
}

func TestInviteMailsWithoutAServerAndQueuesInAnOutage(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(consoleShop)
	equal(t, "complaints", w.try("invite", "first@example.com").stderr, "")
	only(t, w.received("first@example.com"))

	w.inbox.MailDown()
	invited := w.try("invite", "second@example.com")
	contains(t, invited.stderr, "not mailed yet", "queued")
	w.inbox.MailUp()
	w.start()
	contains(t, only(t, w.received("second@example.com")).Text, strings.TrimSpace(invited.stdout))
}

func TestAShopWhoseMailHangsLeavesAConnectionToTheOthers(t *testing.T) {
	w := sqliteWorld(t)
	shops := w.mailingShops(2, 8)
	w.start()
	w.sellIn(shops[0], 1) // which widens its queue
	w.settle()
	for i := range 8 {
		w.inbox.Script(fmt.Sprintf("r%d@shop0.example", i), inbox.Behaviour{Hang: true, Stage: inbox.AfterBody})
	}
	w.sellIn(shops[0], 2)
	must(w.inbox.Wait(w.ctx, func([]inbox.Received) bool { return w.inbox.Counts().Scripted >= 2 }))(t)
	w.sellIn(shops[1], 1)
	must(w.inbox.Wait(w.ctx, func(arrived []inbox.Received) bool { return len(arrived) == 16 }))(t)
	equal(t, "mails that hang", w.inbox.Counts().Scripted, 2)
}
