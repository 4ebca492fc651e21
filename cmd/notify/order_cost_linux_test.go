package main

import (
	"syscall"
	"testing"
	"time"

	"notify/adapters/sandbox/shoptetsim"
	"notify/adapters/sandbox/vendors"
)

// BenchmarkOneOrder takes orders from the webhook to the built-in mail. Its processor time includes the simulators'.
func BenchmarkOneOrder(b *testing.B) {
	rules := mailRules("id: new, template: new-order")
	measure := func(name, shop string, place func(w *world, id int64)) {
		b.Run(name, func(b *testing.B) {
			w := newWorld(b, "")
			w.apply(shop + rules)
			w.start()
			spent := func() (time.Duration, int64) {
				var usage syscall.Rusage
				var bytes int64
				must(0, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))(b)
				must(0, w.database().QueryRowContext(w.ctx, `SELECT sum(payload) FROM dbstat WHERE name IN ('log_entries', 'log_payloads', 'orders')`).Scan(&bytes))(b)
				return time.Duration(usage.Utime.Nano() + usage.Stime.Nano()), bytes
			}
			timeBefore, bytesBefore := spent()
			for id := int64(1); b.Loop(); id++ {
				place(w, id)
				w.advance(time.Second)
			}
			timeAfter, bytesAfter := spent()
			b.ReportMetric(float64((timeAfter-timeBefore).Microseconds())/float64(b.N), "cpu-µs/order")
			b.ReportMetric(float64(bytesAfter-bytesBefore)/float64(b.N), "bytes/order")
		})
	}
	for _, vendor := range []vendors.Vendor{vendors.Shopify{}, vendors.WooCommerce{}} {
		kind := vendor.Traits().Type
		measure(kind, tillShop(kind), func(w *world, id int64) { w.ringUp(vendor.Sale(id, tillSecret, w.clock.Now())) })
	}
	for name, items := range map[string]int{"shoptet": 3, "shoptet-300-items": 300} {
		order := janasOrder()
		for len(order.Items) < items {
			order.Items = append(order.Items, shoptetsim.Item{Name: "Hrnek", SKU: "HRN", Quantity: 2, UnitPrice: int64(100 * len(order.Items))})
		}
		measure(name, englishShoptet, func(w *world, _ int64) { w.shop.Place(order) })
	}
}
