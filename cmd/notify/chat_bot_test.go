package main

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"notify/adapters/sandbox/inbox"
	"notify/domain"
)

// botLink takes "start" or "startgroup".
func (p webPage) botLink(kind string) string {
	p.c.w.t.Helper()
	link := regexp.MustCompile(`https://t\.me/` + inbox.TelegramBotName + `\?` + kind + `=[\w-]{1,64}`).FindString(p.body)
	if link == "" {
		p.c.w.t.Fatalf("no link to the bot in:\n%s", p.text())
	}
	return link
}

func (w *world) openBotLink(link, chat string) (chatID string) {
	return must(w.inbox.OpenTelegramLink(w.ctx, w.settings.TelegramToken.Reveal(), link, chat))(w.t)
}

// await is for what follows from a poll, which the store's rest says nothing of.
func (w *world) await(what string, holds func() bool) {
	w.t.Helper()
	for ticks := time.Tick(5 * time.Millisecond); !holds(); <-ticks {
		if w.ctx.Err() != nil {
			w.t.Fatalf("waited in vain for %s", what)
		}
	}
}

// outcome reloads a waiting page until it waits no more.
func (p webPage) outcome() (last webPage) {
	p.c.w.t.Helper()
	p.c.w.await("the page to move on", func() bool {
		last = p.c.get(p.url.String())
		return !strings.Contains(last.body, "data-await")
	})
	return last
}

func (w *world) awaitMessage(chat string) string {
	w.t.Helper()
	must(w.inbox.Wait(w.ctx, func([]inbox.Received) bool { return len(w.received(chat)) > 0 }))(w.t)
	return w.received(chat)[0].Text
}

func TestALinkConnectsOneTelegramChat(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		owner := w.openChatConsole()
		page := owner.addTo("telegram").want(http.StatusOK, "Just for me", "For a group", "See whether it is connected")
		equal(t, "the link after a reload", owner.get(page.url.String()).botLink("start"), page.botLink("start"))
		lacks(t, page.body, w.settings.TelegramToken.Reveal())

		const title = "Sklad\n\u202e<b>Brno</b>"
		w.openBotLink(page.botLink("startgroup"), title)
		page.outcome().want(http.StatusOK, "The test message was delivered")
		equal(t, "name", w.storedShop("kavarna").Destinations[1].Name, "Telegram Sklad <b>Brno</b>")
		equal(t, "messages of an order", w.sellAndCount(title), 1)

		w.openBotLink(page.botLink("start"), "stranger")
		contains(t, w.awaitMessage("stranger"), "expired or was already used")
		w.advance(time.Minute)
		again := owner.addTo("telegram")
		w.openBotLink(again.botLink("startgroup"), title)
		again.outcome().want(http.StatusOK, "The test message was delivered")
		equal(t, "destinations", len(w.destinationIDs("kavarna")), 2)
	})
}

func TestALinkEndsWithItsTimeItsSessionOrCancel(t *testing.T) {
	w := sqliteWorld(t)
	owner := w.openChatConsole()
	late := owner.addTo("telegram")
	w.advance(31 * time.Minute)
	w.openBotLink(late.botLink("start"), "late")
	contains(t, w.awaitMessage("late"), "expired")
	late.outcome().want(http.StatusForbidden, "has expired")

	cancelled := owner.addTo("telegram")
	cancelled.press("Cancel", nil).want(http.StatusOK, "cancelled")
	w.openBotLink(cancelled.botLink("start"), "cancelled")
	contains(t, w.awaitMessage("cancelled"), "expired")

	state := owner.addTo("slack").url.Query().Get("state")
	w.openBotLink("https://t.me/"+inbox.TelegramBotName+"?start="+state, "mixed")
	contains(t, w.awaitMessage("mixed"), "expired")

	locked, left := owner.addTo("telegram"), owner.addTo("telegram")
	w.run("shops", "suspend", "kavarna", "--reason", "Unpaid invoice")
	w.openBotLink(locked.botLink("start"), "locked")
	locked.outcome().want(http.StatusOK, "Unpaid invoice", "Nothing was saved")
	lacks(t, w.awaitMessage("locked"), "Unpaid invoice")
	w.run("shops", "reinstate", "kavarna")

	owner.post("/sign-out", nil)
	w.openBotLink(left.botLink("start"), "left")
	contains(t, w.awaitMessage("left"), "could not be connected")
	w.hasNoChat()
}

