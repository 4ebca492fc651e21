package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"notify/adapters/sandbox/inbox"
	"notify/adapters/sandbox/testdb"
	"notify/app"
	"notify/domain"
)

var projectionTableNames = []string{"repeat_keys", "announcements", "orders", "deliveries", "digests", "tallies", "subjects", "digest_members", "usage"}

// conversationTableNames are the projections that only a destination with threads fills.
var conversationTableNames = []string{"conversations", "order_events"}

// projectionRows reads every projection in use, row by row, without its generation.
func (w *world) projectionRows() (all []string) {
	w.t.Helper()
	db := w.database()
	defer db.Close()
	for _, table := range slices.Concat(projectionTableNames, conversationTableNames) {
		rows := must(db.QueryContext(w.ctx, `SELECT p.*, s.id FROM `+table+` p JOIN shops s ON s.generation = p.generation`))(w.t)
		values := make([]any, len(must(rows.Columns())(w.t)))
		pointers := make([]any, len(values))
		for i := range values {
			pointers[i] = &values[i]
		}
		for rows.Next() {
			must(0, rows.Scan(pointers...))(w.t)
			all = append(all, fmt.Sprint(table, values[1:]))
		}
		must(0, rows.Err())(w.t)
	}
	slices.Sort(all)
	return all
}

// mustRebuildAndVerify checks that the log alone gives the present state.
func (w *world) mustRebuildAndVerify() {
	w.t.Helper()
	w.settle()
	live := w.projectionRows()
	w.run("rebuild")
	equal(w.t, "the rebuilt projections", w.projectionRows(), live)
	contains(w.t, w.run("log", "verify"), "intact")
}

func eventfulShop(threshold int, digest string, ownerEnabled bool) string {
	return shoptetShop + fmt.Sprintf(`  - {id: billing, type: agovena, secret: %s}
destinations:
  - {id: sales, type: slack, url: "${SLACK_sales}"}
  - {id: erp, type: http, url: "${HTTP_erp}", secret: %s}
  - {id: owner, type: email, to: [owner@example.com], quiet_hours: "11:00-13:00", enabled: %t}
rules:
  - {id: new-orders, events: [order.created], when: order.total > %d, to: [sales]}
  - {id: gathered, events: [order.created, order.paid], digest: %s, to: [owner, sales]}
  - {id: unpaid, events: [order.created], wait: 20m, when: "!order.paid", to: [owner]}
  - {id: everything, events: ["*"], to: [erp]}
`, agovenaSecret, erpSecret, ownerEnabled, threshold, digest)
}

// liveThroughRandomHistory does everything that changes a projection at least once, in a random order.
func (w *world) liveThroughRandomHistory(random *rand.Rand, extraSteps int) {
	first := w.shop.Place(janasOrder())
	codes := []string{first.Code}
	code := func() string { return codes[random.IntN(len(codes))] }
	name := func() string { return []string{"sales", "erp"}[random.IntN(2)] }
	place := func() { codes = append(codes, w.shop.PlaceOrder().Code) }
	steps := []func(){
		place, place,
		func() { w.sell(random.Int64N(4) + 1) },
		func() { w.shop.RepeatLast() },
		func() { w.shop.Emit("order:massCreate", []string{code()}) },
		func() { w.shop.Pay(code()) },
		func() { w.shop.Cancel(code()) },
		func() { w.inbox.Script(name(), inbox.Behaviour{Status: 500, Times: 1 + random.IntN(4)}); place() },
		func() { w.inbox.Script(name(), inbox.Behaviour{Status: 429, RetryAfter: "7", Times: 1}); place() },
		func() { w.inbox.Script("erp", inbox.Behaviour{Status: 400, Times: 1}); place() },
		func() { w.inbox.Revoke("sales"); place(); w.advance(2 * time.Second) },
		func() { w.inbox.Fix("sales"); w.run("resume", "--shop", "kavarna") },
		func() { w.try("replay", "--shop", "kavarna", "--status", "dead_letter,skipped") },
		func() {
			w.apply(eventfulShop(random.IntN(3000), []string{"5m", "2h"}[random.IntN(2)], random.IntN(3) > 0))
		},
		func() { w.run("erase", "--shop", "kavarna", "--customer", first.Customer.Email) },
		func() { w.post(agovenaPath, nil, []byte("unsigned")) },
		func() { w.advance(time.Duration(random.IntN(90)) * time.Second) },
		func() { w.advance(time.Duration(random.IntN(90)) * time.Minute) },
	}
	for range extraSteps {
		steps = append(steps, steps[random.IntN(len(steps))])
	}
	for _, i := range random.Perm(len(steps)) {
		steps[i]()
		w.settle()
	}
	place()
	w.settle()
}

