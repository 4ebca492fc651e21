package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"notify/adapters/sandbox/inbox"
	"notify/adapters/sandbox/shoptetsim"
	"notify/ports/cli"
)

const ordersToERPAndSlack = `
destinations:
  - {id: erp, type: http, url: "${HTTP_erp}", secret: ` + erpSecret + `}
  - {id: sales, type: slack, url: "${SLACK_sales}"}
rules:
  - {id: new-orders, events: [order.created], to: [erp]}
`

func (w *world) deliveryTo(destination string) listedDelivery {
	w.t.Helper()
	return only(w.t, w.deliveries("--destination", destination))
}

func TestAFailingDestinationGetsFiveAttemptsOnSchedule(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		w.apply(agovenaShop + ordersToERPAndSlack)
		w.start()
		w.inbox.Script("erp", inbox.Behaviour{Status: http.StatusBadGateway})
		w.sell(1)
		for i, delay := range []time.Duration{60 * time.Second, 300 * time.Second, 1800 * time.Second, 7200 * time.Second} {
			w.advance(delay - time.Second)
			waiting := w.deliveryTo("erp")
			equal(t, "just before the retry", fmt.Sprint(waiting.Status, waiting.Attempts), fmt.Sprint("retrying", i+1))
			w.advance(time.Second)
		}
		dead := w.deliveryTo("erp")
		equal(t, "in the end", fmt.Sprint(dead.Status, dead.Attempts), "dead_letter5")
		contains(t, dead.Reason, "error of its own")
		w.advance(24 * time.Hour)
		equal(t, "requests that failed", w.inbox.Counts().Scripted, 5)
	})
}

func TestEachAnswerLeadsToItsStatus(t *testing.T) {
	for name, test := range map[string]struct {
		behaviour inbox.Behaviour
		status    string
	}{
		"204":                  {inbox.Behaviour{Status: 204}, "delivered"},
		"a redirect":           {inbox.Behaviour{Status: 302}, "dead_letter"},
		"400":                  {inbox.Behaviour{Status: 400}, "dead_letter"},
		"404":                  {inbox.Behaviour{Status: 404}, "dead_letter"},
		"429":                  {inbox.Behaviour{Status: 429}, "retrying"},
		"503":                  {inbox.Behaviour{Status: 503}, "retrying"},
		"a dropped connection": {inbox.Behaviour{Drop: true}, "retrying"},
	} {
		t.Run(name, func(t *testing.T) {
			w := sqliteWorld(t)
			w.apply(agovenaShop + everythingToERP)
			w.start()
			w.inbox.Script("erp", test.behaviour)
			w.sell(1)
			w.settle()
			delivery := w.deliveryTo("erp")
			equal(t, "status", delivery.Status, test.status)
			equal(t, "attempts", delivery.Attempts, 1)
		})
	}
}

func TestRetryAfterPutsARetryOffButNeverForward(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(agovenaShop + everythingToERP)
	w.start()
	w.inbox.Script("erp", inbox.Behaviour{Status: 503, RetryAfter: "200", Times: 2})
	w.sell(1)
	for attempts, wait := range []time.Duration{200 * time.Second, 300 * time.Second} {
		w.advance(wait - time.Second)
		equal(t, "attempts before the wait is over", w.deliveryTo("erp").Attempts, attempts+1)
		w.advance(time.Second)
	}
	equal(t, "status", w.deliveryTo("erp").Status, "delivered")
}

