package main

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"notify/domain"
)

func TestAddingADiscordChannelAgainKeepsItsOneDestination(t *testing.T) {
	w := sqliteWorld(t)
	owner := w.openChatConsole()
	owner.addTo("discord").approve("orders")
	w.inbox.Revoke("orders")
	equal(t, "messages with a deleted webhook", w.sellAndCount("orders"), 0)
	for range 2 {
		w.advance(time.Minute)
		owner.addTo("discord").approve("orders").want(http.StatusOK, "The test message was delivered")
		w.drain()
		equal(t, "destinations", w.destinationIDs("kavarna"), []string{"archive", "discord"})
		equal(t, "held", len(w.deliveries("--status", "held")), 0)
	}
	owner.addTo("discord").approve("general").press("Save", url.Values{"url": {w.inbox.DiscordURL("pasted")}})
	equal(t, "with another channel", w.destinationIDs("kavarna"), []string{"archive", "discord", "discord-2"})
	owner.addTo("discord").approve("general")
	equal(t, "once a URL was pasted over that", w.destinationIDs("kavarna"), []string{"archive", "discord", "discord-2", "discord-3"})
}

func TestDiscordGetsThreadsOnlyIfAForumWasPicked(t *testing.T) {
	w := sqliteWorld(t)
	owner := w.openChatConsole()
	threads := func() *bool { return w.storedShop("kavarna").Destination("discord").Settings["threads"].Flag }
	page := owner.addTo("discord").approve("general")
	equal(t, "threads in a text channel", threads(), nil)

	w.inbox.DiscordForumURL("orders")
	page = page.press("Reconnect", nil).approve("orders").want(http.StatusOK, "The test message was delivered")
	equal(t, "threads in a forum", threads(), new(true))

	page = page.press("Save", url.Values{"threads": {""}})
	equal(t, "threads after a return to the default", threads(), nil)
	equal(t, "messages of an order", w.sellAndCount("orders"), 1)
	equal(t, "threads after an order", threads(), new(true))

	w.advance(time.Minute)
	owner.get(page.url.String()).press("Save", url.Values{"threads": {"false"}}).press("Send a test message", nil)
	equal(t, "the pause when the owner wants none", w.storedShop("kavarna").Destination("discord").State.Paused, domain.FaultWrongThread)
}

func TestReconnectingOneSlackChannelMendsAllThatHadItsToken(t *testing.T) {
	w := sqliteWorld(t)
	owner := w.openChatConsole()
	token := func(id string) string { return w.storedShop("kavarna").Destination(id).Settings.Text("token") }
	owner.addTo("slack").approve("").pickRoom("orders")
	dead := token("slack-orders")
	for id, token := range map[string]string{"sales": dead, "elsewhere": "xoxb-of-another-workspace"} {
		owner.get(consoleBase+"/new-destination?type=slack").press("Save and send", url.Values{
			"name": {id}, "token": {token}, "channel": {w.inbox.SlackChannel(id)}, "rules": {"new-orders"},
		})
		w.inbox.RevokeToken(token)
	}
	equal(t, "messages with a revoked token", w.sellAndCount("sales"), 0)

	owner.get(consoleBase+"/destinations/slack-orders").press("Reconnect", nil).approve("").pickRoom("orders")
	w.drain()
	equal(t, "tokens", []string{token("sales"), token("elsewhere")}, []string{token("slack-orders"), "xoxb-of-another-workspace"})
	equal(t, "still held for", only(t, withoutNotices(w.deliveries("--status", "held"))).Destination, "elsewhere")
}

func TestAGroupThatBecameASupergroupIsNotConnectedTwice(t *testing.T) {
	w := sqliteWorld(t)
	secret, owner := w.botSecret(), w.openChatConsole()
	group, supergroup, id := w.inbox.TelegramChat("before"), w.inbox.TelegramChat("after"), 0
	tell := func(chat, what string) {
		id++
		update := fmt.Appendf(nil, `{"update_id":%d,"message":{"chat":{"id":%s,"title":"Team"},%s}}`, id, chat, what)
		w.post("/webhooks/telegram", http.Header{"X-Telegram-Bot-Api-Secret-Token": {secret}}, update)
	}
	connect := func(chat string) {
		_, code, _ := strings.Cut(owner.addTo("telegram").botLink("start"), "=")
		tell(chat, `"text":"/start `+code+`"`)
	}
	connect(group)
	tell(group, `"migrate_to_chat_id":`+supergroup)
	equal(t, "messages of an order", w.sellAndCount("after"), 1)
	connect(supergroup)
	equal(t, "destinations", w.destinationIDs("kavarna"), []string{"archive", "telegram-team"})
}
