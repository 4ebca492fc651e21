package main

import (
	"fmt"
	"net/http"
	"net/url"
	"os"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/goccy/go-yaml"

	"notify/adapters/sandbox/inbox"
	"notify/domain"
)

// chatShop's rules post to a webhook, until a chat is connected beside it.
const chatShop = `
shop: kavarna
language: en
owners: [owner@example.com]
sources:
  - {id: billing, type: agovena, secret: ` + agovenaSecret + `}
destinations:
  - {id: archive, type: http, url: "${HTTP_archive}", secret: ` + erpSecret + `}
rules:
  - {id: new-orders, events: [order.created], to: [archive]}
  - {id: refunds, template: refund, to: [archive]}
`

func (w *world) openChatConsole() *webClient {
	w.t.Helper()
	w.settings = withSandboxApps(w.settings, w.inbox)
	w.settings.TelegramLinkURL = ""
	return w.openConsole(chatShop)
}

// addTo presses a new destination's button, for the first rule only, and returns the page that follows.
func (c *webClient) addTo(typeName string) webPage {
	c.w.t.Helper()
	label := map[string]string{"slack": "Add to Slack", "discord": "Add to Discord", "telegram": "Connect Telegram"}[typeName]
	return c.get(consoleBase+"/new-destination?type="+typeName).press(label, url.Values{"rules": {"new-orders"}}).want(http.StatusOK)
}

// approval allows what the vendor's page asks, and returns the address that the browser would go back to.
func (p webPage) approval(discordChannel string) string {
	return must(inbox.Approve(p.c.w.ctx, p.url.String(), discordChannel))(p.c.w.t).String()
}

func (p webPage) approve(discordChannel string) webPage { return p.c.get(p.approval(discordChannel)) }

func (p webPage) pickRoom(name string) webPage {
	p.c.w.t.Helper()
	value := regexp.MustCompile(`<option value="([^"]+)"[^>]*>#` + name + `[ <]`).FindStringSubmatch(p.body)
	if value == nil {
		p.c.w.t.Fatalf("no channel %q is offered:\n%s", name, p.text())
	}
	return p.press("Save and send", url.Values{"room": {value[1]}})
}

func (w *world) storedShop(id string) *domain.Shop {
	return must(w.server.store.View(w.ctx, id).Shop())(w.t)
}

func (w *world) destinationIDs(shop string) []string {
	return mapped(w.storedShop(shop).Destinations, func(d domain.Destination) string { return d.ID })
}

func (w *world) hasNoChat() {
	w.t.Helper()
	equal(w.t, "destinations", w.destinationIDs("kavarna"), []string{"archive"})
}

// sellAndCount returns how many messages the shop's first order brings to a chat.
func (w *world) sellAndCount(chat string) int {
	w.t.Helper()
	w.advance(time.Minute)
	before := len(w.news(chat))
	w.sell(1)
	w.drain()
	return len(w.news(chat)) - before
}

func TestAChatAppIsOfferedOnlyWhereTheOperatorHasSetItUp(t *testing.T) {
	w := sqliteWorld(t)
	w.settings.DiscordClientID, w.settings.DiscordClientSecret = inbox.ClientID, inbox.ClientSecret
	owner := w.openConsole(chatShop)
	owner.get(consoleBase+"/new-destination?type=discord").want(http.StatusOK, "Add to Discord", "Save and send a test message")
	for _, typeName := range []string{"slack", "telegram", "email"} {
		page := owner.get(consoleBase + "/new-destination?type=" + typeName).want(http.StatusOK)
		lacks(t, page.body, `id="connect"`)
		contains(t, page.header.Get("Content-Security-Policy"), "form-action 'self';")
		owner.post(consoleBase+"/connect", url.Values{"type": {typeName}}).want(http.StatusNotFound)
	}
	equal(t, "updates", w.post("/webhooks/telegram", nil, []byte(`{"update_id":1}`)).Status, http.StatusNotFound)
}

func TestAddToSlackMakesOneDestinationAndShowsNoToken(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		owner := w.openChatConsole()
		vendor := owner.addTo("slack")
		equal(t, "redirect URL", vendor.url.Query().Get("redirect_uri"), w.publicURL+"/connect/slack/callback")
		back := vendor.approval("")
		rooms := owner.get(back).want(http.StatusOK, "Workspace: Sandbox", "#general", "#orders")
		w.hasNoChat()
		owner.get(back).want(http.StatusConflict, "already been taken")
		vendor.approve("").want(http.StatusConflict, "already been taken")
		contains(t, rooms.press("Save and send", nil).want(http.StatusUnprocessableEntity).mistakeAt("room"), "Choose a channel")

		w.inbox.RequireInvitation("board")
		w.inbox.Invite("board")
		secondTab := owner.get(rooms.url.String()).want(http.StatusOK, "#board (private)")
		saved := rooms.pickRoom("orders").want(http.StatusOK, "Slack #orders", "The test message was delivered")
		secondTab.pickRoom("board").want(http.StatusConflict, "already been taken")
		equal(t, "Back leads to", owner.get(rooms.url.String()).url.Path, consoleBase+"/destinations/slack-orders")

		shop := w.storedShop("kavarna")
		equal(t, "destinations", w.destinationIDs("kavarna"), []string{"archive", "slack-orders"})
		equal(t, "the rules' destinations", [][]string{shop.Rules[0].To, shop.Rules[1].To}, [][]string{{"archive", "slack-orders"}, {"archive"}})
		equal(t, "tests", len(w.received("orders")), 1)
		equal(t, "messages of an order", w.sellAndCount("orders"), 1)
		shown := fmt.Sprint(vendor.url, rooms.url, rooms.body, saved.url, saved.body, w.output, w.run("log", "--json"), w.run("export", "kavarna"))
		lacks(t, shown, shop.Destination("slack-orders").Settings.Text("token"), inbox.ClientSecret)
	})
}