func TestARetryAndAReplayKeepTheIdsAndTheOriginalTime(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		w.apply(agovenaShop + everythingToERP)
		w.start()
		w.inbox.ExpectSecret("erp", erpSecret)
		placed := w.clock.Now()
		w.inbox.Script("erp", inbox.Behaviour{Status: 400})
		w.sell(1)
		w.advance(time.Hour)
		dead := w.deliveryTo("erp")

		w.inbox.Script("erp", inbox.Behaviour{Status: 500, Times: 1})
		contains(t, w.run("replay", "--shop", "kavarna"), "1 delivery queued again")
		w.advance(time.Minute)

		arrived := only(t, w.received("erp"))
		var envelope struct {
			ID        string
			CreatedAt time.Time `json:"created_at"`
		}
		if err := json.Unmarshal(arrived.Body, &envelope); err != nil {
			t.Fatal(err)
		}
		equal(t, "delivery id", arrived.Header.Get("X-Notify-Delivery"), dead.ID)
		equal(t, "timestamp", arrived.Header.Get("X-Notify-Timestamp"), strconv.FormatInt(w.clock.Now().Unix(), 10))
		equal(t, "created_at", envelope.CreatedAt.UTC(), placed)
		if envelope.ID == "" || envelope.ID == dead.ID {
			t.Errorf("the envelope's id is %q and the delivery's %q", envelope.ID, dead.ID)
		}
		equal(t, "attempts in all", w.deliveryTo("erp").Attempts, 3)
		contains(t, only(t, w.entries("delivery.replayed")).By, "(command line)")

		again := w.try("replay", "--shop", "kavarna", dead.ID)
		equal(t, "replaying what was delivered", again.status, cli.Failed)
		contains(t, again.stderr, "is delivered")
	})
}

func TestWhatASwitchedOffDestinationMissedIsSentInOneStep(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		const missed = 105 // more than one transaction replays
		switchedOff := strings.Replace(everythingToERP, "type: http,", "type: http, enabled: false,", 1)
		w.apply(agovenaShop + switchedOff)
		w.start()
		for id := range int64(missed) {
			w.sell(id + 1)
		}
		w.advance(24 * time.Hour)
		skipped := w.deliveries("--status", "skipped")
		equal(t, "skipped", len(skipped), missed)
		contains(t, w.run("replay", "--shop", "kavarna", "--status", "skipped"), "0 deliveries queued", "switched off")

		w.apply(agovenaShop + everythingToERP)
		equal(t, "sent by switching on", len(w.received("erp")), 0)
		w.run("replay", "--shop", "kavarna", skipped[7].ID)
		w.settle()
		equal(t, "sent singly", only(t, w.received("erp")).Header.Get("X-Notify-Delivery"), skipped[7].ID)
		contains(t, w.run("replay", "--shop", "kavarna", "--status", "skipped"), "104 deliveries queued")
		w.settle()
		equal(t, "sent in all", len(w.received("erp")), missed)
	})
}

func TestABurstOf200OrdersArrivesWholeAndInOrderWithoutA429(t *testing.T) {
	w := sqliteWorld(t)
	const burst = 200
	w.apply(agovenaShop + `
destinations:
  - {id: sales, type: slack, url: "${SLACK_sales}"}
  - {id: warehouse, type: discord, url: "${DISCORD_warehouse}"}
rules: [{id: new-orders, events: [order.created], to: [sales, warehouse]}]
`)
	w.start()
	for id := range int64(burst) {
		w.sell(id + 1)
	}
	w.pass(8*time.Minute, time.Second)

	contains(t, strings.Join(titles(w.notices("sales")), "\n"), "messages for “warehouse” wait for their turn", "Messages reach “warehouse” again")
	queued := mapped(withoutNotices(w.deliveries("--destination", "sales")), func(d listedDelivery) string { return d.Subject })
	for _, name := range []string{"sales", "warehouse"} {
		arrived := titles(w.news(name))
		equal(t, "messages for "+name, len(arrived), burst)
		for i := range min(len(arrived), burst) {
			contains(t, arrived[i], queued[i])
		}
	}
	equal(t, "429s", w.inbox.Counts().RateLimited, 0)
}

func TestShopsThatShareAWebhookShareItsPace(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		other := w.shoptet.AddShop(shoptetsim.ShopConfig{})
		w.variables["OTHER_TOKEN"] = other.PrivateToken()
		w.apply(shoptetShop + newOrdersToSlack)
		w.apply(strings.NewReplacer("kavarna", "cajovna", "SHOPTET_TOKEN", "OTHER_TOKEN").Replace(shoptetShop) + newOrdersToSlack)
		w.start()
		w.shop.ImportOrders(10)
		other.ImportOrders(10)
		w.pass(30*time.Second, time.Second)
		equal(t, "messages", len(w.received("sales")), 20)
		equal(t, "429s", w.inbox.Counts().RateLimited, 0)
	})
}

