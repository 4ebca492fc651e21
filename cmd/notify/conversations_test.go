package main

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"notify/adapters/sandbox/inbox"
	"notify/adapters/sandbox/shoptetsim"
	"notify/adapters/sandbox/testdb"
)

const ruleForOrderAndPayment = `id: life, events: [order.created, order.paid]`

// slackApp is a destination's keys for posting to a channel of the inbox.
func (w *world) slackApp(channel string) string {
	return fmt.Sprintf("type: slack, token: %s, channel: %s", w.inbox.SlackToken("kavarna"), w.inbox.SlackChannel(channel))
}

// telegramBot is a destination's keys for posting to a chat of the inbox, through the shop's own bot.
func (w *world) telegramBot(chat string) string {
	return fmt.Sprintf(`type: telegram, token: "1:own", chat: "%s"`, w.inbox.TelegramChat(chat))
}

// toSales ends a shop file with one destination, and rules that all go to it. Each is given by its keys.
func toSales(destination string, rules ...string) string {
	file := "destinations: [{id: sales, " + destination + "}]\nrules:\n"
	for _, rule := range rules {
		file += "  - {to: [sales], " + rule + "}\n"
	}
	return file
}

// converse starts a Shoptet shop whose rules go to a Slack app.
func (w *world) converse(rules ...string) {
	w.apply(englishShoptet + toSales(w.slackApp("sales"), rules...))
	w.start()
}

// awaitEdits gives paced messages and the edits after them their time.
func (w *world) awaitEdits() { w.pass(20*time.Second, 2*time.Second) }

// threads gives, for each message at a name, the place among them of the one that it answers, counted from 1, or 0.
func (w *world) threads(name string) []int {
	messages := w.news(name)
	return mapped(messages, func(reply inbox.Received) int {
		return 1 + slices.IndexFunc(messages, func(first inbox.Received) bool { return first.Number == reply.ReplyTo })
	})
}

// reads returns the present text of the nth message at a name, counted from 1.
func (w *world) reads(name string, nth int) string {
	w.t.Helper()
	messages := w.news(name)
	if len(messages) < nth {
		w.t.Fatalf("%s has only %d messages", name, len(messages))
	}
	current, _ := w.inbox.Current(messages[nth-1].Number)
	return current.Text
}

func TestAnOrderIsOneConversation(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		w.converse(`id: new, events: [order.created], message: {title: "Hurrah, {{ order.number }}", body: "- pack it"}, mentions: [{channel: slack, user: U0123456}]`,
			`id: rest, events: [order.paid, invoice.issued, payment.recorded, shipment.created]`)
		code := w.shop.PlaceOrder().Code
		w.awaitEdits()
		w.shop.PlaceOrder()
		w.awaitEdits()
		equal(t, "edits of orders that have not changed", len(w.inbox.Edits()), 0)

		w.shop.Pay(code)
		w.awaitEdits()
		contains(t, w.reads("sales", 1), "Hurrah, "+code, "Paid", "pack it")
		w.mustRebuildAndVerify()
		w.restart()
		w.shop.IssueInvoice(code)
		w.shop.RecordPayment(code)
		w.shop.Ship(code)
		w.awaitEdits()
		equal(t, "threads", w.threads("sales"), []int{0, 0, 1, 1, 1, 1})
		contains(t, w.reads("sales", 1), "Paid · 📦 Shipped")
		equal(t, "who was pinged by the message", w.news("sales")[0].Pinged, []string{"U0123456"})
		equal(t, "and by its edits", mapped(w.inbox.Edits(), func(edit inbox.Received) int { return len(edit.Pinged) }), []int{0, 0})
		w.mustRebuildAndVerify()

		contains(t, w.run("log", "--shop", "kavarna", "--order", code), "message.edited", "first message now shows: ✅ Paid")
		w.signInTo("kavarna").get(consoleBase+"/story?of="+code).want(http.StatusOK, "first message in “sales” was edited", "Shipped")
		equal(t, "messages that count", w.usage("2026-03")[0].Messages, 6)
	})
}

func TestAConversationOutlastsACopyToPostgreSQL(t *testing.T) {
	target := testdb.Postgres(t)
	w := sqliteWorld(t)
	w.converse(ruleForOrderAndPayment)
	code := w.shop.PlaceOrder().Code
	w.awaitEdits()
	w.stop()
	w.moveTo(target)
	w.start()
	w.shop.Pay(code)
	w.awaitEdits()
	equal(t, "threads", w.threads("sales"), []int{0, 1})
	contains(t, w.reads("sales", 1), "Paid")
}

