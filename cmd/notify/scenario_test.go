package main

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"notify/adapters/sandbox/inbox"
	"notify/adapters/sandbox/shoptetsim"
	"notify/adapters/sandbox/testdb"
)

// englishShoptet begins a shop file whose messages a test reads.
const englishShoptet = `
shop: kavarna
language: en
timezone: Europe/Prague
sources:
  - {id: eshop, type: shoptet, private_token: "${SHOPTET_TOKEN}"}
`

const ownersMailbox = "owner@example.com"

// mailRules ends a shop file with rules that all go to ownersMailbox. Each is a rule's keys, as in a YAML flow mapping.
func mailRules(rules ...string) string {
	file := "destinations: [{id: owner, type: email, to: [" + ownersMailbox + "]}]\nrules:\n"
	for _, rule := range rules {
		file += "  - {to: [owner], " + rule + "}\n"
	}
	return file
}

const (
	ruleForNewOrders = `id: new, events: [order.created]`
	ruleForOrderLife = `id: life, events: [order.created, order.paid, order.status_changed, order.cancelled]`
)

// mailedTitles returns the subjects of the owner's mail so far.
func (w *world) mailedTitles() []string {
	w.t.Helper()
	w.settle()
	return mapped(w.received(ownersMailbox), func(mail inbox.Received) string { return plainSpaces.Replace(mail.Subject) })
}

// latestMail returns the text of the owner's newest mail.
func (w *world) latestMail() string {
	w.t.Helper()
	w.settle()
	mail := w.received(ownersMailbox)
	if len(mail) == 0 {
		w.t.Fatal("the owner has no mail")
	}
	return mail[len(mail)-1].Text
}

// announcements lists the delivered events as "event subject", sorted.
func (w *world) announcements(args ...string) []string {
	w.t.Helper()
	w.settle()
	var announced []string
	for _, delivery := range w.deliveries(append(args, "--status", "delivered")...) {
		if delivery.Notice == "" {
			announced = append(announced, delivery.Event+" "+delivery.Subject)
		}
	}
	slices.Sort(announced)
	return announced
}

// announcing spells what announcements gives for one event of each subject.
func announcing(event string, subjects ...string) []string {
	return slices.Sorted(slices.Values(mapped(subjects, func(subject string) string { return event + " " + subject })))
}

func sortedTogether(lists ...[]string) []string {
	return slices.Sorted(slices.Values(slices.Concat(lists...)))
}

// loggedSummaries joins what the log says in its entries of the given types.
func (w *world) loggedSummaries(types ...string) string {
	w.t.Helper()
	return strings.Join(mapped(w.entries(types...), func(entry loggedEntry) string { return entry.Summary }), "\n")
}

// liftShoptetsBucket replaces the world's shop with one that answers at any rate limit.
func (w *world) liftShoptetsBucket() {
	w.shop = w.shoptet.AddShop(shoptetsim.ShopConfig{Seed: 1, Bottomless: true})
	w.variables["SHOPTET_TOKEN"] = w.shop.PrivateToken()
}

// addNeighbour opens a second Shoptet shop, "cajovna", whose new orders go to the mailbox that it returns.
func (w *world) addNeighbour() (shop *shoptetsim.Shop, mailbox string) {
	w.t.Helper()
	shop, mailbox = w.shoptet.AddShop(shoptetsim.ShopConfig{Seed: 2}), "neighbour@example.com"
	w.variables["NEIGHBOURS_TOKEN"] = shop.PrivateToken()
	w.apply(strings.NewReplacer("kavarna", "cajovna", "SHOPTET_TOKEN", "NEIGHBOURS_TOKEN", ownersMailbox, mailbox).
		Replace(englishShoptet + mailRules(ruleForNewOrders)))
	return shop, mailbox
}

// awaitUpkeep lets the next periodic check run, and the catching up that follows it.
func (w *world) awaitUpkeep() {
	w.t.Helper()
	w.advance(w.settings.CatchUpInterval)
	w.pass(3*time.Second, time.Second)
}

// twinServers is a world with a second server on the same PostgreSQL.
type twinServers struct {
	*world
	twin *server
}

func startTwinServers(t *testing.T) *twinServers {
	t.Parallel()
	pair := &twinServers{world: newWorld(t, testdb.Postgres(t))}
	pair.start()
	pair.twin = must(pair.program().start(pair.ctx, pair.settings))(t)
	t.Cleanup(func() {
		if err := pair.twin.stop(); err != nil {
			t.Errorf("stopping the second server: %v", err)
		}
	})
	return pair
}

// settleBoth returns once a look at each server has found it idle, with no work done or in hand meanwhile.
func (p *twinServers) settleBoth() {
	p.t.Helper()
	db := p.database()
	defer db.Close()
	for before := ""; ; {
		p.settle()
		if err := p.twin.store.AwaitIdle(p.ctx); err != nil {
			p.t.Fatal(err)
		}
		var entries, leased, latestTask int
		err := db.QueryRowContext(p.ctx, `SELECT (SELECT count(*) FROM log_entries), count(lease), coalesce(max(id), 0) FROM tasks`).
			Scan(&entries, &leased, &latestTask)
		if err != nil {
			p.t.Fatal(err)
		}
		now := fmt.Sprint(entries, leased, latestTask)
		if now == before && leased == 0 {
			return
		}
		before = now
	}
}

func (p *twinServers) advanceBoth(by time.Duration) {
	p.t.Helper()
	p.settleBoth()
	p.clock.Advance(by)
	p.settleBoth()
}