func TestA429MakesTheWebhookWaitAndUsesNoAttempt(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		w.apply(agovenaShop + newOrdersToSlack)
		w.start()
		w.inbox.Script("sales", inbox.Behaviour{Status: 429, RetryAfter: "30", Times: 8})
		w.sell(1)
		w.settle()
		w.sell(2)
		for asked := 1; asked <= 8; asked++ {
			w.advance(29 * time.Second)
			equal(t, "requests while waiting", w.inbox.Counts().Attempts, asked)
			w.advance(time.Second)
		}
		equal(t, "deliveries", mapped(w.deliveries(), func(d listedDelivery) string { return fmt.Sprint(d.Status, d.Attempts) }), []string{"delivered1", "delivered1"})
		contains(t, titles(w.received("sales"))[0], w.deliveries()[0].Subject)
	})
}

func TestARateLimitThatLastsAWeekEndsInADeadLetter(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(agovenaShop + newOrdersToSlack)
	w.start()
	w.inbox.Script("sales", inbox.Behaviour{Status: 429, RetryAfter: "86400"})
	w.sell(1)
	w.pass(6*24*time.Hour, 24*time.Hour)
	equal(t, "after 6 days", w.deliveryTo("sales").Status, "retrying")
	w.advance(24 * time.Hour)
	equal(t, "after 7 days", w.deliveryTo("sales").Status, "dead_letter")
}

const orderLifeToSlackAndOwner = `
destinations:
  - {id: sales, type: slack, url: "${SLACK_%s}"}
  - {id: owner, type: email, to: [owner@example.com]}
  - {id: erp, type: http, url: "${HTTP_erp}", secret: ` + erpSecret + `}
rules:
  - {id: life, events: [order.created, order.paid, order.cancelled], to: [sales]}
`

func (w *world) eventsAt(name string) []string {
	w.t.Helper()
	// The deliveries' own attempts tell the order in which they arrived.
	byID := map[string]listedDelivery{}
	for _, delivery := range w.deliveries("--destination", name) {
		byID[delivery.ID] = delivery
	}
	var events []string
	for _, entry := range w.entries("delivery.attempted") {
		var attempt struct{ Delivery, Status string }
		if err := json.Unmarshal(entry.Facts, &attempt); err != nil {
			w.t.Fatal(err)
		}
		if delivery, ours := byID[attempt.Delivery]; ours && attempt.Status == "delivered" {
			events = append(events, delivery.Subject+" "+delivery.Event)
		}
	}
	return events
}

func TestARevokedWebhookHoldsItsMessagesUntilItIsFixed(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		w.apply(shoptetShop + fmt.Sprintf(orderLifeToSlackAndOwner, "old"))
		w.start()
		w.inbox.Revoke("old")
		first := w.shop.PlaceOrder()
		w.advance(time.Minute)
		w.shop.Pay(first.Code)
		w.advance(time.Minute)
		second := w.shop.PlaceOrder()
		w.restart()
		w.advance(48 * time.Hour)

		held := w.deliveries("--destination", "sales")
		equal(t, "statuses", statuses(held), []string{"held", "held", "held"})
		contains(t, held[2].Reason, "deleted or revoked")
		equal(t, "requests to the dead webhook", w.inbox.Counts().Scripted, 1)
		equal(t, "notices", w.mailedTitles(),
			[]string{"Odesílání do cíle „sales“ je pozastaveno", "Stále trvá: Odesílání do cíle „sales“ je pozastaveno"})
		equal(t, "notices to a program", len(w.received("erp")), 0)

		w.apply(shoptetShop + fmt.Sprintf(orderLifeToSlackAndOwner, "new"))
		w.drain()
		equal(t, "messages", len(w.received("new")), 3)
		equal(t, "order", w.eventsAt("sales"), []string{first.Code + " order.created", first.Code + " order.paid", second.Code + " order.created"})
		w.pass(15*time.Minute, time.Minute)
		equal(t, "notices, with the one that it is over", len(w.notices("owner@example.com")), 3)
	})
}

