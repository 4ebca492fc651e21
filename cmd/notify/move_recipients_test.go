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
)

// teamOf is a shop whose orders are mailed to some addresses. The other destination, crew, is in no rule.
func teamOf(recipients, more string) string {
	return agovenaShop + fmt.Sprintf(`
language: en
destinations:
  - {id: team, type: email, to: [%s]%s}
  - {id: crew, type: email, to: [anna@example.com, olga@example.com]}
rules:
`, recipients, more) + ordersTo("team")
}

func (w *world) wantOrders(orders map[string]string) {
	w.t.Helper()
	w.pass(2*time.Minute, 20*time.Second)
	for name, want := range orders {
		equal(w.t, "the orders of "+name, strings.Join(slices.Sorted(slices.Values(w.ordersAt(name+"@example.com"))), " "), want)
	}
}

func TestAMoveGivesNoMailboxWhatItHasFromAnotherDestination(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		w.apply(teamOf("petr@example.com, anna@example.com", ""))
		w.start()
		w.inbox.Revoke("petr@example.com")
		w.sellInTurn(1, 1)
		w.drain()
		w.inbox.Revoke("anna@example.com")
		w.sellInTurn(2, 2)
		w.drain()
		w.inbox.Fix("anna@example.com")

		equal(t, "the move", w.move("team", "crew"), movedCounts{Moved: 3})
		contains(t, w.run("replay", "--shop", "kavarna", "--destination", "team"), "0 deliveries")

		w.wantOrders(map[string]string{"anna": "1 2", "olga": "1 2"})
		w.mustRebuildAndVerify()
	})
}

func TestHeldMessagesOfAMailboxThatIsInBothDestinationsMoveOnce(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(teamOf("petr@example.com, anna@example.com", ", quiet_hours: 08:00-20:00"))
	w.start()
	w.sellInTurn(1, 2)

	w.move("team", "crew")
	w.pass(12*time.Hour, 6*time.Hour)

	w.wantOrders(map[string]string{"anna": "1 2", "olga": "1 2", "petr": ""})
}

func TestTheMessagesOfARecipientWhoLeftGoToThePresentOnes(t *testing.T) {
	for way, send := range map[string]func(w *world, owner *webClient){
		"replay":   func(w *world, _ *webClient) { w.run("replay", "--shop", "kavarna", "--status", "dead_letter,skipped") },
		"move":     func(w *world, _ *webClient) { equal(w.t, "moved", w.move("team", "team"), movedCounts{Moved: 2}) },
		"send all": func(_ *world, owner *webClient) { owner.activity("").press("Send all", nil).want(http.StatusOK) },
		"the move page": func(_ *world, owner *webClient) {
			owner.get(consoleBase+"/destinations/team/move").want(http.StatusOK, "Messages for those who have left: 2").
				press("Move the messages", url.Values{"to": {"team"}}).want(http.StatusOK, "2 messages were moved")
		},
	} {
		t.Run(way, func(t *testing.T) {
			w := sqliteWorld(t)
			owner := w.openConsole(teamOf("anna@example.com, pter@example.com", ""))
			w.inbox.Revoke("pter@example.com")
			w.sellInTurn(1, 1)
			w.drain()
			w.inbox.Script("pter@example.com", inbox.Behaviour{Status: 452, Code: "4.2.2"})
			w.sellInTurn(2, 2)
			w.advance(time.Second)
			w.apply(teamOf("anna@example.com, petr@example.com", ""))
			w.pass(10*time.Minute, 5*time.Minute)

			send(w, owner)

			w.wantOrders(map[string]string{"anna": "1 2", "petr": "1 2"})
			equal(t, "left behind", len(withoutNotices(w.deliveries("--status", "dead_letter,skipped"))), 0)
			contains(t, w.try("move", "--shop", "kavarna", "--from", "team", "--to", "team").stderr, "a recipient who has left")
		})
	}
}

