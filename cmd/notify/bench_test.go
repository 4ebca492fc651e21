package main

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"notify/adapters/sandbox/shoptetsim"
	"notify/adapters/sandbox/testdb"
	"notify/domain"
	"notify/ports/shopfile"
)

// These drive the real binary. docs/performance.md has the command and the figures.

func (w *world) awaitQuery(done string) {
	db := w.database()
	defer db.Close()
	for {
		var finished bool
		if err := db.QueryRowContext(w.ctx, done).Scan(&finished); err != nil {
			w.t.Fatal(err)
		}
		if finished {
			return
		}
		w.pause()
	}
}

const allRouted = `SELECT (SELECT entry FROM log_offsets WHERE consumer = 'route') = (SELECT max(id) FROM log_entries WHERE type = 'webhook.received' OR type = 'webhook.recovered')`

// allDone leaves out the checks of health, which recur for ever.
const allDone = `SELECT NOT EXISTS (SELECT 1 FROM tasks WHERE gate NOT LIKE '%/health')`

const refundsToERP = `
destinations: [{id: erp, type: http, url: "${HTTP_erp}", secret: ` + erpSecret + `}]
rules: [{id: refunds, events: [refund.recorded], to: [erp]}]
`

func BenchmarkServiceRoutes(b *testing.B) {
	const webhooks = 60_000
	reportAgainstFloor(b, func(b testing.TB) figures {
		w := benchmarkWorld(b, "")
		w.apply(agovenaShop + refundsToERP)
		server, load := w.spawn(), sales(agovenaPath, 1, webhooks)
		start := time.Now()
		answers := fire(b, server.url, load)
		w.awaitQuery(allRouted)
		took, peak := time.Since(start), server.memoryMiB("VmHWM")
		server.kill()
		equal(b, "webhooks routed", w.storedNumber(`SELECT count(*) FROM log_entries WHERE type = 'webhook.ignored'`), webhooks)
		return figures{"events/s": webhooks / took.Seconds(), "p99-ms": percentileMillis(answers, 99), "peak-MiB": peak}
	})
}

// deliverAll returns how long so many new orders take from the first webhook to the last delivery.
func deliverAll(b testing.TB, w *world, server *childProcess, erp *sink, first, count int) time.Duration {
	load := sales(agovenaPath, first, count)
	start := time.Now()
	fire(b, server.url, load)
	took := erp.await(w, count).Sub(start)
	w.awaitQuery(allDone)
	erp.checkExactlyOnce(b, count)
	return took
}

func erpWorld(b testing.TB, postgresURL string, room int) (*world, *sink) {
	w, erp := benchmarkWorld(b, postgresURL), newSink(b, orderIDMarker, room)
	w.variables["HTTP_erp"] = erp.URL
	w.apply(agovenaShop + everythingToERP)
	return w, erp
}

func BenchmarkServiceDelivers(b *testing.B) {
	const orders = 30_000
	measure := func(b testing.TB, postgresURL string) figures {
		w, erp := erpWorld(b, postgresURL, orders)
		server := w.spawn()
		defer server.kill()
		return figures{
			"events/s": orders / deliverAll(b, w, server, erp, 1, orders).Seconds(),
			"peak-MiB": server.memoryMiB("VmHWM"), "cpu-µs/event": float64(server.processorTime(b).Microseconds()) / orders,
		}
	}
	b.Run("sqlite", func(b *testing.B) { reportAgainstFloor(b, func(b testing.TB) figures { return measure(b, "") }) })
	b.Run("postgres", func(b *testing.B) {
		reportAgainstFloor(b, func(b testing.TB) figures { return measure(b, testdb.Postgres(b)) })
	})
}

// trickle sends 20 orders a second for 15 seconds, and returns each one's time from request to destination.
func trickle(b testing.TB, w *world, server *childProcess, erp *sink, first int) []time.Duration {
	const orders, interval = 300, 50 * time.Millisecond
	ticker := time.NewTicker(interval)
	defer ticker.Stop()
	var took []time.Duration
	for _, order := range sales(agovenaPath, first, orders) {
		<-ticker.C
		start := time.Now()
		order.send(b, http.DefaultClient, server.url)
		took = append(took, erp.await(w, 1).Sub(start))
	}
	erp.checkExactlyOnce(b, orders)
	return took
}

func BenchmarkServiceLatency(b *testing.B) {
	reportMedians(b, func(b testing.TB) figures {
		w, erp := erpWorld(b, "", 1)
		server := w.spawn()
		defer server.kill()
		took := trickle(b, w, server, erp, 1)
		return figures{"median-ms": percentileMillis(took, 50), "p99-ms": percentileMillis(took, 99), "idle-MiB": server.memoryMiB("VmRSS")}
	})
}

