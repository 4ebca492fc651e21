package main

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"notify/adapters/sandbox/testdb"
	"notify/adapters/sandbox/vendors"
	"notify/app/sources"
	"notify/domain"
	"notify/ports/shopfile"
)

// BenchmarkFleet shows how the list's cost grows with the number of shops. Each has had an order.
func BenchmarkFleet(b *testing.B) {
	for _, shops := range []int{200, 10_000} {
		b.Run(fmt.Sprint("sqlite/", shops), func(b *testing.B) { benchmarkFleet(b, newWorld(b, ""), shops) })
		b.Run(fmt.Sprint("postgres/", shops), func(b *testing.B) { benchmarkFleet(b, newWorld(b, testdb.Postgres(b)), shops) })
	}
}

func (w *world) fillFleet(shops int) {
	use := w.server.use
	file := strings.Replace(fleetShop("any"), "rules: [", "rules: [{id: paid, template: order-paid, to: [erp]}, {id: refund, template: refund, to: [erp]}, ", 1)
	var creating errgroup.Group
	creating.SetLimit(32)
	for i := range shops {
		creating.Go(func() error {
			id := fmt.Sprint("s", i)
			parsed, err := shopfile.Parse([]byte(strings.ReplaceAll(file, "any", id)), use.commands.Configurer.Validator.Types(), w.lookup)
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
	w.ctx = context.WithoutCancel(w.ctx)
	w.start()
	w.fillFleet(shops)
	operator := w.signInAsOperator()
	for _, path := range []string{"/operator", "/operator?q=s77", "/operator/shops/s77", "/operator/usage.csv"} {
		b.Run("page"+path, func(b *testing.B) {
			for b.Loop() {
				operator.get(path).want(http.StatusOK)
			}
		})
	}
	command := func(b *testing.B) {
		for b.Loop() {
			equal(b, "healthy shops", strings.Count(w.run("shops", "--json"), `"healthy":true`), shops)
		}
	}
	b.Run("command", command)
	w.stop()
	w.clock.Advance(domain.Day)
	b.Run("command a day after the server stopped", command)
}
