package main

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"notify/adapters/sandbox/shoptetsim"
	"notify/domain"
)

const systemWebhookPath = "/webhooks/shoptet"

// subscribeByAddon installs the add-on in the world's shop, and returns the id that Notify gives it.
func (w *world) subscribeByAddon() string {
	w.t.Helper()
	if err := w.shop.Install(w.ctx); err != nil {
		w.t.Fatal(err)
	}
	w.settle()
	return fmt.Sprint("shoptet-", w.shop.ID())
}

func (w *world) addonState(shopID string) domain.SourceState {
	w.t.Helper()
	w.settle()
	return must(w.server.use.commands.Log.Shop(w.ctx, shopID))(w.t).Source("eshop").State
}

func TestAnInstalledShopGetsItsOrdersBeforeAnythingIsSet(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		w.shop = w.shoptet.AddShop(shoptetsim.ShopConfig{Name: "Čajovňa", Language: "sk", Timezone: "Europe/Bratislava", Email: "Majitel@example.com"})
		w.start()
		// The install call is answered without the API.
		release := w.shop.Hang()
		if err := w.shop.Install(w.ctx); err != nil {
			t.Fatal(err)
		}
		release()
		w.settle()

		contains(t, w.run("export", fmt.Sprint("shoptet-", w.shop.ID())), "Čajovňa", "language: sk", "Europe/Bratislava", "new-order")
		order := w.shop.Place(janasOrder())
		w.settle()
		contains(t, only(t, w.news("majitel@example.com")).Text, "Nová objednávka "+order.Code, "Čajovňa")
	})
}

func TestAShopThatWillNotTellItsNameStillGetsItsOrders(t *testing.T) {
	for _, status := range []int{http.StatusForbidden, http.StatusBadRequest} {
		t.Run(http.StatusText(status), func(t *testing.T) {
			w := sqliteWorld(t)
			w.start()
			w.shop.Fail(shoptetsim.Failure{Endpoint: "GET /api/eshop", Status: status})
			id := w.subscribeByAddon()
			code := w.shop.PlaceOrder().Code
			equal(t, "announced", w.announcements(), announcing("order.created", code))

			w.shop.Fix()
			w.awaitUpkeep()
			contains(t, w.run("export", id), "Kavárna U Mostu")
		})
	}
}

func TestAnInstallCallWithAWrongCodeCreatesNothing(t *testing.T) {
	w := sqliteWorld(t)
	w.start()
	for _, query := range []string{"", "?code=made-up"} {
		response, err := http.DefaultClient.Do(must(http.NewRequestWithContext(w.ctx, http.MethodGet, w.publicURL+"/shoptet/install"+query, nil))(t))
		if err != nil {
			t.Fatal(err)
		}
		_ = response.Body.Close()
		equal(t, "status", response.StatusCode, http.StatusBadRequest)
	}
	equal(t, "the log", w.entries(), nil)
}

func TestReinstallingKeepsTheConfigurationAndAnnouncesNoBacklog(t *testing.T) {
	for name, uninstall := range map[string][]shoptetsim.Option{"uninstall heard": nil, "uninstall missed": {shoptetsim.Silently}} {
		t.Run(name, func(t *testing.T) {
			w := sqliteWorld(t)
			w.start()
			id := w.subscribeByAddon()
			w.run("apply", "--overwrite", w.file("shop: "+id+"\nname: Renamed\nsources: [{id: eshop, type: shoptet}]\n"+mailRules(ruleForOrderLife)))
			w.settle()
			before, configuration := w.shop.PlaceOrder().Code, w.run("export", id)

			w.advance(time.Minute)
			w.shop.Uninstall(uninstall...)
			w.shop.Pay(before)
			between := w.shop.PlaceOrder().Code
			w.advance(time.Minute)
			w.subscribeByAddon()
			w.awaitUpkeep()
			w.shop.Touch(before)
			w.shop.Touch(between)
			after := w.shop.PlaceOrder().Code

			equal(t, "announced", w.announcements(), announcing("order.created", before, after))
			equal(t, "configuration", w.run("export", id), configuration)
		})
	}
}

func TestRestartsShareOneAPIToken(t *testing.T) {
	w := sqliteWorld(t)
	w.start()
	w.subscribeByAddon()
	var codes []string
	for range 6 {
		w.restart()
		codes = append(codes, w.shop.PlaceOrder().Code)
		w.settle()
	}
	equal(t, "tokens", w.shop.Stats().TokensIssued, 1)

	w.shop.ExpireAPITokens()
	codes = append(codes, w.shop.PlaceOrder().Code)
	equal(t, "announced", w.announcements(), announcing("order.created", codes...))
	equal(t, "tokens after a 401", w.shop.Stats().TokensIssued, 2)
	equal(t, "missing details", w.entries("detail.missing"), nil)
}

func TestTwoServersRefreshTheAPITokenOnce(t *testing.T) {
	p := startTwinServers(t)
	p.subscribeByAddon()
	p.advanceBoth(time.Second)
	const lifetimes = 3
	var codes []string
	for range lifetimes {
		p.settleBoth()
		p.clock.Advance(30 * time.Minute)
		codes = append(codes, p.shop.ImportOrders(8, shoptetsim.MassOnly)...)
		p.advanceBoth(time.Second)
	}
	equal(t, "announced", p.announcements(), announcing("order.created", codes...))
	stats := p.shop.Stats()
	equal(t, "tokens, refusals at the cap, keys and 429s",
		[]int{stats.TokensIssued, stats.TokenCapHits, stats.KeyRenewals, stats.TooManyRequests}, []int{1 + lifetimes, 0, 1, 0})
}