func TestAChannelThatIsRestoredIsResumedByCommand(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(agovenaShop + newOrdersToSlack)
	w.start()
	w.inbox.Script("sales", inbox.Behaviour{Status: 410, Code: "channel_is_archived"})
	w.sell(1)
	w.advance(time.Minute)
	contains(t, only(t, w.entries("delivery.attempted")).Summary, "410 channel_is_archived", "Restore it")

	w.inbox.Fix("sales")
	contains(t, w.run("resume", "--shop", "kavarna"), "sales is resumed")
	w.settle()
	only(t, w.received("sales"))
}

func TestDeadLettersAreReportedOnceAndTheReminderLeavesNoneOut(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		w.apply(agovenaShop + ordersToERPAndSlack)
		w.start()
		w.inbox.Script("erp", inbox.Behaviour{Status: 400})
		for id := range int64(4) {
			w.sell(id + 1)
			w.advance(10 * time.Minute)
		}
		equal(t, "within the hour", titles(w.received("sales")), []string{"1 message for “erp” was not delivered"})
		w.pass(25*time.Hour, 5*time.Hour)
		equal(t, "later", titles(w.received("sales"))[1:], []string{"Reminder: 4 messages for “erp” were not delivered"})
	})
}

func TestAnOrdersLaterMessagesWaitForItsRetryWhileOtherOrdersPass(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		w.apply(shoptetShop + everythingToERP)
		w.start()
		w.inbox.Script("erp", inbox.Behaviour{Status: 500, Times: 1})
		first := w.shop.PlaceOrder()
		w.advance(time.Second)
		w.shop.Pay(first.Code)
		w.advance(time.Second)
		second := w.shop.PlaceOrder()
		w.advance(time.Minute)
		equal(t, "order", w.eventsAt("erp"), []string{second.Code + " order.created", first.Code + " order.created", first.Code + " order.paid"})
	})
}

func TestAHangingDestinationDelaysNoOther(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		const orders = 30
		w.apply(agovenaShop + `
destinations:
  - {id: stuck, type: http, url: "${HTTP_stuck}", secret: ` + erpSecret + `}
  - {id: erp, type: http, url: "${HTTP_erp}", secret: ` + erpSecret + `}
rules: [{id: all, events: [order.created], to: [stuck, erp]}]
`)
		w.start()
		w.inbox.Script("stuck", inbox.Behaviour{Hang: true})
		for id := range int64(orders) {
			w.sell(id + 1)
		}
		must(w.inbox.Wait(w.ctx, func(arrived []inbox.Received) bool { return len(arrived) == orders }))(t)
		stuck := statuses(w.deliveries("--destination", "stuck"))
		equal(t, "workers tied up", len(slices.DeleteFunc(stuck, func(status string) bool { return status == "queued" })), 2)
		w.inbox.Fix("stuck")
		w.settle()
		equal(t, "once it answers", len(w.received("stuck")), orders)
	})
}

func TestEachRecipientHasADeliveryOfTheirOwn(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(agovenaShop + `
destinations: [{id: team, type: email, to: [full@example.com, grey@example.com, fine@example.com, quits@example.com]}]
rules: [{id: new-orders, events: [order.created], to: [team]}]
`)
	w.start()
	w.inbox.Script("full@example.com", inbox.Behaviour{Status: 554, Stage: inbox.AfterBody})
	w.inbox.Script("grey@example.com", inbox.Behaviour{Status: 450, Times: 1})
	w.inbox.Script("quits@example.com", inbox.Behaviour{Drop: true, Stage: inbox.AtQuit})
	w.sell(1)
	w.pass(3*time.Hour, time.Hour)

	deliveries := w.deliveries()
	equal(t, "outcomes", mapped(deliveries, func(d listedDelivery) string { return fmt.Sprint(d.Status, d.Attempts) }),
		[]string{"dead_letter1", "delivered2", "delivered1", "delivered1"})
	contains(t, only(t, w.received("grey@example.com")).Header.Get("Message-Id"), deliveries[1].ID)
	only(t, w.received("quits@example.com"))
}

