package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"notify/adapters/sandbox/inbox"
	"notify/app"
	"notify/app/deliver"
	"notify/domain"
)

// movingShop has one destination of each kind, and takes rules.
const movingShop = agovenaShop + `
language: en
destinations:
  - {id: sales, type: slack, url: "${SLACK_sales}"}
  - {id: spare, type: discord, url: "${DISCORD_spare}"}
  - {id: team, type: email, to: [anna@example.com, petr@example.com]}
  - {id: erp, type: http, url: "${HTTP_erp}", secret: ` + erpSecret + `}
rules:
`

func ordersTo(destinations string) string {
	return "  - {id: new-orders, events: [order.created], to: [" + destinations + "], message: {title: 'Order {{ order.id }}'}}\n"
}

type movedCounts struct {
	Moved, Already, Busy int
	Left                 map[string]int
}

func (w *world) move(from, to string, more ...string) movedCounts {
	w.t.Helper()
	printed := w.run(append([]string{"move", "--json", "--shop", "kavarna", "--from", from, "--to", to}, more...)...)
	return only(w.t, jsonLines[movedCounts](w.t, printed))
}

// ordersAt lists the orders that have arrived, leaving Notify's own notices out.
func (w *world) ordersAt(name string) (orders []string) {
	for _, message := range w.received(name) {
		if _, rest, found := strings.Cut(strings.SplitN(message.Text, "\n", 2)[0], "Order "); found {
			orders = append(orders, strings.Fields(rest)[0])
		}
	}
	return orders
}

func TestFailedAndHeldMessagesMoveInOrderAndOnce(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		w.apply(movingShop + ordersTo("sales"))
		w.start()
		w.inbox.Script("sales", inbox.Behaviour{Status: http.StatusBadRequest, Code: "invalid_payload"})
		w.sellInTurn(1, 1)
		w.inbox.Revoke("sales")
		w.sellInTurn(2, 3)
		equal(t, "before", statuses(w.deliveries("--destination", "sales")), []string{"dead_letter", "held", "held"})

		equal(t, "the move", w.move("sales", "team"), movedCounts{Moved: 3})
		equal(t, "the same again", w.move("sales", "team"), movedCounts{})
		w.inbox.Fix("sales")
		w.run("resume", "--shop", "kavarna")
		contains(t, w.run("replay", "--shop", "kavarna", "--destination", "sales"), "0 deliveries")
		w.pass(time.Minute, 10*time.Second)

		for _, recipient := range []string{"anna@example.com", "petr@example.com"} {
			equal(t, "how many came to "+recipient, len(w.ordersAt(recipient)), 3)
		}
		equal(t, "at the old destination", len(w.ordersAt("sales")), 0)
		equal(t, "after", statuses(w.deliveries("--destination", "sales"))[:3], []string{"moved", "moved", "moved"})
		equal(t, "who asked", strings.Contains(only(t, w.entries("destination.moved")).By, "command line"), true)
		equal(t, "entries of moved messages", len(w.entries("delivery.moved")), 3)
		w.mustRebuildAndVerify()
	})
}

func TestAMoveAnnouncesNothingTwice(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(movingShop + ordersTo("sales, team"))
	w.start()
	w.inbox.Revoke("sales")
	w.sellInTurn(1, 1)
	w.inbox.Revoke("petr@example.com")
	w.sellInTurn(2, 2)
	w.inbox.Fix("petr@example.com")

	equal(t, "the move", w.move("sales", "team"), movedCounts{Moved: 1, Already: 1})
	w.run("replay", "--shop", "kavarna")
	w.drain()

	equal(t, "Anna's", w.ordersAt("anna@example.com"), []string{"1", "2"})
	equal(t, "Petr's", w.ordersAt("petr@example.com"), []string{"1", "2"})
}

func TestSeveralRecipientsMessagesBecomeOneInAChat(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(strings.Replace(movingShop, "petr@example.com]", "petr@example.com], quiet_hours: 08:00-20:00", 1) + ordersTo("team"))
	w.start()
	w.sellInTurn(1, 2)

	equal(t, "the move", w.move("team", "spare"), movedCounts{Moved: 2, Already: 2})
	w.drain()
	w.pass(12*time.Hour, 6*time.Hour)

	equal(t, "in the chat", w.ordersAt("spare"), []string{"1", "2"})
	equal(t, "by mail", len(w.ordersAt("anna@example.com")), 0)
}

