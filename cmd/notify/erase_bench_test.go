package main

import (
	"fmt"
	"io"
	"strings"
	"sync"
	"testing"
	"time"

	"notify/adapters/sandbox/vendors"
	"notify/app/privacy"
	"notify/app/sources"
)

// BenchmarkOneBuyer times the export and the erasure of a buyer with 10 orders, in a small shop and in one 40 times its size.
func BenchmarkOneBuyer(b *testing.B) {
	for _, orders := range []int64{500, 20_000} {
		b.Run(fmt.Sprint(orders), func(b *testing.B) {
			w := newWorld(b, "")
			w.apply("shop: kavarna\nsources:\n" + storeSource + strings.Replace(newOrdersToSlack, `}"}`, `}", enabled: false}`, 1))
			w.start()
			buyerOf := func(order int64) buyer {
				return buyer{mark: "Novák", email: fmt.Sprintf("buyer%d@example.com", order%(orders/10))}
			}
			var selling sync.WaitGroup
			for first := range int64(20) {
				selling.Go(func() {
					for id := first + 1; id <= orders; id += 20 {
						request := vendors.Shopify{}.Sale(id, redactingSecret, w.clock.Now())
						request.Body = buyerOf(id).inPlaceOfJana(request.Body)
						request = vendors.Shopify{}.Repeat(request, redactingSecret, w.clock.Now())
						if _, err := w.server.use.webhooks.Receiver.Receive(w.ctx, "kavarna", "store", sources.Request(request)); err != nil {
							b.Error(err)
						}
					}
				})
			}
			selling.Wait()
			w.settle()
			tags := w.storedNumber(`SELECT count(*) FROM payload_buyers`)

			buyers, order := w.server.use.commands.Buyers, int64(0)
			var exporting, erasing time.Duration
			for b.Loop() {
				order++
				request, start := privacy.Request{Shop: "kavarna", Email: buyerOf(order).email}, time.Now()
				must(0, must(buyers.Export(w.ctx, request))(b).WriteJSON(io.Discard))(b)
				exported := time.Now()
				_, erased, err := buyers.Erase(w.ctx, request)
				exporting, erasing = exporting+exported.Sub(start), erasing+time.Since(exported)
				equal(b, "payloads erased", must(erased, err)(b), 30)
			}
			b.ReportMetric(exporting.Seconds()*1000/float64(b.N), "ms/export")
			b.ReportMetric(erasing.Seconds()*1000/float64(b.N), "ms/erasure")
			b.ReportMetric(float64(tags)/float64(orders), "tags/order")
		})
	}
}
