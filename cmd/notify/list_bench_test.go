package main

import (
	"fmt"
	"os"
	"runtime"
	"sync"
	"testing"
	"time"

	"notify/adapters/sandbox/vendors"
	"notify/app/sources"
	"notify/domain"
)

// BenchmarkList times a list from its moment until its mail has arrived, with the file, for a few open orders and for 100 times as many.
func BenchmarkList(b *testing.B) {
	for _, orders := range []int64{50, 5000} {
		b.Run(fmt.Sprint(orders), func(b *testing.B) {
			w := newWorld(b, os.Getenv("NOTIFY_TEST_DATABASE_URL"))
			w.apply("shop: kavarna\nlanguage: en\nsources:\n" + storeSource + mailRules(`id: unpaid, template: unpaid-list`))
			w.start()
			var selling sync.WaitGroup
			for first := range int64(20) {
				selling.Go(func() {
					for id := first + 1; id <= orders; id += 20 {
						request := vendors.Shopify{}.Sale(id, redactingSecret, w.clock.Now())
						if _, err := w.server.use.webhooks.Receiver.Receive(w.ctx, "kavarna", "store", sources.Request(request)); err != nil {
							b.Error(err)
						}
					}
				})
			}
			selling.Wait()
			w.settle()
			growth := watchHeap()
			for b.Loop() {
				w.advance(domain.Day)
			}
			b.ReportMetric(growth(), "MiB-heap-growth")
			equal(b, "rows", len(w.latestSheet()["Order"]), int(orders))
		})
	}
}

// watchHeap returns a function that says by how many MiB the heap has been above its present size at most.
func watchHeap() func() float64 {
	size := func() float64 {
		var stats runtime.MemStats
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc) / (1 << 20)
	}
	runtime.GC()
	before, done, peak := size(), make(chan struct{}), make(chan float64)
	go func() {
		most := before
		for tick := time.Tick(5 * time.Millisecond); ; most = max(most, size()) {
			select {
			case <-tick:
			case <-done:
				peak <- most
				return
			}
		}
	}()
	return func() float64 {
		close(done)
		return <-peak - before
	}
}