func TestBothSecretsSignForADayAfterAChange(t *testing.T) {
	w := sqliteWorld(t)
	const newSecret = "the-new-secret-for-tests-9876543210"
	w.apply(agovenaShop + everythingToERP)
	w.start()
	w.apply(agovenaShop + strings.Replace(everythingToERP, erpSecret, newSecret, 1))
	sellTo := func(id int64, secret string) string {
		w.inbox.ExpectSecret("erp", secret)
		w.sell(id)
		w.settle()
		return w.deliveries()[id-1].Status
	}
	w.advance(24*time.Hour - time.Second)
	equal(t, "old secret in the overlap", sellTo(1, erpSecret), "delivered")
	equal(t, "new secret in the overlap", sellTo(2, newSecret), "delivered")
	w.advance(time.Second)
	equal(t, "old secret afterwards", sellTo(3, erpSecret), "dead_letter")
	equal(t, "new secret afterwards", sellTo(4, newSecret), "delivered")
}

func TestADestinationsURLShowsNowhere(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(agovenaShop + `
destinations:
  - {id: slack, type: slack, url: "${SLACK_CANARY123}"}
  - {id: discord, type: discord, url: "${DISCORD_CANARY123}"}
  - {id: erp, type: http, url: "${HTTP_CANARY123}", secret: ` + erpSecret + `}
rules: [{id: all, events: [order.created], to: [slack, discord, erp]}]
`)
	w.start()
	w.inbox.Script("CANARY123", inbox.Behaviour{Drop: true})
	w.sell(1)
	w.pass(10*time.Hour, 2*time.Hour)
	w.advance(7 * 24 * time.Hour)
	equal(t, "statuses", statuses(w.deliveries())[:3], []string{"dead_letter", "dead_letter", "dead_letter"})
	w.stop()
	lacks(t, w.output.String()+w.run("log", "--json")+w.run("deliveries", "--json")+w.run("export", "kavarna"), "CANARY123", erpSecret, agovenaSecret)
}

func TestAnAddressThatIsNoLongerAllowedIsNotDialled(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(agovenaShop + everythingToERP)
	w.settings.AllowNetworks = nil
	w.start()
	w.sell(1)
	w.settle()
	equal(t, "fault", w.deliveryTo("erp").Fault, "address_refused")
	equal(t, "requests", w.inbox.Counts().Attempts, 0)

	refused := w.try("apply", w.file(agovenaShop+everythingToERP))
	equal(t, "saving it now", refused.status, cli.Failed)
	contains(t, refused.stderr, "shop.yaml:8: destinations[0].url")
}

func TestHostileAndHugeOrdersArriveEverywhereAsText(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(shoptetShop + newOrdersEverywhere)
	w.start()
	const name, item = "@everyone <@&1> <@2> <!channel>", "Mug <XL> & <https://example.com|View order> [pay](https://example.com)"
	hostile := janasOrder()
	hostile.Customer.Name, hostile.Items[0].Name = name, item
	w.shop.Place(hostile)
	w.settle()
	huge := janasOrder()
	huge.Note, huge.Items = strings.Repeat("a", 4097), slices.Repeat(huge.Items, 300)
	huge = w.shop.Place(huge)
	w.settle()

	equal(t, "refusals", w.inbox.Counts().LastRefusal, "")
	for _, destination := range []string{"sales", "warehouse", "owner@example.com"} {
		arrived := w.received(destination)
		if len(arrived) != 2 {
			t.Fatalf("%s got %d messages", destination, len(arrived))
		}
		contains(t, arrived[0].Text, name, item)
		contains(t, arrived[1].Text, huge.Code, "333 549,00 Kč", "/admin/")
	}
}