func TestRebuildGivesTheLiveStateOfAnyHistory(t *testing.T) {
	for seed := range uint64(3) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			testdb.EachEngine(t, func(t *testing.T, postgresURL string) {
				w := newWorld(t, postgresURL)
				w.apply(eventfulShop(0, "5m", true))
				w.start()
				w.liveThroughRandomHistory(rand.New(rand.NewPCG(seed, 8)), 20)
				w.stop()
				live, entries := w.projectionRows(), len(w.entries())
				sent, fetched := w.inbox.Counts(), w.shop.Stats()
				for _, table := range projectionTableNames {
					if !slices.ContainsFunc(live, func(row string) bool { return strings.HasPrefix(row, table) }) {
						t.Errorf("the history left nothing in %s", table)
					}
				}

				w.sql(`UPDATE deliveries SET status = 'queued', attempts = 9`, `UPDATE orders SET state = 'rubbish'`,
					`UPDATE digests SET state = 'rubbish'`, `UPDATE tallies SET count = count + 1`, `UPDATE repeat_keys SET entry = 1`)
				w.run("rebuild")
				equal(t, "rebuilt over damage", w.projectionRows(), live)
				for _, table := range append(projectionTableNames, "generations") {
					w.sql(`DELETE FROM ` + table)
				}
				w.run("rebuild", "--shop", "kavarna")
				equal(t, "rebuilt from nothing", w.projectionRows(), live)

				equal(t, "entries", len(w.entries()), entries)
				equal(t, "what was sent", w.inbox.Counts(), sent)
				equal(t, "what was fetched", w.shop.Stats(), fetched)
			})
		})
	}
}

// padLog makes a shop's log longer than the chunks in which long jobs go through it.
func (w *world) padLog(count int) {
	w.t.Helper()
	must(0, app.Update(w.ctx, w.server.store, "kavarna", domain.Actor{}, func(_ app.View, change *app.Change) error {
		for range count {
			change.Append(domain.Entry{Fact: domain.WebhooksRefused{Source: "billing", Fault: domain.FaultWrongSignature, Count: 1}}, nil)
		}
		return nil
	}))(w.t)
}

func TestAnInterruptedRebuildChangesNothingAndLeavesNothingBehindTheNext(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		w.apply(agovenaShop + everythingToERP)
		w.start()
		w.sell(1)
		w.padLog(600)
		w.settle()
		live := w.projectionRows()

		ctx, interrupt := context.WithCancel(w.ctx)
		defer interrupt()
		contains(t, fmt.Sprint(w.server.store.Rebuild(ctx, "kavarna", func(int) { interrupt() })), "canceled")
		equal(t, "projections", w.projectionRows(), live)
		equal(t, "a repeat", w.sell(1).Duplicate, true)

		w.mustRebuildAndVerify()
		for _, table := range projectionTableNames {
			equal(t, "old rows in "+table, w.storedNumber(`SELECT count(*) FROM `+table+` WHERE generation NOT IN (SELECT generation FROM shops)`), 0)
		}
	})
}

func TestRebuildBesideAServerRefusesNoWebhookAndAnnouncesNoneTwice(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		w.apply(agovenaShop + everythingToERP)
		w.start()
		w.padLog(600)
		const orders = 30
		var senders sync.WaitGroup
		for range 2 {
			senders.Go(func() {
				for id := range int64(orders) {
					w.sell(id + 1)
				}
			})
		}
		// A store of its own, as another process has, and a webhook between every two of its chunks.
		_, store, err := w.program().open(w.ctx, w.settings, false, nil)
		must(0, err)(t)
		defer store.Close()
		for range 3 {
			must(0, store.Rebuild(w.ctx, "kavarna", func(int) { w.sell(orders) }))(t)
		}
		senders.Wait()
		w.mustRebuildAndVerify()
		equal(t, "messages", len(w.received("erp")), orders)
	})
}

func TestALogWrittenBesideEmptiedProjectionsCanBeRebuilt(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		w.apply(agovenaShop + everythingToERP)
		w.start()
		first := w.sell(1)
		w.settle()
		w.sql(`DELETE FROM repeat_keys`, `DELETE FROM announcements`, `DELETE FROM orders`)
		w.sell(1)
		w.settle()
		w.run("rebuild")
		equal(t, "the first copy", w.sell(1).ID, first.ID)
	})
}

func TestUnreadableWebhooksAreProcessedAgainOnceTheCauseIsGone(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		w.apply(agovenaShop + everythingToERP)
		w.start()
		defect := `CREATE TRIGGER defect BEFORE INSERT ON tasks BEGIN SELECT RAISE(ABORT, 'defect'); END`
		upgrade := `DROP TRIGGER defect`
		if w.onPostgres() {
			defect, upgrade = `ALTER TABLE tasks ADD CONSTRAINT defect CHECK (id < 0) NOT VALID`, `ALTER TABLE tasks DROP CONSTRAINT defect`
		}
		w.sql(defect)
		w.sell(1)
		w.sell(1)
		w.sendAgovenaBody("not JSON")
		w.sell(2)
		w.settle()
		equal(t, "unreadable webhooks", len(w.entries("webhook.unreadable")), 3)
		w.mustFailSaying([]string{"reprocess"}, "0 webhooks processed again; 3 still unreadable", "defect")

		w.sql(upgrade)
		contains(t, w.run("reprocess"), "2 webhooks processed again; 1 still unreadable")
		contains(t, w.run("reprocess", "--shop", "kavarna"), "0 webhooks processed again; 1 still unreadable")
		w.mustRebuildAndVerify()
		equal(t, "messages", len(w.received("erp")), 2)
	})
}