func TestChangesThatNoRuleSendsShareOneEditInTheShopsLanguage(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(shoptetShop + toSales(w.slackApp("sales"), ruleForNewOrders))
	w.start()
	code := w.shop.PlaceOrder().Code
	w.awaitEdits()
	w.shop.Pay(code)
	w.advance(time.Second)
	w.shop.SetStatus(code, shoptetsim.StatusProcessing)
	w.advance(time.Second)
	w.shop.SetStatus(code, shoptetsim.StatusShipped)
	w.awaitEdits()
	equal(t, "messages and edits", []int{len(w.news("sales")), len(w.inbox.Edits())}, []int{1, 1})
	contains(t, w.reads("sales", 1), "Zaplaceno · 📦 Odesláno · Nynější stav: Předáno dopravci")

	w.shop.Touch(code)
	w.awaitEdits()
	equal(t, "edits after a change that shows nowhere", len(w.inbox.Edits()), 1)
	w.shop.Unpay(code)
	w.advance(time.Second) // a second change within the second would look like a repeat
	w.shop.SetStatus(code, shoptetsim.StatusNew)
	w.awaitEdits()
	equal(t, "the message of an order that is as it was", w.reads("sales", 1), w.news("sales")[0].Text)
}

func TestADestinationWithoutThreadsCostsNothing(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(englishShoptet + toSales(w.slackApp("sales")+", threads: false", ruleForNewOrders))
	w.start()
	w.shop.PlaceOrder()
	w.settle()
	equal(t, "tasks for conversations", w.storedNumber(`SELECT count(*) FROM tasks WHERE job LIKE '%conversation%'`), 0)
	equal(t, "facts about them", w.entriesSaying(`"begins"`), nil)
	equal(t, "whether updates are followed", slices.Contains(w.shop.RegisteredEvents(), "order:update"), false)
}

func TestAConversationFollowsItsOrderAndNotItsNumber(t *testing.T) {
	w := sqliteWorld(t)
	w.converse(ruleForOrderAndPayment, `id: invoices, events: [invoice.issued], wait: 1m`)
	code := w.shop.PlaceOrder().Code
	w.awaitEdits()
	w.shop.Renumber(code, "R-1")
	w.awaitEdits()
	w.reuse(code)
	w.awaitEdits()
	w.shop.Pay("R-1")
	w.awaitEdits()
	w.shop.IssueInvoice(code)
	w.pass(2*time.Minute, 20*time.Second)
	equal(t, "threads", w.threads("sales"), []int{0, 0, 1, 2})
	contains(t, w.reads("sales", 1), "Paid")
	equal(t, "the other order's message", w.reads("sales", 2), w.news("sales")[1].Text)
}

func TestDigestsAndTestsStayOutsideAndASecondRuleJoins(t *testing.T) {
	w := sqliteWorld(t)
	w.converse(ruleForNewOrders, `id: also, events: [order.created], message: {title: Look}`, `id: gathered, events: [order.paid], digest: 5m`)
	w.shop.Pay(w.shop.PlaceOrder().Code)
	w.pass(6*time.Minute, 30*time.Second)
	equal(t, "threads", w.threads("sales"), []int{0, 1, 0})
	w.signInTo("kavarna").post(consoleBase+"/destinations/sales/test", nil).want(http.StatusOK, "was delivered")
	equal(t, "what the test answers", w.received("sales")[3].ReplyTo, 0)
}

func TestANewOrderThatWasOvertakenIsShownInTheChannelToo(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(englishShoptet + toSales(w.slackApp("sales")+`, quiet_hours: "09:00-11:00"`, ruleForOrderAndPayment,
		`id: cancelled, events: [order.cancelled], urgent: true`))
	w.start()
	code := w.shop.PlaceOrder().Code
	w.awaitEdits()
	w.shop.Cancel(code)
	w.advance(time.Hour)
	w.awaitEdits()
	w.shop.Pay(code)
	w.awaitEdits()
	w.shop.SetStatus(code, shoptetsim.StatusNew)
	w.awaitEdits()
	contains(t, w.reads("sales", 1), "was cancelled", "Restored")
	w.shop.Cancel(code)
	w.awaitEdits()
	equal(t, "threads", w.threads("sales"), []int{0, 1, 1, 1})
	equal(t, "broadcasts", mapped(w.news("sales"), func(m inbox.Received) bool { return m.Broadcast }), []bool{false, true, false, true})
}

func TestAFirstMessageThatFailedIsReplayedIntoTheConversation(t *testing.T) {
	w := sqliteWorld(t)
	w.converse(ruleForOrderAndPayment)
	w.inbox.Script("sales", inbox.Behaviour{Status: http.StatusBadRequest, Code: "invalid_blocks", Times: 1})
	code := w.shop.PlaceOrder().Code
	w.awaitEdits()
	w.shop.Pay(code)
	w.awaitEdits()
	w.run("replay", "--shop", "kavarna", "--status", "dead_letter")
	w.awaitEdits()
	equal(t, "threads", w.threads("sales"), []int{0, 1})
	equal(t, "whether the new order is in the channel", w.news("sales")[1].Broadcast, true)
}

