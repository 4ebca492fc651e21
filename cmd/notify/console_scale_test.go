package main

import (
	"net/http"
	"strconv"
	"testing"
	"time"

	"notify/app"
	"notify/domain"
)

// logSales appends the four entries of each of many delivered orders, a second apart, and leaves the rest of the hub out of it.
func (w *world) logSales(count int) {
	w.t.Helper()
	const chunk = 250
	for first := 0; first < count; first += chunk {
		w.clock.Advance(chunk * time.Second)
		must(0, app.Update(w.ctx, w.server.store, "kavarna", domain.Actor{}, func(_ app.View, change *app.Change) error {
			for i := first; i < min(first+chunk, count); i++ {
				number := strconv.Itoa(i)
				entity := domain.Entity{Kind: domain.KindOrder, ID: number}
				read := change.Append(domain.Entry{Subject: number, Fact: domain.DetailRead{Snapshot: domain.Snapshot{Source: "billing", Entity: entity}}},
					&domain.Payload{Detail: &domain.Detail{Order: &domain.Order{ID: number, Number: number}}})
				event := domain.EventRef{Event: domain.OrderCreated, Source: "billing", Entity: entity, Detail: read}
				raised := change.Append(domain.Entry{Trace: read, Subject: number, Fact: domain.EventRaised{EventRef: event}}, nil)
				delivery := domain.DeliverySpec{ID: "delivery-" + number, Destination: "erp", Event: domain.OrderCreated, Raised: raised}
				queued := change.Append(domain.Entry{Trace: read, Subject: number, Fact: domain.DeliveryQueued{DeliverySpec: delivery, Progress: domain.Progress{Status: domain.Queued}}}, nil)
				step := domain.DeliveryStep{Queued: queued, ID: delivery.ID, Destination: "erp", Progress: domain.Progress{Status: domain.Delivered}}
				change.Append(domain.Entry{Trace: read, Fact: domain.DeliveryAttempted{DeliveryStep: step}}, nil)
			}
			return nil
		}))(w.t)
	}
}

func TestAFilterThatNoIndexServesReadsABoundedStretchAndLosesNothing(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		w.start()
		w.apply(agovenaShop + newOrdersToSlack)
		w.sell(1)
		w.drain()
		w.logSales(10_001)
		c := w.apiFor("kavarna")
		for _, path := range []string{"/deliveries?destination=sales", "/deliveries?status=delivered,dead_letter&rule=new-orders", "/log?type=webhook.received"} {
			var sizes []int
			for cursor := "0"; cursor != ""; {
				page := c.call("GET", path+"&cursor="+cursor, "").list()
				sizes, cursor = append(sizes, len(page.Items)), page.NextCursor
			}
			if last := len(sizes) - 1; last == 0 || sizes[0] != 0 || sizes[last] != 1 {
				t.Errorf("%s gave pages of %v", path, sizes)
			}
		}
		owner := w.signInTo("kavarna")
		owner.get(consoleBase+"/activity?destination=sales").want(http.StatusOK, "Go on to older ones").follow(`\?before=[^"]*`).want(http.StatusOK, "ORD-1")
		owner.get(consoleBase+"/rules/new-orders").want(http.StatusOK, "would have fired 2,", "times since today")
	})
}

// BenchmarkConsolePages shows whether a page's cost depends on the log's size.
func BenchmarkConsolePages(b *testing.B) {
	eachEngineAndSize(b, []int{100_000, 1_000_000}, benchmarkPages)
}

func benchmarkPages(b *testing.B, w *world, entries int) {
	w.start()
	w.apply(agovenaShop + newOrdersToSlack)
	w.logSales(entries / 4)
	if _, err := w.server.store.ExtendChain(w.ctx); err != nil {
		b.Fatal(err)
	}
	w.settle()
	owner := w.signInTo("kavarna")
	for _, path := range []string{
		"", "/sources", "/activity", "/activity?q=77", "/activity?q=777", "/activity?q=nothing", "/story?of=77", "/activity?destination=sales", "/activity?status=unsent",
		"/activity?status=delivered", "/activity?event=order.paid&to=2026-03-10", "/rules/new-orders", "/rules/new-orders/history", "/settings/changes",
	} {
		b.Run("shop"+path, func(b *testing.B) {
			for b.Loop() {
				if page := owner.get(consoleBase + path); page.status != http.StatusOK {
					b.Fatal(page.status)
				}
			}
		})
	}
}
