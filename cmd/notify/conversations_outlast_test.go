package main

import (
	"fmt"
	"net/url"
	"strings"
	"testing"
	"time"

	"notify/adapters/sandbox/inbox"
	"notify/adapters/sandbox/testdb"
)

func TestAConversationOutlastsATelegramBotsTokenButNotTheBot(t *testing.T) {
	w := sqliteWorld(t)
	use := func(token string) {
		w.apply(englishShoptet + toSales(strings.Replace(w.telegramBot("sales"), "1:own", token, 1), `id: life, events: [order.created, order.paid, order.cancelled]`))
	}
	use("1:own")
	w.start()
	code := w.shop.PlaceOrder().Code
	w.awaitEdits()
	use("1:renewed")
	w.shop.Pay(code)
	w.awaitEdits()
	contains(t, w.reads("sales", 1), "Paid")
	use("2:another")
	w.shop.Cancel(code)
	w.awaitEdits()
	equal(t, "threads", w.threads("sales"), []int{0, 1, 0})
}

func TestMovedMessagesFormConversationsWhereTheyArrive(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(englishShoptet + fmt.Sprintf("destinations: [{id: sales, %s}, {id: spare, %s}]\nrules: [{to: [sales], %s}]\n",
		w.slackApp("sales"), w.telegramBot("spare"), ruleForOrderAndPayment))
	w.start()
	begun := w.shop.PlaceOrder().Code
	w.awaitEdits()
	w.inbox.Revoke("sales")
	w.shop.Pay(begun)
	w.awaitEdits()
	held := w.shop.PlaceOrder().Code
	w.settle()
	w.shop.Pay(held)
	w.awaitEdits()

	equal(t, "moved", w.move("sales", "spare").Moved, 3)
	w.awaitEdits()
	equal(t, "threads", w.threads("spare"), []int{0, 0, 2})
	contains(t, w.reads("spare", 2), held, "Paid")
	w.mustRebuildAndVerify()
}

// takeOverLater starts the world's own server once the leases of the processes that were killed have run out.
func (w *world) takeOverLater() {
	w.clock.stopAt(time.Now().Add(30 * time.Second))
	w.start()
	w.awaitEdits()
}

func TestAConversationContinuesUnderTheSecondCopyAfterAKill(t *testing.T) {
	w := sqliteWorld(t)
	w.useRealTime()
	w.converse(ruleForOrderAndPayment)
	w.stop()
	dying := w.spawn()
	w.inbox.Script("sales", inbox.Behaviour{Hang: true})
	code := w.shop.PlaceOrder().Code
	must(w.inbox.Wait(w.ctx, func([]inbox.Received) bool { return w.inbox.Counts().Attempts == 1 }))(t)

	// The message arrives, and the process dies before it can record that.
	blocker := must(w.database().Conn(w.ctx))(t)
	must(blocker.ExecContext(w.ctx, `BEGIN IMMEDIATE`))(t)
	w.inbox.Fix("sales")
	must(w.inbox.Wait(w.ctx, func(arrived []inbox.Received) bool { return len(arrived) == 1 }))(t)
	dying.kill()
	must(blocker.ExecContext(w.ctx, `ROLLBACK`))(t)

	w.takeOverLater()
	w.shop.Pay(code)
	w.awaitEdits()
	equal(t, "interruptions", len(w.entries("delivery.interrupted")), 1)
	equal(t, "threads", w.threads("sales"), []int{0, 0, 2})
	contains(t, w.reads("sales", 2), "Paid")
}

func TestTwoNodesBeginEachConversationOnce(t *testing.T) {
	w := newWorld(t, testdb.Postgres(t))
	w.useRealTime()
	channels := []string{"a", "b", "c", "d", "e", "f"}
	destinations := mapped(channels, func(name string) string { return fmt.Sprintf("{id: %s, %s}", name, w.slackApp(name)) })
	w.apply(englishShoptet + fmt.Sprintf("destinations: [%s]\nrules: [{id: life, events: [order.created, order.paid, order.cancelled], to: [%s]}]\n",
		strings.Join(destinations, ", "), strings.Join(channels, ", ")))
	w.start()
	w.stop()
	first, second := w.spawn(), w.spawn()
	through := func(node *childProcess) { w.upstream.Store(must(url.Parse(node.url))(t)) }

	through(first)
	code := w.shop.PlaceOrder().Code
	through(second)
	w.shop.Pay(code)
	through(first)
	w.shop.Cancel(code)
	w.awaitDelivered(3 * len(channels))
	first.kill()
	second.kill()

	w.takeOverLater()
	for _, name := range channels {
		equal(t, "threads in "+name, w.threads(name), []int{0, 1, 1})
		contains(t, w.reads(name, 1), "Cancelled", "Paid")
	}
}