func TestASignedSuspensionPausesTheAPIUntilApproval(t *testing.T) {
	pauses := map[string]func(*shoptetsim.Shop, ...shoptetsim.Option) shoptetsim.Answer{
		"suspend": (*shoptetsim.Shop).Suspend, "terminate": (*shoptetsim.Shop).Terminate,
	}
	for name, pause := range pauses {
		t.Run(name, func(t *testing.T) {
			w := sqliteWorld(t)
			w.start()
			id := w.subscribeByAddon()
			late := w.shop.PlaceOrder(shoptetsim.Later).Code
			equal(t, "the answer", pause(w.shop).Status, http.StatusOK)
			equal(t, "standing", w.addonState(id).InstallStatus, domain.Suspended)

			calls := w.shop.Stats().Requests
			w.shop.DeliverDue()
			meanwhile := w.shop.PlaceOrder().Code
			w.restart()
			w.pass(30*time.Minute, 10*time.Minute)
			equal(t, "calls while paused", w.shop.Stats().Requests, calls)
			equal(t, "messages while paused", w.mailedTitles(), []string{czechWelcome})

			w.shop.Approve()
			w.pass(2*time.Second, time.Second)
			equal(t, "announced", w.announcements(), announcing("order.created", late, meanwhile))
			equal(t, "missing details", w.entries("detail.missing"), nil)
		})
	}
}

func TestUninstallingStopsEverythingAndDropsTheCredentials(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		w.start()
		id := w.subscribeByAddon()
		w.run("apply", "--overwrite", w.file("shop: "+id+"\nsources: [{id: eshop, type: shoptet}]\n"+mailRules(
			`id: digest, events: [order.created], digest: 1h`, `id: unpaid, template: unpaid-order`,
			`id: daily, template: daily-summary`, `id: silent, template: no-orders`)))
		w.settle()
		straggler := w.shop.Webhook("order:create", w.shop.PlaceOrder().Code)
		w.advance(time.Second)

		equal(t, "the answer", w.shop.Uninstall().Status, http.StatusOK)
		equal(t, "what is kept", w.addonState(id), domain.SourceState{InstallStatus: domain.Uninstalled, InstallStatusSince: w.clock.Now()})
		calls := w.shop.Stats().Requests
		equal(t, "a late webhook", w.shop.Send(straggler).Status, http.StatusForbidden)
		w.restart()
		w.pass(4*domain.Day, domain.Day)
		equal(t, "calls", w.shop.Stats().Requests, calls)
		equal(t, "messages", w.mailedTitles(), []string{czechWelcome})
	})
}

func TestUnsignedSystemWebhooksAreRefused(t *testing.T) {
	w := sqliteWorld(t)
	w.start()
	id := w.subscribeByAddon()
	for _, event := range []string{"addon:suspend", "addon:terminate", "addon:approve", "addon:uninstall"} {
		equal(t, event, w.post(systemWebhookPath, nil, w.shop.Webhook(event, w.shop.ID()).Body).Status, http.StatusForbidden)
	}
	equal(t, "standing", w.addonState(id).InstallStatus, domain.Active)
	equal(t, "stored webhooks", w.entries("webhook.received"), nil)
}

func TestThePeriodicCheckLearnsWhatAMissedSystemWebhookSaid(t *testing.T) {
	w := sqliteWorld(t)
	w.start()
	id := w.subscribeByAddon()
	w.shop.Suspend(shoptetsim.Silently)
	w.awaitUpkeep()
	equal(t, "after a missed suspension", w.addonState(id).InstallStatus, domain.Suspended)

	meanwhile := w.shop.PlaceOrder().Code
	w.shop.Approve(shoptetsim.Silently)
	w.awaitUpkeep()
	equal(t, "after a missed approval", w.announcements(), announcing("order.created", meanwhile))

	w.shop.Uninstall(shoptetsim.Silently)
	w.pass(30*domain.Day, domain.Day)
	equal(t, "standing on the thirtieth day of refusals", w.addonState(id).InstallStatus, domain.Active)
	w.pass(2*domain.Day, domain.Day)
	equal(t, "credentials after a missed uninstall", string(w.addonState(id).Memory), "")
	equal(t, "the log", strings.Split(w.loggedSummaries("source.standing"), "\n"),
		[]string{"eshop is active", "eshop is suspended", "eshop is active", "eshop is uninstalled"})
}

func TestAnAnnouncedSuspensionEndsAlsoIfTheApprovalIsMissed(t *testing.T) {
	w := sqliteWorld(t)
	w.start()
	id := w.subscribeByAddon()
	w.shop.Suspend()
	w.pass(3*time.Hour, 10*time.Minute)
	equal(t, "standing", w.addonState(id).InstallStatus, domain.Suspended)

	w.shop.Approve(shoptetsim.Silently)
	code := w.shop.PlaceOrder().Code
	w.pass(time.Hour, 10*time.Minute)
	equal(t, "announced", w.announcements(), announcing("order.created", code))
}

func TestAFloodOfInstallCallsIsNotPassedOnToShoptet(t *testing.T) {
	w := sqliteWorld(t)
	w.start()
	answers := map[int]int{}
	for range 205 {
		response, err := http.Get(w.server.url + "/shoptet/install?code=made-up")
		if err != nil {
			t.Fatal(err)
		}
		response.Body.Close()
		answers[response.StatusCode]++
	}
	equal(t, "answers", answers, map[int]int{http.StatusBadRequest: 200, http.StatusTooManyRequests: 5})
	w.clock.Advance(time.Second)
	must(0, w.shop.Install(w.ctx))(t)
}