func TestAStateCountsOnlyInItsOwnSessionForItsOwnVendorAndInTime(t *testing.T) {
	w := sqliteWorld(t)
	owner := w.openChatConsole()
	w.apply(rivalShop)
	back := owner.addTo("discord").approval("orders")
	code := must(url.Parse(back))(t).Query().Get("code")
	for _, other := range []*webClient{w.newWebClient(), w.signInTo("rival"), w.signInTo("kavarna")} {
		lacks(t, other.get(back).want(http.StatusForbidden, "in the browser in which it began").body, code)
	}
	for _, wrong := range []string{strings.Replace(back, "/discord/", "/slack/", 1), back + "X", "/connect/discord/callback?code=" + code} {
		owner.get(wrong).want(http.StatusForbidden, "has expired, or is not known")
	}
	w.hasNoChat()
	equal(t, "the rival's destinations", len(w.destinationIDs("rival")), 0)

	late := owner.addTo("discord")
	owner.get(back).want(http.StatusOK, "The test message was delivered")
	w.advance(31 * time.Minute)
	late.approve("general").want(http.StatusForbidden, "has expired")
	equal(t, "destinations", w.destinationIDs("kavarna"), []string{"archive", "discord"})
	equal(t, "messages of an order", w.sellAndCount("orders"), 1)

	rooms := owner.addTo("slack").approve("")
	colleague := w.signInTo("kavarna")
	colleague.get(rooms.url.String()).want(http.StatusForbidden, "in the browser in which it began")
	colleague.post(rooms.url.String(), url.Values{"room": {w.inbox.SlackChannel("sales")}}).want(http.StatusForbidden)
}

func TestOfManyReturnsAtOnceOneCounts(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		owner := w.openChatConsole()
		vendor := owner.addTo("discord")
		var tabs sync.WaitGroup
		for i := range 6 {
			back := vendor.approval(fmt.Sprint("channel", i))
			tabs.Go(func() { owner.get(back) })
		}
		tabs.Wait()
		equal(t, "destinations", w.destinationIDs("kavarna"), []string{"archive", "discord"})
		equal(t, "tests", len(w.inbox.Messages()), 1)
	})
}

func TestConnectingThatIsCutShortSaysWhyAndSavesNothing(t *testing.T) {
	w := sqliteWorld(t)
	owner := w.openChatConsole()

	vendor := owner.addTo("slack")
	cancelled := vendor.press("Cancel", nil).want(http.StatusOK, "cancelled. Nothing was saved.")
	vendor.approve("").want(http.StatusConflict)
	rooms := cancelled.press("Try again", nil).approve("").want(http.StatusOK, "#orders")
	rooms.press("Cancel", nil).want(http.StatusOK, "cancelled")
	rooms.pickRoom("orders").want(http.StatusConflict)

	for typeName, name := range map[string]string{"slack": "Slack", "discord": "Discord"} {
		back := owner.addTo(typeName).approval("orders")
		w.advance(11 * time.Minute)
		owner.get(back).want(http.StatusOK, name+"'s approval has expired", "Nothing was saved")
	}
	state := owner.addTo("slack").url.Query().Get("state")
	refused := owner.get("/connect/slack/callback?error=CANARY&state="+state).want(http.StatusOK, "without an approval")
	lacks(t, refused.body, "CANARY")

	back, rooms := owner.addTo("discord").approval("orders"), owner.addTo("slack").approve("")
	w.run("shops", "suspend", "kavarna", "--reason", "Unpaid invoice")
	owner.get(back).want(http.StatusOK, "Unpaid invoice", "Nothing was saved")
	rooms.pickRoom("orders").want(http.StatusForbidden, "Unpaid invoice")
	owner.post(consoleBase+"/connect", url.Values{"type": {"slack"}}).want(http.StatusForbidden, "Unpaid invoice")
	w.run("shops", "reinstate", "kavarna")

	back = owner.addTo("discord").approval("orders")
	owner.post("/sign-out", nil)
	owner.get(back).want(http.StatusForbidden, "Sign in and start again")
	w.hasNoChat()
	equal(t, "messages", len(w.received("orders")), 0)
}

