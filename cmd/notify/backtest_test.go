package main

import (
	"fmt"
	"log/slog"
	"runtime"
	"testing"
	"time"

	"notify/adapters/sandbox/shoptetsim"
	"notify/app"
	"notify/domain"
	"notify/ports/cli"
)

// backtested runs `notify backtest` and spells each rule's counts.
func (w *world) backtested(file string, args ...string) []string {
	w.t.Helper()
	w.settle()
	lines := jsonLines[struct {
		Rule, Change                                                 string
		Events, Matched, Unjudged, Waiting, Messages, Added, Dropped int
	}](w.t, w.run(append([]string{"backtest", w.file(file), "--json"}, args...)...))
	var results []string
	for _, l := range lines {
		results = append(results, fmt.Sprintf("%s (%s): %d of %d, %d unjudged, %d waiting, %d messages, +%d -%d",
			l.Rule, l.Change, l.Matched, l.Events, l.Unjudged, l.Waiting, l.Messages, l.Added, l.Dropped))
	}
	return results
}

func TestABacktestCountsWhatADraftWouldHaveSentAndTouchesNothing(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		w.apply(englishShoptet + mailRules(ruleForNewOrders, `id: big, template: big-order, params: {threshold: 3000}`, `id: old, events: [order.created]`))
		w.start()
		for _, crowns := range []int64{1000, 2000, 3000, 4000} {
			w.shop.Place(shoptetsim.Order{Items: []shoptetsim.Item{{Name: "Káva", Quantity: 1, UnitPrice: crowns * 100}}})
			w.advance(time.Hour)
		}
		w.shop.Emit("order:create", "gone")
		w.pass(6*time.Second, 3*time.Second)
		calls, messages, entries := w.shop.Stats().Requests, len(w.inbox.Messages()), len(w.entries())

		draft := englishShoptet + mailRules(ruleForNewOrders, `id: big, template: big-order, params: {threshold: 2000}`,
			`id: gathered, events: [order.created], digest: 150m`, `id: paid, template: order-paid`)
		equal(t, "results", w.backtested(draft), []string{
			"new (): 5 of 5, 0 unjudged, 0 waiting, 5 messages, +0 -0",
			"big (changed): 3 of 5, 1 unjudged, 0 waiting, 3 messages, +1 -0",
			"gathered (added): 5 of 5, 0 unjudged, 0 waiting, 2 messages, +5 -0",
			"paid (added): 0 of 0, 0 unjudged, 0 waiting, 0 messages, +0 -0",
			"old (removed): 0 of 0, 0 unjudged, 0 waiting, 0 messages, +0 -5",
		})
		equal(t, "a shorter period", w.backtested(draft, "--since", "90m")[0], "new (): 2 of 2, 0 unjudged, 0 waiting, 2 messages, +0 -0")
		contains(t, w.run("backtest", w.file(draft)), "Big order 2026000002 for CZK 2,000.00", "could not judge 1 event", "order.paid was not followed")
		w.settle()
		equal(t, "calls, messages and entries", []int{w.shop.Stats().Requests, len(w.inbox.Messages()), len(w.entries())}, []int{calls, messages, entries})
	})
}

func TestABacktestOfTheRulesInForceAgreesWithWhatWasSent(t *testing.T) {
	w := sqliteWorld(t)
	file := englishShoptet + mailRules(`id: unpaid, template: unpaid-order, params: {after: 10h}`,
		`id: daily, template: daily-summary`, `id: silent, template: no-orders, params: {hours: 12}`)
	w.apply(file)
	w.start()
	codes := w.shop.ImportOrders(3)
	w.advance(time.Hour)
	w.shop.Pay(codes[0])
	for range 48 {
		w.advance(time.Hour - 10*time.Second)
		w.pass(10*time.Second, 5*time.Second)
	}
	w.shop.PlaceOrder()
	equal(t, "results", w.backtested(file), []string{
		"unpaid (): 2 of 4, 0 unjudged, 1 waiting, 2 messages, +0 -0",
		"daily (): 2 of 2, 0 unjudged, 0 waiting, 2 messages, +0 -0",
		"silent (): 1 of 1, 0 unjudged, 0 waiting, 1 messages, +0 -0",
	})
	equal(t, "sent", mapped(w.deliveries(), func(delivery listedDelivery) string { return delivery.Rule }), []string{"unpaid", "unpaid", "silent", "daily", "daily"})
}

// BenchmarkBacktest shows that the time for each event and the memory in use do not grow with the log.
func BenchmarkBacktest(b *testing.B) {
	for _, events := range []int{5_000, 50_000} {
		b.Run(fmt.Sprint(events, " events"), func(b *testing.B) {
			use, draft := shopWithLoggedOrders(b, events)
			for b.Loop() {
				results := must(use.commands.Backtester.Backtest(b.Context(), draft, domain.Day, func(float64) {}))(b)
				equal(b, "matched", results[0].Matched, events)
			}
			b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*events), "µs/event")

			var seen int
			var peak uint64
			must(use.commands.Backtester.Backtest(b.Context(), draft, domain.Day, func(float64) {
				if seen++; seen%(events/20) == 0 {
					var memory runtime.MemStats
					runtime.GC()
					runtime.ReadMemStats(&memory)
					peak = max(peak, memory.HeapAlloc)
				}
			}))(b)
			b.ReportMetric(float64(peak)/(1<<20), "live-MiB")
		})
	}
}

// BenchmarkRecentValues shows that the values which the editor offers cost the same on any log.
func BenchmarkRecentValues(b *testing.B) {
	for _, events := range []int{500, 50_000} {
		b.Run(fmt.Sprint(events, " events"), func(b *testing.B) {
			use, shop := shopWithLoggedOrders(b, events)
			for b.Loop() {
				values := must(use.commands.Backtester.RecentValues(b.Context(), &shop, domain.KindOrder))(b)
				equal(b, "statuses", len(values.Of("order.status")), 1)
			}
		})
	}
}

func shopWithLoggedOrders(b *testing.B, count int) (*useCases, domain.Shop) {
	const perCommit = 500
	settings := cli.Defaults(slog.New(slog.DiscardHandler))
	settings.DataDir, settings.ShoptetAPIURL = b.TempDir(), "http://127.0.0.1:1"
	use, store, err := program{clock: time.Now}.open(b.Context(), settings, true, nil)
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() { _ = store.Close() })
	shop := domain.Shop{ID: "kavarna", Destinations: []domain.Destination{{ID: "owner", Type: "email", To: []string{ownersMailbox}}}}
	must(use.commands.Configurer.Apply(b.Context(), shop, domain.Actor{Via: domain.ViaCommandLine}, false))(b)

	sample := use.adapters.Rulebook.Sample(domain.OrderCreated, shop.Locale())
	for range count / perCommit {
		err := app.Update(b.Context(), store, shop.ID, domain.Actor{}, func(_ app.View, change *app.Change) error {
			for range perCommit {
				detail := change.Append(domain.Entry{Fact: domain.DetailRead{}}, &domain.Payload{Detail: &sample.Detail})
				change.Append(domain.Entry{Fact: domain.EventRaised{EventRef: domain.EventRef{Event: sample.Name, Entity: sample.Entity, Detail: detail}}}, nil)
			}
			return nil
		})
		if err != nil {
			b.Fatal(err)
		}
	}
	shop.Rules = []domain.Rule{{ID: "big", Template: "big-order", Params: map[string]string{"threshold": "1"}, To: []string{"owner"}}}
	return use, shop
}
