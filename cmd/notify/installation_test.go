package main

import (
	"fmt"
	"net/http"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"notify/adapters/sandbox/inbox"
	"notify/adapters/sandbox/vendors"
	"notify/app/health"
	"notify/domain"
)

const operatorsAddress = "ops@example.com"

// watched gives the world an operator, who has metrics and gets mail.
func (w *world) watched() {
	w.settings.OperatorEmail, w.settings.MetricsListen = operatorsAddress, "127.0.0.1:0"
}

// watchFor lets a time pass, in which the server checks its installation each minute, and at both ends.
func (w *world) watchFor(minutes int) {
	w.t.Helper()
	must(0, w.server.use.strays.Save(w.ctx, true))(w.t)
	w.server.use.watch.Check(w.ctx)
	for range minutes {
		w.advance(time.Minute)
		w.server.use.watch.Check(w.ctx)
	}
}

func (w *world) wantGauge(check string, value int) {
	w.t.Helper()
	contains(w.t, w.scrapeMetrics(), fmt.Sprintf("notify_installation_concerns{check=%q} %d\n", check, value))
}

func (w *world) wantLogged(begun, over int) {
	w.t.Helper()
	equal(w.t, "beginnings in the log", strings.Count(w.output.String(), "the installation needs attention"), begun)
	equal(w.t, "ends in the log", strings.Count(w.output.String(), "of the installation is over"), over)
}

func TestWebhooksForAShopThatARestoreLostAreNamedUntilItIsBack(t *testing.T) {
	w := sqliteWorld(t)
	w.watched()
	w.start()
	backup := filepath.Join(t.TempDir(), "backup.db")
	w.run("backup", backup)
	id := w.subscribeByAddon()
	w.stop()
	w.restoreInto(backup, filepath.Join(w.settings.DataDir, keyFile))
	w.start()

	w.shop.PlaceOrder()
	w.watchFor(2)
	w.doctorComplainsOnlyOf("unknown_shops", id+"/eshop (shoptet", "install it again")
	contains(t, w.try("doctor").stdout, "Since 2026-03-10T09:00:00Z")
	w.wantGauge("unknown_shops", 1)
	w.wantLogged(1, 0)
	w.restart()
	w.watchFor(1)
	contains(t, only(t, w.received(operatorsAddress)).Text, id+"/eshop", "install it again")

	w.subscribeByAddon()
	equal(t, "complaints", w.doctorsComplaints(), nil)
	w.watchFor(5)
	w.wantGauge("unknown_shops", 0)
	w.wantLogged(2, 1)
	equal(t, "mail", titles(w.received(operatorsAddress)), []string{"Subject: Notify needs attention: unknown_shops", "Subject: Notify has recovered: unknown_shops"})
}

func TestOnlyWhatLooksSignedCountsAsALostShopAndOnlyUntilItStops(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		w.apply(agovenaShop + everythingToERP)
		w.start()
		for _, path := range []string{"/webhooks/wp-admin/setup", "/webhooks/kavarna/login", "/webhooks/shoptet-1/eshop"} {
			w.post(path, nil, []byte("{}"))
		}
		w.watchFor(0)
		equal(t, "complaints about a scanner", w.doctorsComplaints(), nil)

		sale := vendors.Agovena{}.Sale(1, agovenaSecret, w.clock.Now())
		for range 2 {
			w.post("/webhooks/kavarna/biling", sale.Header, sale.Body)
		}
		for i := range 2 * domain.MaxStrays {
			w.post(fmt.Sprintf("/webhooks/shop%d/billing", i), sale.Header, sale.Body)
		}
		w.restart()
		w.doctorComplainsOnlyOf("unknown_shops", "404: kavarna/biling (agovena, 2)", "at least 150 more")
		w.advance(time.Hour)
		w.doctorComplainsOnlyOf("unknown_shops", "404: kavarna/biling (agovena, 2).")
		w.advance(domain.Day)
		equal(t, "complaints once they stop", w.doctorsComplaints()["unknown_shops"], "")
	})
}

func TestTheMailServersOutageIsShownAtOnceAndMailedWhenItIsOver(t *testing.T) {
	for name, traffic := range map[string]bool{"with mail to send": true, "with none": false} {
		t.Run(name, func(t *testing.T) {
			w := sqliteWorld(t)
			w.watched()
			shop := w.mailingShops(1, 1)[0]
			w.start()
			w.watchFor(0)
			w.wantGauge("smtp", 0)
			w.inbox.MailDown()
			if traffic {
				w.sellIn(shop, 1)
			}
			w.watchFor(4)
			w.wantGauge("smtp", 1)
			contains(t, w.doctorsComplaints()["smtp"], "Mail waits")

			w.inbox.MailUp()
			equal(t, "the doctor's complaint", w.doctorsComplaints()["smtp"], "")
			w.watchFor(6)
			w.wantGauge("smtp", 0)
			w.wantLogged(1, 1)
			equal(t, "mail", titles(w.received(operatorsAddress)), []string{"Subject: Notify has recovered: smtp"})
		})
	}
}

