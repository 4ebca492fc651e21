package main

import (
	"fmt"
	"net/http"
	"net/url"
	"testing"
	"time"

	"notify/adapters/channel/telegram"
	"notify/adapters/sandbox/inbox"
	"notify/domain"
	"notify/ports/cli"
)

// newOrdersToChat ends a shop file with one destination, called chat.
func newOrdersToChat(keys string) string {
	return "destinations: [{id: chat, " + keys + "}]\nrules: [{id: new-orders, events: [order.created], to: [chat]}]\n"
}

func TestTelegramAndTeamsKeepTheirPaceAndHoldNewsWhileRevoked(t *testing.T) {
	for name, keys := range map[string]func(in *inbox.Inbox) string{
		"telegram": func(in *inbox.Inbox) string {
			return fmt.Sprintf("type: telegram, token: '%s', chat: %s", in.TelegramToken("CANARY_bot"), in.TelegramChat("CANARY"))
		},
		"teams": func(in *inbox.Inbox) string { return "type: teams, url: '" + in.TeamsURL("CANARY") + "'" },
	} {
		t.Run(name, func(t *testing.T) {
			const orders = 30
			w := sqliteWorld(t)
			w.apply(agovenaShop + newOrdersToChat(keys(w.inbox)))
			w.start()
			w.inbox.Revoke("CANARY")
			for id := range int64(orders) {
				w.sell(id + 1)
			}
			w.pass(4*time.Second, 2*time.Second)
			equal(t, "pauses", len(w.entries("destination.paused")), 1)

			w.inbox.Fix("CANARY")
			w.run("resume", "--shop", "kavarna")
			w.pass(time.Minute, 1200*time.Millisecond)
			w.pass(6*time.Minute, 5*time.Second)
			equal(t, "orders announced", len(w.news("CANARY")), orders)
			equal(t, "answers of 429", w.inbox.Counts().RateLimited, 0)
			lacks(t, w.output.String()+w.run("log", "--shop", "kavarna", "--json")+w.run("export", "kavarna"), "CANARY")
		})
	}
}

func TestTheOperatorsBotServesOnlyTheShopThatConnectedAChat(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		w.settings.TelegramToken = domain.Secret(w.inbox.TelegramToken("operator"))
		chat := w.inbox.TelegramChat("packers")
		shared := newOrdersToChat("type: telegram, chat: " + chat)
		owner := w.openConsole(consoleShop)

		w.apply(otherShop("rightful") + newOrdersToChat("type: telegram, token: '1:own', chat: "+chat))
		unchanged := func(shop domain.Shop) (domain.Shop, error) { return shop, nil }
		if err := w.server.use.commands.Configurer.Configure(w.ctx, "rightful", demoOperator, unchanged, func(shop *domain.Shop) error {
			to := shop.Destination("chat")
			to.Settings = to.Settings.With(telegram.TokenKey, domain.Value{})
			to.Connect(telegram.ChatKey)
			return nil
		}); err != nil {
			t.Fatal(err)
		}

		const refusal = "has not connected that chat"
		applied := w.try("apply", w.file(otherShop("another")+shared))
		equal(t, "apply's status", applied.status, cli.Failed)
		contains(t, applied.stderr, refusal)
		api := w.apiFor("kavarna")
		api.call("PUT", "/destinations/spy", `{"type":"telegram","chat":"`+chat+`"}`).status(http.StatusUnprocessableEntity, refusal)
		api.call("PUT", "/destinations/spy", `{"type":"telegram","chat":"`+chat+`","state":{"connections":[{"key":"chat","value":"`+chat+`"}]}}`).
			status(http.StatusUnprocessableEntity)
		owner.post(consoleBase+"/new-destination", url.Values{"type": {"telegram"}, "chat": {chat}}).want(http.StatusUnprocessableEntity, refusal)
		equal(t, "messages in the chat", len(w.received("packers")), 0)

		sell := func(id int64) {
			w.sellIn("rightful", id)
			w.pass(6*time.Second, 2*time.Second)
			equal(t, "orders announced", len(w.received("packers")), int(id))
		}
		before := w.run("export", "rightful")
		w.apply(before)
		sell(1)
		supergroup := w.inbox.MigrateTelegramChat("packers")
		sell(2)
		after := w.run("export", "rightful")
		contains(t, after, supergroup)
		w.apply(after)
		sell(3)
		w.apply(before)
		sell(4)
	})
}

func TestInTelegramAnOrderIsOneConversation(t *testing.T) {
	w := sqliteWorld(t)
	w.start()
	w.apply(shoptetShop + "destinations: [{id: chat, type: telegram, token: '1:own', chat: " + w.inbox.TelegramChat("packers") + "}]\n" +
		"rules: [{id: orders, events: [order.created, order.paid], to: [chat]}]\n")
	order := w.shop.PlaceOrder()
	w.advance(time.Minute)
	w.shop.Pay(order.Code)
	w.pass(2*time.Minute, 10*time.Second)

	messages := w.received("packers")
	equal(t, "what each replies to", mapped(messages, func(m inbox.Received) int { return m.ReplyTo }), []int{0, 1})
	edit := only(t, w.inbox.Edits())
	contains(t, edit.Text, order.Code, "Zaplacen")
	equal(t, "the edited message", edit.Replaces, 1)
}
