package main

import (
	"flag"
	"testing"
	"time"

	"notify/adapters/sandbox/testdb"
	"notify/adapters/sandbox/vendors"
)

// diskBytes is the room that every table and index takes, with what is free inside them.
func (w *world) diskBytes() float64 {
	if !w.onPostgres() {
		return float64(w.storedNumber(`SELECT page_count * page_size FROM pragma_page_count, pragma_page_size`))
	}
	// Autovacuum does this once a minute, which a benchmark is too short to see. It makes room for later rows and moves none.
	w.sql(`VACUUM`)
	return float64(w.storedNumber(`SELECT pg_database_size(current_database())`))
}

// growth is what the store gains for each order, once a first round has made room for the tasks in hand.
func growth(w *world, ordersAtOnce int, deliver func(first int)) figures {
	const rounds, firstOrder = 5, 100_000
	deliver(firstOrder)
	before := w.diskBytes()
	var after float64
	for round := 1; round <= rounds; round++ {
		deliver(firstOrder + round*ordersAtOnce)
		after = w.diskBytes()
	}
	return figures{"bytes/order": (after - before) / float64(rounds*ordersAtOnce)}
}

func agovenaGrowth(b testing.TB, postgresURL string) figures {
	const orders = 4000
	w, erp := erpWorld(b, postgresURL, orders)
	server := w.spawn()
	return growth(w, orders, func(first int) { deliverAll(b, w, server, erp, first, orders) })
}

func shopifyGrowth(b testing.TB, postgresURL string) figures {
	const orders = 200
	w := benchmarkWorld(b, postgresURL)
	w.apply(tillShop("shopify") + mailRules("id: new, template: new-order"))
	server, sent, bodies := w.spawn(), 0, 0
	result := growth(w, orders, func(first int) {
		load := make([]shot, orders)
		for i := range load {
			sale := vendors.Shopify{}.FullSale(int64(first+i), 1, tillSecret, time.Now())
			load[i], bodies = shot{path: tillPath, header: sale.Header, body: sale.Body}, bodies+len(sale.Body)
		}
		fire(b, server.url, load)
		sent += orders
		w.awaitDelivered(sent)
	})
	result["body-bytes"] = float64(bodies / sent)
	return result
}

func BenchmarkServiceDisk(b *testing.B) {
	b.Run("agovena/sqlite", func(b *testing.B) { agovenaGrowth(b, "").report(b) })
	b.Run("agovena/postgres", func(b *testing.B) { agovenaGrowth(b, testdb.Postgres(b)).report(b) })
	b.Run("shopify/sqlite", func(b *testing.B) { shopifyGrowth(b, "").report(b) })
	b.Run("shopify/postgres", func(b *testing.B) { shopifyGrowth(b, testdb.Postgres(b)).report(b) })
}

var longLogEntries = flag.Int("long-log", 1_000_000, "how many entries BenchmarkServiceLongLog fills in; a million take 400 MiB")

// ordersAtOnce bounds the memory of a load, and makes 100,000 entries.
const ordersAtOnce, entriesOfOrder = 20_000, 5

// filledWorld has a log of so many entries and no server. It returns the id of the next order too.
func filledWorld(b testing.TB, entries int) (w *world, erp *sink, next int) {
	w, erp = erpWorld(b, "", ordersAtOnce)
	server := w.spawn()
	defer server.kill()
	for next = 1; next < entries/entriesOfOrder; next += ordersAtOnce {
		deliverAll(b, w, server, erp, next, ordersAtOnce)
	}
	return w, erp, next
}

// BenchmarkServiceLongLog sets the rate on a long log against that on one of 100,000 entries, taking turns.
func BenchmarkServiceLongLog(b *testing.B) {
	rate := func(b testing.TB, w *world, erp *sink, first int) float64 {
		server := w.spawn()
		defer server.kill()
		return ordersAtOnce / deliverAll(b, w, server, erp, first, ordersAtOnce).Seconds()
	}
	long, erp, next := filledWorld(b, *longLogEntries)
	whole := figures{"disk-MiB": long.diskBytes() / (1 << 20)}
	whole["verify-s"], whole["verify-MiB"] = costOf(b, long, "log", "verify")
	reportMedians(b, func(b testing.TB) figures {
		short, shortERP, first := filledWorld(b, ordersAtOnce*entriesOfOrder)
		result := figures{"short-events/s": rate(b, short, shortERP, first), "events/s": rate(b, long, erp, next)}
		result["×short"], next = result["events/s"]/result["short-events/s"], next+ordersAtOnce
		return result
	})
	whole["rebuild-s"], whole["rebuild-MiB"] = costOf(b, long, "rebuild")
	whole.report(b)
}