func TestSendingAgainEndsWhatAllPresentRecipientsHaveAndSendsNobodyTwo(t *testing.T) {
	w := sqliteWorld(t)
	owner := w.openConsole(teamOf("anna@example.com, petr@example.com, olga@example.com", ""))
	w.inbox.Revoke("petr@example.com")
	w.sellInTurn(1, 1)
	w.drain()
	w.inbox.Revoke("anna@example.com")
	w.inbox.Revoke("olga@example.com")
	w.sellInTurn(2, 2)
	w.drain()
	w.inbox.Fix("anna@example.com")
	w.inbox.Fix("olga@example.com")
	w.apply(teamOf("anna@example.com, olga@example.com", ""))

	owner.get(consoleBase).press("Send again", nil).want(http.StatusOK, "all the present ones have had: 1")

	w.wantOrders(map[string]string{"anna": "1 2", "olga": "1 2"})
	equal(t, "left behind", len(withoutNotices(w.deliveries("--status", "dead_letter,skipped"))), 0)
}

func TestACorrectedAddressGetsTheMessagesOnlyOnceItHasConfirmed(t *testing.T) {
	w := sqliteWorld(t)
	w.openConsole(teamOf("anna@example.com, pter@example.com", ""))
	w.inbox.Revoke("pter@example.com")
	w.sellInTurn(1, 1)
	w.drain()
	w.apiFor("kavarna").call("PUT", "/destinations/team", `{"type":"email","to":["anna@example.com","petr@example.com"]}`).status(http.StatusOK)

	contains(t, w.run("replay", "--shop", "kavarna"), "0 deliveries", "has not confirmed")
	equal(t, "a move", w.move("team", "team"), movedCounts{Left: map[string]int{"unconfirmed": 1}})
	w.wantOrders(map[string]string{"anna": "1", "petr": ""})

	w.newWebClient().get(w.mailedLink("petr@example.com", 1, "/confirm/")).press("", nil)
	w.run("replay", "--shop", "kavarna")
	w.wantOrders(map[string]string{"anna": "1", "petr": "1"})
}

func TestAConcernsButtonSendsWhatItCountsAndNothingThatWasDismissed(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		owner := w.openConsole(movingShop + ordersTo("sales"))
		w.inbox.Script("sales", inbox.Behaviour{Status: http.StatusBadRequest, Code: "invalid_payload"})
		w.sellInTurn(1, 3)
		w.drain()
		w.run("dismiss", "--shop", "kavarna", "dead_letters", "sales")
		w.advance(time.Hour)
		w.sellInTurn(4, 4)
		w.inbox.Fix("sales")

		owner.get(consoleBase).press("Send again", nil).want(http.StatusOK)
		w.drain()

		equal(t, "orders", w.ordersAt("sales"), []string{"4"})
	})
}

func TestSwitchingOffSaysWhatItStopsAndOffersToMoveIt(t *testing.T) {
	w := sqliteWorld(t)
	owner := w.openConsole(movingShop + ordersTo("sales"))
	off := url.Values{"on": {"false"}}
	lacks(t, owner.post(consoleBase+"/destinations/erp/switch", off).want(http.StatusOK, "Paused.").text(), "will not be sent")
	w.inbox.Revoke("sales")
	w.sellInTurn(1, 2)

	told := owner.post(consoleBase+"/destinations/sales/switch", off).want(http.StatusOK, "Paused.", "were waiting and will not be sent: 2")
	w.settle()
	told.press("Move the messages", url.Values{"to": {"spare"}}).want(http.StatusOK, "2 messages were moved")
	w.drain()

	equal(t, "orders", w.ordersAt("spare"), []string{"1", "2"})
}

func TestARemovedDestinationsMessagesLeadToTheMovePage(t *testing.T) {
	w := sqliteWorld(t)
	owner := w.openConsole(movingShop + ordersTo("sales, erp"))
	w.inbox.Revoke("sales")
	w.sellInTurn(1, 1)
	w.apiFor("kavarna").call("DELETE", "/destinations/sales", "").status(http.StatusNoContent)
	w.settle()

	found := owner.search("ORD-1")
	for _, page := range []webPage{found, found.follow(eventLink), found.follow(`[^"]*/story[^"]*`)} {
		page.follow(`[^"]*/destinations/sales/move`).want(http.StatusOK, "Move them to")
	}
}

func TestADestinationThatIsPausedTooIsOfferedAsSuch(t *testing.T) {
	w := sqliteWorld(t)
	owner := w.openConsole(movingShop + ordersTo("sales, spare"))
	w.inbox.Revoke("sales")
	w.inbox.Revoke("spare")
	w.sellInTurn(1, 1)

	for _, page := range []string{"move", "remove"} {
		owner.get(consoleBase+"/destinations/sales/"+page).want(http.StatusOK, "spare Needs mending")
	}
}