func TestAMailServerThatTakesTheLoginAndNoMailIsAConcern(t *testing.T) {
	w := sqliteWorld(t)
	shop := w.mailingShops(1, 2)[0]
	w.start()
	for i := range 2 {
		w.inbox.Script(fmt.Sprintf("r%d@shop0.example", i), inbox.Behaviour{Status: 451, Code: "4.3.0", Stage: inbox.AfterBody})
	}
	w.sellIn(shop, 1)
	w.advance(time.Second)
	contains(t, w.doctorsComplaints()["smtp"], "takes no mail for now")
}

// smallDisk stands in for a disk that a test cannot fill.
type smallDisk struct {
	health.Database
	free *int64
}

func (d smallDisk) Disk() domain.Disk { return domain.Disk{Free: *d.free << 20, Size: 1000 << 20} }

func TestANearlyFullDiskIsMailedOnceByTwoNodesThoughItComesAndGoes(t *testing.T) {
	w := sqliteWorld(t)
	w.watched()
	w.start()
	free := int64(99)
	other, store, err := w.program().open(w.ctx, w.settings, false, nil)
	must(0, err)(t)
	defer store.Close()
	nodes := []*health.InstallationWatch{w.server.use.watch, other.watch}
	for _, node := range nodes {
		node.Installation.Store = smallDisk{node.Installation.Store, &free}
	}
	for _, free = range []int64{99, 100, 99, 100, 99, 500, 500, 500, 500} {
		for _, node := range nodes {
			node.Check(w.ctx)
		}
		w.advance(time.Minute)
	}
	mails := w.received(operatorsAddress)
	equal(t, "mail", titles(mails), []string{"Subject: Notify needs attention: disk", "Subject: Notify has recovered: disk"})
	contains(t, mails[0].Text, "99 of 1000 MiB free", "Free some room", "2026-03-10T09:00:00Z")
}

func TestTheOperatorIsMailedWhileTheDatabaseTakesNoWrite(t *testing.T) {
	w := sqliteWorld(t)
	w.watched()
	w.apply(agovenaShop + everythingToERP)
	w.start()
	for _, table := range []string{"log_entries", "installation"} {
		w.sql(`CREATE TRIGGER no_` + table + ` BEFORE INSERT ON ` + table + ` BEGIN SELECT abs(-1 << 63); END`)
	}
	sale := vendors.Agovena{}.Sale(1, agovenaSecret, w.clock.Now())
	equal(t, "a webhook", w.post(agovenaPath, sale.Header, sale.Body).Status, http.StatusServiceUnavailable)
	for range 3 {
		w.server.use.watch.Check(w.ctx)
	}
	w.wantGauge("database", 1)
	contains(t, w.doctorsComplaints()["database"], "webhooks get 503")
	contains(t, only(t, w.received(operatorsAddress)).Text, "webhooks get 503")

	w.sql(`DROP TRIGGER no_log_entries`, `DROP TRIGGER no_installation`)
	w.watchFor(4)
	w.wantLogged(1, 1)
	equal(t, "mail", titles(w.received(operatorsAddress)), []string{"Subject: Notify needs attention: database", "Subject: Notify has recovered: database"})
}

func TestManyShopsThatAreRefusedAtOnceAreTheOperatorsConcern(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		w.watched()
		for i := range 5 {
			w.apply(strings.Replace(agovenaShop, "kavarna", fmt.Sprint("shop-", i), 1) + newOrdersToSlack)
		}
		w.start()
		order := int64(0)
		sell := func(shop int, secret string) {
			order++
			w.clock.Advance(time.Second)
			sale := vendors.Agovena{}.Sale(order, secret, w.clock.Now())
			w.post(fmt.Sprintf("/webhooks/shop-%d/billing", shop), sale.Header, sale.Body)
			must(0, w.server.use.refusals.Log(w.ctx, true))(t)
			w.settle()
		}
		// Owners who each mistype a secret on a day of their own are no wave.
		for shop := range 2 {
			sell(shop, anotherSecret)
			w.advance(2 * time.Hour)
		}
		sell(2, anotherSecret)
		sell(3, anotherSecret)
		w.watchFor(1)
		w.wantGauge("vendors", 0)

		sell(4, anotherSecret)
		w.watchFor(1)
		w.wantGauge("vendors", 1)
		contains(t, w.doctorsComplaints()["vendors"], "3 of 5 shops have webhooks that fail their signature, first shop-2, shop-3, shop-4", "proxy")

		sell(4, agovenaSecret)
		w.pass(15*time.Minute, time.Minute)
		w.watchFor(5)
		w.wantGauge("vendors", 0)
		equal(t, "mail", titles(w.received(operatorsAddress)), []string{"Subject: Notify needs attention: vendors", "Subject: Notify has recovered: vendors"})
	})
}