func TestMessagesMoveBetweenPeopleAndPrograms(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(movingShop + ordersTo("erp"))
	w.start()
	w.inbox.Script("erp", inbox.Behaviour{Status: http.StatusBadRequest, Times: 1})
	w.sellInTurn(1, 1)
	equal(t, "to people", w.move("erp", "spare"), movedCounts{Moved: 1})
	w.drain()
	equal(t, "in the rule's words", w.ordersAt("spare"), []string{"1"})

	w.apply(movingShop + ordersTo("sales") + "  - {id: hourly, events: [order.created], digest: 1h, to: [sales]}\n")
	w.inbox.Revoke("sales")
	w.sellInTurn(2, 2)
	w.advance(time.Hour)
	equal(t, "to a program", w.move("sales", "erp"), movedCounts{Moved: 1, Left: map[string]int{"only_for_people": 1}})
	w.settle()

	moved := only(t, w.received("erp"))
	w.apply(movingShop + ordersTo("erp"))
	w.sellInTurn(3, 3)
	equal(t, "the shape of the body", shapeOf(t, moved.Body), shapeOf(t, w.received("erp")[1].Body))
	contains(t, string(moved.Body), "order.created")
}

// shapeOf blanks the texts and numbers in some JSON.
func shapeOf(t testing.TB, body []byte) (shape []string) {
	var tree any
	must(0, json.Unmarshal(body, &tree))(t)
	for line := range strings.Lines(string(must(json.MarshalIndent(tree, "", " "))(t))) {
		key, _, _ := strings.Cut(line, ":")
		shape = append(shape, key)
	}
	return shape
}

func TestAMessageThatIsBeingSentIsMovedOnlyIfItDoesNotArrive(t *testing.T) {
	for outcome, arrives := range map[string]bool{"it arrives": true, "it fails": false} {
		t.Run(outcome, func(t *testing.T) {
			w := sqliteWorld(t)
			w.apply(movingShop + ordersTo("sales"))
			w.start()
			w.inbox.Script("sales", inbox.Behaviour{Hang: true, Drop: !arrives})
			w.sell(1)
			must(w.inbox.Wait(w.ctx, func([]inbox.Received) bool { return w.inbox.Counts().Attempts == 1 }))(t)

			equal(t, "the move", w.move("sales", "spare"), movedCounts{Busy: 1})
			w.inbox.Fix("sales")
			w.pass(3*time.Minute, 20*time.Second)

			equal(t, "at the old destination", len(w.ordersAt("sales")) == 1, arrives)
			equal(t, "in all", len(w.ordersAt("sales"))+len(w.ordersAt("spare")), 1)
		})
	}
}

func TestTheMessagesOfARemovedDestinationCanStillBeMoved(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(movingShop + ordersTo("sales"))
	w.start()
	w.inbox.Revoke("sales")
	w.sellInTurn(1, 2)
	without := strings.Replace(movingShop, `  - {id: sales, type: slack, url: "${SLACK_sales}"}`, "", 1) + ordersTo("spare")
	const warning = "2 messages that are held for “sales” will not be sent unless they are moved"
	contains(t, w.run("apply", "--dry-run", w.file(without)), "Nothing was saved", warning)
	contains(t, w.apply(without), "removed destination sales", warning)
	c := w.apiFor("kavarna")

	c.call("POST", "/destinations/sale/move", `{"to":"spare"}`).status(http.StatusNotFound)
	c.call("POST", "/destinations/sales/move", `{"to":"nowhere"}`).status(http.StatusUnprocessableEntity, "nowhere")
	c.call("POST", "/destinations/sales/move", `{"to":"spare"}`).status(http.StatusOK, `"moved":2`)
	w.drain()

	equal(t, "orders", w.ordersAt("spare"), []string{"1", "2"})
}

func TestAnErasedMessageStaysAndASkippedOneMovesOnlyOnRequest(t *testing.T) {
	w := sqliteWorld(t)
	w.apply("retention: 2d" + movingShop + ordersTo("sales"))
	w.start()
	w.inbox.Script("sales", inbox.Behaviour{Status: http.StatusBadRequest, Code: "invalid_payload", Times: 1})
	w.sellInTurn(1, 1)
	w.pass(3*domain.Day, domain.Day)
	w.apply(strings.Replace(movingShop, `SLACK_sales}"`, `SLACK_sales}", enabled: false`, 1) + ordersTo("sales"))
	w.sellInTurn(2, 2)

	equal(t, "the move", w.move("sales", "spare"), movedCounts{Left: map[string]int{"erased": 1}})
	equal(t, "with the skipped", w.move("sales", "spare", "--skipped"), movedCounts{Moved: 1, Left: map[string]int{"erased": 1}})
	contains(t, w.try("move", "--shop", "kavarna", "--from", "spare", "--to", "sales").stderr, "switched off")
}

