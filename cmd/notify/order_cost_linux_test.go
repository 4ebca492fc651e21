package main

import (
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"syscall"
	"testing"
	"time"

	"notify/adapters/sandbox/shoptetsim"
	"notify/adapters/sandbox/vendors"
	"notify/domain"
)

// BenchmarkOneOrder takes orders of real size, one at a time, from the webhook to each channel.
// Its processor time and allocations include the simulators'. The inbox keeps what arrives, so give a count: -benchtime 50x.
func BenchmarkOneOrder(b *testing.B) {
	sources := []struct {
		name, shop string
		place      func(w *world, id int64, items int)
	}{
		{"shopify", tillShop("shopify"), func(w *world, id int64, items int) {
			w.ringUp(vendors.Shopify{}.FullSale(id, items, tillSecret, w.clock.Now()))
		}},
		{"shoptet", englishShoptet, func(w *world, _ int64, items int) { w.shop.Place(orderOfItems(items)) }},
	}
	for _, source := range sources {
		for _, channel := range everyChannel {
			for _, items := range []int{3, 30, 300} {
				b.Run(fmt.Sprintf("%s/%s/%d", source.name, channel.name, items), func(b *testing.B) {
					w := newWorld(b, "")
					w.apply(source.shop + toSales(channel.keys(w), "id: new, template: new-order"))
					w.start()
					reportOrderCost(b, w, func(id int64) { source.place(w, id, items) })
				})
			}
		}
	}
}

// everyChannel gives a destination's keys for each way of sending.
var everyChannel = []struct {
	name string
	keys func(w *world) string
}{
	{"slack", func(*world) string { return `type: slack, url: "${SLACK_sales}"` }},
	{"slack-app", func(w *world) string { return w.slackApp("sales") }},
	{"discord", func(*world) string { return `type: discord, url: "${DISCORD_sales}"` }},
	{"telegram", func(w *world) string { return w.telegramBot("sales") }},
	{"teams", func(w *world) string { return "type: teams, url: '" + w.inbox.TeamsURL("sales") + "'" }},
	{"email", func(*world) string { return "type: email, to: [" + ownersMailbox + "]" }},
	{"email-dkim", func(w *world) string {
		key := x509.MarshalPKCS1PrivateKey(must(rsa.GenerateKey(rand.Reader, 2048))(w.t))
		w.settings.DKIMKey, w.settings.DKIMSelector = domain.Secret(pem.EncodeToMemory(&pem.Block{Type: "RSA PRIVATE KEY", Bytes: key})), "notify"
		return "type: email, to: [" + ownersMailbox + "]"
	}},
	{"http", func(*world) string { return `type: http, url: "${HTTP_erp}", secret: ` + erpSecret }},
	{"http-detail", func(*world) string { return `type: http, url: "${HTTP_erp}", detail: true, secret: ` + erpSecret }},
}

func orderOfItems(items int) shoptetsim.Order {
	order := janasOrder()
	for n := len(order.Items); n < items; n++ {
		order.Items = append(order.Items, shoptetsim.Item{
			Name: fmt.Sprint("Ručně točený hrnek č. ", n), Variant: "Barva: modrá", SKU: fmt.Sprint("HRN-", n), Quantity: 2, UnitPrice: int64(19_900 + 100*n),
		})
	}
	return order
}

func reportOrderCost(b *testing.B, w *world, place func(id int64)) {
	spent := func() (time.Duration, int64) {
		var usage syscall.Rusage
		var bytes int64
		must(0, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))(b)
		must(0, w.database().QueryRowContext(w.ctx, `SELECT sum(payload) FROM dbstat`).Scan(&bytes))(b)
		return time.Duration(usage.Utime.Nano() + usage.Stime.Nano()), bytes
	}
	deliver := func(id int64) {
		place(id)
		w.advance(4 * time.Second) // within every chat's rate limit
	}
	deliver(1) // the first also pays for reading the templates
	b.ReportAllocs()
	timeBefore, bytesBefore := spent()
	for id := int64(2); b.Loop(); id++ {
		deliver(id)
	}
	timeAfter, bytesAfter := spent()
	equal(b, "messages", len(w.inbox.Messages()), 1+b.N)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64((timeAfter-timeBefore).Microseconds())/float64(b.N), "cpu-µs/order")
	b.ReportMetric(float64(bytesAfter-bytesBefore)/float64(b.N), "bytes/order")
}