func TestReconnectingKeepsTheDestinationAndReleasesWhatWasHeld(t *testing.T) {
	for name, reconnect := range map[string]func(owner *webClient) webPage{
		"from its page": func(owner *webClient) webPage {
			return owner.get(consoleBase).want(http.StatusOK, "Reconnect").follow(`[^"]+/destinations/slack-orders`).press("Reconnect", nil)
		},
		"as if it were new": func(owner *webClient) webPage { return owner.addTo("slack") },
	} {
		t.Run(name, func(t *testing.T) {
			w := sqliteWorld(t)
			owner := w.openChatConsole()
			owner.addTo("slack").approve("").pickRoom("orders").press("Save", url.Values{"name": {"Sales"}, "threads": {"false"}})
			before := w.storedShop("kavarna")
			w.inbox.RevokeToken(before.Destination("slack-orders").Settings.Text("token"))
			equal(t, "messages with a revoked token", w.sellAndCount("orders"), 0)
			equal(t, "held", len(withoutNotices(w.deliveries("--status", "held"))), 1)

			reconnect(owner).approve("").pickRoom("orders").want(http.StatusOK, "Sales", "The test message was delivered")
			w.drain()
			after := w.storedShop("kavarna")
			equal(t, "destinations", w.destinationIDs("kavarna"), []string{"archive", "slack-orders"})
			equal(t, "rules", after.Rules, before.Rules)
			equal(t, "threads", after.Destination("slack-orders").Settings["threads"].Flag, new(false))
			equal(t, "held", len(w.deliveries("--status", "held")), 0)
			equal(t, "announcements", strings.Count(strings.Join(titles(w.news("orders")), "\n"), "New order"), 1)
		})
	}
}

func TestAPastedWebhookCanBeReconnectedAsAnAppUnlessItWasRemovedMeanwhile(t *testing.T) {
	w := sqliteWorld(t)
	owner := w.openChatConsole()
	pasted := owner.get(consoleBase+"/new-destination?type=slack").press("Save and send", url.Values{"url": {w.inbox.SlackURL("old")}})
	late := pasted.want(http.StatusOK, "The test message was delivered").press("Reconnect", nil).approve("")
	pasted.press("Reconnect", nil).approve("").pickRoom("sales").want(http.StatusOK, "The test message was delivered")
	contains(t, pasted.press("Reconnect", nil).approve("").body, " selected>#sales<")
	equal(t, "the webhook", w.storedShop("kavarna").Destination("slack").Settings.Text("url"), "")
	equal(t, "messages of an order", w.sellAndCount("sales"), 1)

	w.run("apply", "--overwrite", w.file(chatShop))
	late.pickRoom("general").want(http.StatusOK, "has been removed", "Nothing was saved")
	w.hasNoChat()
}

func TestTheManifestInTheDocsHasWhatSlackIsAskedFor(t *testing.T) {
	w := sqliteWorld(t)
	_, block, _ := strings.Cut(string(must(os.ReadFile("../../docs/chat-apps.md"))(t)), "```yaml\n")
	block, _, _ = strings.Cut(block, "```")
	var manifest struct {
		OAuth struct {
			Redirects []string `yaml:"redirect_urls"`
			Scopes    map[string][]string
		} `yaml:"oauth_config"`
		Settings map[string]bool
	}
	must(0, yaml.Unmarshal([]byte(strings.ReplaceAll(block, "https://notify.example.com", w.publicURL)), &manifest))(t)
	asked := w.openChatConsole().addTo("slack").url.Query()
	equal(t, "scopes", manifest.OAuth.Scopes, map[string][]string{"bot": strings.Split(asked.Get("scope"), ",")})
	equal(t, "redirect URLs", manifest.OAuth.Redirects, asked["redirect_uri"])
	equal(t, "token rotation", manifest.Settings["token_rotation_enabled"], false)
	lacks(t, asked.Encode(), "history", "user_scope")
}

func TestDoctorChecksEachChatApp(t *testing.T) {
	w := sqliteWorld(t)
	w.openChatConsole()
	contains(t, w.run("doctor"), "ok    chat_app slack", "/connect/slack/callback", "ok    chat_app discord", "ok    chat_app telegram", "polls")
	good := w.settings
	w.settings.SlackClientSecret = "hunter2"
	w.doctorComplainsOnlyOf("chat_app", "slack", "bad_client_secret")
	w.settings = good
	w.settings.DiscordClientSecret = "hunter2"
	w.doctorComplainsOnlyOf("chat_app", "discord", "invalid_client")
	w.settings = good
	w.settings.TelegramToken = "1:hunter2"
	w.inbox.RevokeTelegramToken("1:hunter2")
	w.doctorComplainsOnlyOf("chat_app", "telegram", "401", "NOTIFY_TELEGRAM_TOKEN")
}