func TestRemovingARulesOnlyDestinationHandsItsRulesMessagesAndDigestOver(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		owner := w.openConsole(movingShop + ordersTo("sales") + "  - {id: hourly, events: [order.created], digest: 1h, to: [sales]}\n")
		w.inbox.Revoke("sales")
		w.sellInTurn(1, 2)

		asked := owner.get(consoleBase+"/destinations/sales").follow(`[^"]*/remove`).want(http.StatusOK,
			"These rules will no longer reach “sales”: “new-orders”, “hourly”", "2 messages that are held", "digests that are being gathered")
		asked.press("Yes, remove it", nil).want(http.StatusConflict, "only destination")
		asked.press("Yes, remove it", url.Values{"to": {"spare"}}).want(http.StatusOK, "Removed.", "3 messages were moved")
		w.drain()
		w.sellInTurn(3, 3)
		w.advance(time.Hour)
		w.drain()

		equal(t, "orders", w.ordersAt("spare"), []string{"1", "2", "3"})
		digests := 0
		for _, message := range w.received("spare") {
			if strings.Count(message.Text, "New order") == 3 {
				digests++
			}
		}
		equal(t, "digests of all three", digests, 1)
		equal(t, "left behind", len(w.deliveries("--destination", "sales", "--status", "held,skipped,dead_letter,queued")), 0)
		owner.get(consoleBase+"/settings/changes").want(http.StatusOK, "were moved to “spare”")
		w.mustRebuildAndVerify()
	})
}

func TestADestinationCanBeRemovedWithTheRulesThatHaveNoOther(t *testing.T) {
	w := sqliteWorld(t)
	owner := w.openConsole(movingShop + ordersTo("sales") + "  - {id: paid, events: [order.paid], to: [sales, team]}\n")

	owner.get(consoleBase+"/destinations/sales/remove").want(http.StatusOK, "remove the rules that have no other destination: new-orders").
		press("Yes, remove it", url.Values{"to": {"-rules"}}).want(http.StatusOK, "Removed.")
	w.apiFor("kavarna").call("DELETE", "/destinations/team?move_to=spare", "").status(http.StatusNoContent)

	shop := must(w.server.store.View(w.ctx, "kavarna").Shop())(t)
	equal(t, "where the remaining rule sends", only(t, shop.Rules).To, []string{"spare"})
}

func TestThousandsOfMessagesAreMovedOnceByTwoMovesAtATime(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		const messages = 1200
		quiet := strings.NewReplacer(`_sales}"`, `_sales}", quiet_hours: 08:00-20:00`, `_spare}"`, `_spare}", quiet_hours: 08:00-20:00`)
		w.apply(quiet.Replace(movingShop) + ordersTo("sales"))
		w.start()
		store := w.server.store
		must(0, app.Update(w.ctx, store, "kavarna", domain.Actor{}, func(_ app.View, change *app.Change) error {
			for i := range messages {
				raised := change.Append(domain.Entry{Fact: domain.EventRaised{EventRef: domain.EventRef{Event: domain.OrderCreated}}}, nil)
				draft := deliver.Draft{DeliverySpec: domain.DeliverySpec{Destination: "sales", Raised: raised, Thread: fmt.Sprint("billing/order/", i%7)}}
				deliver.Outbox{Keys: store}.QueueFor(change, deliver.Cause{Trace: raised, Subject: fmt.Sprint(i)}, draft, []string{""})
			}
			return nil
		}))(t)

		other := make(chan result)
		go func() { other <- w.try("move", "--json", "--shop", "kavarna", "--from", "sales", "--to", "spare") }()
		moved := w.move("sales", "spare").Moved + only(t, jsonLines[movedCounts](t, (<-other).stdout)).Moved

		equal(t, "moved by both", moved, messages)
		for i, delivery := range w.deliveries("--destination", "spare") {
			equal(t, "the next in order", delivery.Subject, fmt.Sprint(i))
		}
		sends := 0
		for _, task := range must(store.View(w.ctx, "kavarna").PendingTasks())(t) {
			if send, ok := task.Command.(domain.SendMessage); ok {
				equal(t, "a task's destination", send.Destination, "spare")
				sends++
			}
		}
		equal(t, "tasks", sends, messages)
	})
}