func TestNewsIsPostedAnewOnceTheFirstMessageIsDeleted(t *testing.T) {
	for _, foundBy := range []string{"a reply", "an edit"} {
		t.Run(foundBy, func(t *testing.T) {
			w := sqliteWorld(t)
			w.converse(`id: life, events: [order.created, order.paid, order.cancelled]`)
			code := w.shop.PlaceOrder().Code
			w.awaitEdits()
			w.inbox.Delete(w.news("sales")[0].Number)
			if foundBy == "an edit" {
				w.shop.SetStatus(code, shoptetsim.StatusProcessing)
				w.awaitEdits()
				contains(t, w.loggedSummaries("message.edited"), "is left as it is")
			}
			w.shop.Pay(code)
			w.awaitEdits()
			w.shop.Cancel(code)
			w.awaitEdits()
			equal(t, "threads", w.threads("sales"), []int{0, 0, 2})
			contains(t, w.reads("sales", 2), "Cancelled")
			equal(t, "what needs attention", len(w.attention()), 0)
			w.mustRebuildAndVerify()
		})
	}
}

func TestAnotherChannelBeginsAnewAndThreadsCanBeSwitched(t *testing.T) {
	w := sqliteWorld(t)
	const rule = `id: life, events: [order.created, order.paid, order.cancelled, invoice.issued]`
	w.apply(englishShoptet + toSales(w.slackApp("sales")+", threads: false", rule))
	w.start()
	code := w.shop.PlaceOrder().Code
	for _, step := range []struct {
		destination string
		change      func()
	}{
		{w.slackApp("sales"), func() { w.shop.Pay(code) }},
		{w.slackApp("sales"), func() { w.shop.IssueInvoice(code) }},
		{w.slackApp("sales") + ", threads: false", func() { w.shop.IssueInvoice(code) }},
		{w.slackApp("orders"), func() { w.shop.Cancel(code) }},
	} {
		w.awaitEdits()
		w.apply(englishShoptet + toSales(step.destination, rule))
		step.change()
	}
	w.awaitEdits()
	equal(t, "threads", [][]int{w.threads("sales"), w.threads("orders")}, [][]int{{0, 0, 2, 0}, {0}})
	equal(t, "the message in the channel that was left", w.reads("sales", 2), w.news("sales")[1].Text)
}

func TestATelegramGroupThatMigratesIsFollowed(t *testing.T) {
	for _, foundBy := range []string{"a message", "an edit", "a test"} {
		t.Run(foundBy, func(t *testing.T) {
			w := sqliteWorld(t)
			w.apply(englishShoptet + toSales(w.telegramBot("sales"), `id: life, events: [order.created, order.paid, order.cancelled]`))
			w.start()
			code := w.shop.PlaceOrder().Code
			w.awaitEdits()
			moved := w.inbox.MigrateTelegramChat("sales")
			switch foundBy {
			case "an edit":
				w.shop.SetStatus(code, shoptetsim.StatusProcessing)
			case "a test":
				w.signInTo("kavarna").post(consoleBase+"/destinations/sales/test", nil).want(http.StatusOK, "was delivered")
			}
			w.awaitEdits()
			w.shop.Pay(code)
			w.awaitEdits()
			w.shop.Cancel(code)
			w.awaitEdits()
			equal(t, "threads", w.threads("sales"), []int{0, 0, 2})
			contains(t, w.reads("sales", 2), "Cancelled")
			contains(t, w.run("export", "kavarna"), moved)
			contains(t, w.loggedSummaries("shop.changed"), "changed destination sales (chat)")
			equal(t, "attempts", mapped(w.deliveries(), func(d listedDelivery) int { return d.Attempts }), []int{1, 1, 1})
		})
	}
}

func TestEachRecipientHasAThreadOfMailUnderOneSubject(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(englishShoptet + toSales("type: email, threads: true, to: [a@example.com]", ruleForOrderAndPayment))
	w.start()
	code := w.shop.PlaceOrder().Code
	w.settle()
	w.apply(englishShoptet + toSales("type: email, threads: true, to: [a@example.com, b@example.com]", ruleForOrderAndPayment))
	w.shop.Renumber(code, "R-1")
	w.advance(time.Second)
	w.shop.Pay("R-1")
	w.settle()
	equal(t, "threads", [][]int{w.threads("a@example.com"), w.threads("b@example.com")}, [][]int{{0, 1}, {0}})
	first, reply := w.news("a@example.com")[0], w.news("a@example.com")[1]
	equal(t, "subjects", []string{first.Subject, reply.Subject}, []string{"Order " + code, "Order " + code})
	equal(t, "In-Reply-To", reply.Header.Get("In-Reply-To"), first.Header.Get("Message-Id"))
	equal(t, "References", strings.Fields(reply.Header.Get("References")), []string{first.Header.Get("References"), first.Header.Get("Message-Id")})
	contains(t, reply.Text, "is paid")
}