func TestARemovedBotPausesEveryShopInTheChatUntilEachReconnects(t *testing.T) {
	w := sqliteWorld(t)
	owner := w.openChatConsole()
	w.apply(rivalShop)
	page := owner.addTo("telegram")
	chat := w.openBotLink(page.botLink("startgroup"), "team")
	page.outcome()
	w.advance(time.Minute)
	rivals := w.signInTo("rival").post("/shops/rival/connect", url.Values{"type": {"telegram"}})
	w.openBotLink(rivals.botLink("startgroup"), "team")
	rivals.outcome()

	must(0, w.inbox.RemoveTelegramBot(w.ctx, w.settings.TelegramToken.Reveal(), chat))(t)
	paused := func(shop string) bool { return w.storedShop(shop).Destination("telegram-team").State.Paused != "" }
	w.await("both pauses", func() bool { return paused("kavarna") && paused("rival") })
	equal(t, "messages while paused", w.sellAndCount("team"), 0)

	// With no test message left to end the pause, reconnecting has to.
	own := owner.get(consoleBase+"/destinations/telegram-team").want(http.StatusOK, "removed from the chat")
	for range 10 {
		own.press("Send a test", nil)
	}
	page = own.press("Reconnect", nil)
	w.openBotLink(page.botLink("startgroup"), "team")
	page.outcome().want(http.StatusOK, "Connected.", "No test message")
	w.drain()
	contains(t, strings.Join(titles(w.news("team")), "\n"), "New order")
	equal(t, "held", len(w.deliveries("--shop", "kavarna", "--status", "held")), 0)

	sent := len(w.received("team"))
	rivals.c.post("/shops/rival/destinations/telegram-team/test", nil).want(http.StatusOK, "not connected")
	equal(t, "messages since the rival's test", len(w.received("team")), sent)
}

// botSecret has the bot set a webhook at the sandbox, and returns the secret that it gave. Nothing is posted to that address.
func (w *world) botSecret() (secret string) {
	bot := must(w.program().adapters(withSandboxApps(w.settings, w.inbox)))(w.t).Chats.Bots["telegram"]
	ctx, cancel := context.WithCancel(w.ctx)
	var listening sync.WaitGroup
	listening.Go(func() {
		bot.Listen(ctx, "https://notify.example.com/webhooks/telegram", nil, func(err error) { w.t.Error(err) })
	})
	w.await("the webhook", func() bool {
		_, secret = w.inbox.TelegramWebhook(w.inbox.TelegramToken("operator"))
		return secret != ""
	})
	cancel()
	listening.Wait()
	return secret
}

func TestAPostedUpdateCountsOnceAndOnlyWithTheSecret(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		secret, owner := w.botSecret(), w.openChatConsole()
		chat := w.inbox.TelegramChat("team")
		start := func(id int, page webPage) string {
			_, code, _ := strings.Cut(page.botLink("start"), "=")
			return fmt.Sprintf(`{"update_id":%d,"message":{"chat":{"id":%s,"title":"Team"},"text":"/start@bot %s"}}`, id, chat, code)
		}
		send := func(secret, update string) int {
			return w.post("/webhooks/telegram", http.Header{"X-Telegram-Bot-Api-Secret-Token": {secret}}, []byte(update)).Status
		}
		opened := start(1, owner.addTo("telegram"))
		equal(t, "answers", []int{send("", opened), send(secret+"0", opened), send(secret, "[]")}, []int{403, 403, 400})
		w.hasNoChat()

		var copies sync.WaitGroup
		for range 4 {
			copies.Go(func() { equal(t, "answer", send(secret, opened), http.StatusOK) })
		}
		copies.Wait()
		equal(t, "messages", len(w.received("team")), 1)

		paused := func() domain.Fault { return w.storedShop("kavarna").Destination("telegram-team").State.Paused }
		kicked := `{"update_id":2,"my_chat_member":{"chat":{"id":` + chat + `},"new_chat_member":{"status":"kicked"}}}`
		send(secret, kicked)
		equal(t, "pause", paused(), "telegram_removed")
		w.advance(time.Minute)
		send(secret, start(3, owner.addTo("telegram")))
		send(secret, kicked)
		equal(t, "pause after a repeat", paused(), "")
	})
}

func TestTwoNodesThatPollConnectAChatOnceEvenAfterAWebhookWasSet(t *testing.T) {
	w := sqliteWorld(t)
	w.botSecret()
	owner := w.openChatConsole()
	second := must(w.program().start(w.ctx, w.settings))(t)
	defer second.stop() //nolint:errcheck // the first node's stop is checked
	w.await("the webhook to go", func() bool {
		address, _ := w.inbox.TelegramWebhook(w.settings.TelegramToken.Reveal())
		return address == ""
	})
	page := owner.addTo("telegram")
	w.openBotLink(page.botLink("start"), "Eva")
	page.outcome().want(http.StatusOK, "Telegram Eva", "The test message was delivered")
	equal(t, "messages", len(w.received("Eva")), 1)
}
