package main

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"notify/adapters/sandbox/vendors"
	"notify/app/sources"
	"notify/domain"
	"notify/ports/shopfile"
)

// BenchmarkFleet shows how the operator's work, and a server's own, grow with the number of shops.
// Each has had an order, and a tenth of them a dead letter.
func BenchmarkFleet(b *testing.B) { eachEngineAndSize(b, []int{1000, 10_000}, benchmarkFleet) }

const benchmarkedFleetShop = `
shop: any
name: Obchůdek any
owners: [any@example.com]
retention: 90d
sources: [{id: billing, type: agovena, secret: ` + agovenaSecret + `}]
destinations: [{id: erp, type: http, url: "${HTTP_erp}", secret: ` + erpSecret + `}]
rules:
  - {id: new-orders, events: [order.created], to: [erp]}
  - {id: refund, template: refund, to: [erp]}
  - {id: weekly, template: weekly-summary, to: [erp]}
`

func (w *world) fillFleet(shops int) {
	use := w.server.use
	var creating errgroup.Group
	creating.SetLimit(32)
	for i := range shops {
		creating.Go(func() error {
			id := fmt.Sprint("s", i)
			parsed, err := shopfile.Parse([]byte(strings.ReplaceAll(benchmarkedFleetShop, "any", id)), use.commands.Configurer.Validator.Types(), w.lookup)
			if err == nil {
				_, err = use.commands.Configurer.Apply(w.ctx, parsed.Shop, domain.Actor{Via: domain.ViaCommandLine}, false)
			}
			if err == nil {
				_, err = use.webhooks.Receiver.Receive(w.ctx, id, "billing", sources.Request(vendors.Agovena{}.Sale(1, agovenaSecret, w.clock.Now())))
			}
			return err
		})
	}
	must(0, creating.Wait())(w.t)
	w.advance(time.Minute)
}

func benchmarkFleet(b *testing.B, w *world, shops int) {
	w.settings.MetricsListen = "127.0.0.1:0"
	erp := w.useChoosyReceiver()
	w.start()
	w.fillFleet(shops)
	erp.mended.Store(true)

	operator, program := w.signInAsOperator(), w.apiForOperator()
	for _, path := range []string{"operator", "operator?q=s77", "operator/shops/s77", "operator/usage", "operator/usage.csv"} {
		step(b, "page "+path, func() { operator.get("/" + path).want(http.StatusOK) })
	}
	for _, path := range []string{"shops", "operator/usage"} {
		step(b, "api "+path, func() { program.callAt("GET", "/api/v1/"+path, "").status(http.StatusOK) })
	}
	step(b, "metrics", func() { w.scrapeMetrics() })
	listShops := func() { equal(b, "shops", strings.Count(w.run("shops", "--json"), "\n"), shops) }
	step(b, "shops", listShops)
	for _, command := range []string{"usage", "deliveries", "deliveries --since 2h", "deliveries --status dead_letter", "log", "log --order ORD-404"} {
		step(b, command, func() { w.run(strings.Fields(command)...) })
	}
	step(b, "doctor", func() { contains(b, w.try("doctor").stdout, "notify replay --shop") })
	if w.onPostgres() && shops > 1000 {
		return // the rest would take minutes
	}
	step(b, "replay --all", func() { w.run("replay", "--all") })
	w.settle()
	step(b, "an idle hour", func() { w.pass(time.Hour, 5*time.Minute) })
	w.clock.Advance(time.Hour)
	w.awaitQuery(`SELECT EXISTS (SELECT 1 FROM tasks WHERE lease IS NOT NULL)`)
	for range 10 {
		w.pause()
	}
	step(b, "an order amid the hourly checks", func() {
		before := erp.requests.Load()
		must(w.server.use.webhooks.Receiver.Receive(w.ctx, "s1", "billing", sources.Request(vendors.Agovena{}.Sale(2, agovenaSecret, w.clock.Now()))))(b)
		for erp.requests.Load() == before {
			w.pause()
		}
	})
	w.settle()
	step(b, "erase --whole-shop", func() { w.run("erase", "--shop", "s77", "--whole-shop"); shops-- })

	w.stop()
	w.clock.Advance(domain.Day)
	step(b, "shops after a day without a server", listShops)
	step(b, "serve until all is checked", w.start)
}