func BenchmarkServiceBesideANoisyShop(b *testing.B) {
	const hanging, orders = 100, 1000
	reportMedians(b, func(b testing.TB) figures {
		w, erp := erpWorld(b, "", 1)
		stuck := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
			_, _ = io.Copy(io.Discard, r.Body)
			<-r.Context().Done()
		}))
		defer stuck.Close()
		noisy, ids := strings.Replace(agovenaShop, "kavarna", "noisy", 1)+"destinations:\n", make([]string, hanging)
		for i := range ids {
			ids[i] = fmt.Sprint("d", i)
			noisy += fmt.Sprintf("  - {id: %s, type: http, url: %s/%[1]s, secret: %[3]s}\n", ids[i], stuck.URL, erpSecret)
		}
		w.apply(noisy + "rules: [{id: all, events: [order.created], to: [" + strings.Join(ids, ",") + "]}]")
		server := w.spawn()
		defer server.kill()

		alone := trickle(b, w, server, erp, 1)
		fire(b, server.url, sales("/webhooks/noisy/billing", 1, orders))
		w.awaitQuery(fmt.Sprintf(`SELECT count(*) >= %d FROM tasks`, hanging*orders))
		w.awaitQuery(`SELECT NOT EXISTS (SELECT 1 FROM tasks WHERE gate = 'noisy/local')`)
		beside := trickle(b, w, server, erp, len(alone)+1)
		return figures{
			"alone-p99-ms": percentileMillis(alone, 99), "beside-p99-ms": percentileMillis(beside, 99),
			"×alone": percentileMillis(beside, 99) / percentileMillis(alone, 99), "peak-MiB": server.memoryMiB("VmHWM"),
		}
	})
}

func BenchmarkServiceThousandShops(b *testing.B) {
	// Six orders a shop stay within Slack's rate limit for as long as the run takes.
	const shops, ordersEach, idling = 1000, 6, 20 * time.Second
	reportAgainstFloor(b, func(b testing.TB) figures {
		w, slack := benchmarkWorld(b, ""), newSink(b, "objednávka ", shops*ordersEach)
		use, store, err := w.program().Open(w.ctx, w.settings, true)
		if err != nil {
			b.Fatal(err)
		}
		simulated := make([]*shoptetsim.Shop, shops)
		for i := range simulated {
			simulated[i] = w.shoptet.AddShop(shoptetsim.ShopConfig{Seed: uint64(i)})
			w.variables["SHOPTET_TOKEN"], w.variables["SLACK_sales"] = simulated[i].PrivateToken(), fmt.Sprintf("%s/services/T1/B1/s%dx", slack.URL, i)
			file := must(shopfile.Parse([]byte(shoptetShop+newOrdersToSlack), use.Configurer.Validator.Types(), w.lookup))(b)
			file.Shop.ID = fmt.Sprint("shop", i)
			must(use.Configurer.Apply(w.ctx, file.Shop, domain.Actor{Via: domain.ViaCommandLine}, false))(b)
		}
		if err := store.Close(); err != nil {
			b.Fatal(err)
		}
		server := w.spawn()
		// Each shop is at rest when its one task, beside those of health, is the next check of its source.
		w.awaitQuery(fmt.Sprintf(`SELECT count(*) = %d AND min(due_at) > %d FROM tasks WHERE gate NOT LIKE '%%/health'`, shops, time.Now().Add(4*time.Minute).UnixMicro()))
		before := server.processorTime(b)
		<-time.After(idling)
		more := figures{"idle-%core": 100 * (server.processorTime(b) - before).Seconds() / idling.Seconds(), "idle-MiB": server.memoryMiB("VmRSS")}

		var load []shot
		for range ordersEach {
			for i, shop := range simulated {
				webhook := shop.Webhook("order:create", shop.PlaceOrder(shoptetsim.Silently).Code)
				load = append(load, shot{path: fmt.Sprintf("/webhooks/shop%d/eshop", i), header: webhook.Header(), body: webhook.Body})
			}
		}
		start := time.Now()
		fire(b, server.url, load)
		took := slack.await(w, len(load)).Sub(start)
		slack.checkExactlyOnce(b, len(load))
		more["events/s"], more["peak-MiB"] = float64(len(load))/took.Seconds(), server.memoryMiB("VmHWM")
		server.kill()
		return more
	})
}
