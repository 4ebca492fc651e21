package main

import (
	"strconv"
	"testing"
	"time"

	"notify/app"
	"notify/domain"
)

// logUnsent appends many orders whose message has not arrived.
func (w *world) logUnsent(count int, progress domain.Progress) {
	w.t.Helper()
	const chunk = 500
	for first := 0; first < count; first += chunk {
		w.clock.Advance(time.Hour)
		must(0, app.Update(w.ctx, w.server.store, "kavarna", domain.Actor{}, func(_ app.View, change *app.Change) error {
			for i := first; i < min(first+chunk, count); i++ {
				number := strconv.Itoa(i)
				spec := domain.DeliverySpec{ID: "unsent-" + number, Destination: "sales", Event: domain.OrderCreated, Rules: []domain.RuleVersion{{Rule: "new-orders"}}}
				change.Append(domain.Entry{Subject: number, Fact: domain.DeliveryQueued{DeliverySpec: spec, Progress: progress}}, nil)
			}
			return nil
		}))(w.t)
	}
}

// BenchmarkHealth shows what judging a shop costs, by how many of its messages never arrived.
func BenchmarkHealth(b *testing.B) {
	for name, progress := range map[string]domain.Progress{
		"skipped": {Status: domain.Skipped, Fault: domain.FaultUnsubscribed}, "dead": {Status: domain.DeadLetter, Fault: domain.FaultMessageRejected},
	} {
		b.Run(name, func(b *testing.B) {
			eachEngineAndSize(b, []int{0, 10_000, 100_000}, func(b *testing.B, w *world, count int) {
				w.start()
				w.apply(agovenaShop + newOrdersToSlack)
				w.logUnsent(count, progress)
				w.settle()
				shop := must(w.server.store.View(w.ctx, "kavarna").Shop())(b)
				for b.Loop() {
					must(w.server.use.console.Monitor.Concerns(w.ctx, shop))(b)
				}
			})
		})
	}
}
