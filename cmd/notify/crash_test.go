package main

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"notify/adapters/sandbox/inbox"
	"notify/adapters/sandbox/vendors"
)

// flakyReceiver is an http destination that fails the first attempt at every seventh order.
type flakyReceiver struct {
	*httptest.Server
	mutex  sync.Mutex
	failed map[string]bool
	// accepted has, for each order, the delivery id of every request that was answered 200.
	accepted map[string][]string
}

func newFlakyReceiver(t *testing.T) *flakyReceiver {
	r := &flakyReceiver{failed: map[string]bool{}, accepted: map[string][]string{}}
	r.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		var envelope struct {
			Data struct {
				OrderID int `json:"order_id,string"`
			}
		}
		if json.NewDecoder(request.Body).Decode(&envelope) != nil {
			return // the sender was killed in the middle
		}
		order := fmt.Sprint(envelope.Data.OrderID)
		r.mutex.Lock()
		defer r.mutex.Unlock()
		if envelope.Data.OrderID%7 == 0 && !r.failed[order] {
			r.failed[order] = true
			w.WriteHeader(http.StatusServiceUnavailable)
			return
		}
		r.accepted[order] = append(r.accepted[order], request.Header.Get("X-Notify-Delivery"))
	}))
	t.Cleanup(r.Close)
	return r
}

// insist sends an order as its shop would: again and again, until it is acknowledged.
func (w *world) insist(id int64, urlOf func() string) {
	for w.ctx.Err() == nil {
		sale := vendors.Agovena{}.Sale(id, agovenaSecret, time.Now())
		ctx, cancel := context.WithTimeout(w.ctx, 4*time.Second)
		got, _ := post(ctx, urlOf()+agovenaPath, sale.Header, sale.Body)
		if cancel(); got.OK {
			return
		}
		w.pause()
	}
	w.t.Errorf("order %d was never acknowledged", id)
}

// pause keeps a loop that watches another process from spinning.
func (w *world) pause() {
	select {
	case <-w.ctx.Done():
	case <-time.After(20 * time.Millisecond):
	}
}

// awaitDelivered returns once the store has so many deliveries, all of them delivered.
func (w *world) awaitDelivered(count int) {
	w.t.Helper()
	for db := w.database(); ; w.pause() {
		var delivered int
		if err := db.QueryRowContext(w.ctx, `SELECT count(*) FROM deliveries WHERE status = 'delivered'`).Scan(&delivered); err == nil && delivered >= count {
			return
		}
		if w.ctx.Err() != nil {
			w.t.Fatalf("%d of %d were delivered", delivered, count)
		}
	}
}

// checkOnce checks that each order has one delivery, which arrived again only where the log says that it was interrupted.
func (r *flakyReceiver) checkOnce(w *world, orders int) {
	t := w.t
	t.Helper()
	interruptions := map[string]int{}
	for _, entry := range w.entries("delivery.interrupted") {
		var fact struct{ Delivery string }
		if err := json.Unmarshal(entry.Facts, &fact); err != nil {
			t.Fatal(err)
		}
		interruptions[fact.Delivery]++
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	repeats := 0
	for order, ids := range r.accepted {
		repeats += len(ids) - 1
		for _, id := range ids {
			equal(t, "the delivery id of order "+order, id, ids[0])
		}
		if len(ids)-1 > interruptions[ids[0]] {
			t.Errorf("order %s arrived %d times, with %d interruptions", order, len(ids), interruptions[ids[0]])
		}
	}
	equal(t, "orders that arrived", len(r.accepted), orders)
	equal(t, "deliveries", len(w.deliveries()), orders)
	contains(t, w.run("log", "verify"), "intact")
	t.Logf("%d deliveries were interrupted, and %d messages arrived again", len(interruptions), repeats)
}

func TestEveryAcknowledgedOrderIsDeliveredThroughTwelveKills(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		const orders, kills, senders = 2000, 12, 8
		w.useRealTime()
		receiver := newFlakyReceiver(t)
		w.variables["HTTP_erp"] = receiver.URL
		w.apply(agovenaShop + everythingToERP)
		var running atomic.Pointer[childProcess]
		spawn := func() { running.Store(w.spawn("--retry-delays=20ms,20ms,20ms,20ms", "--log-level=info")) }
		spawn()

		ids := make(chan int64)
		var sending sync.WaitGroup
		for range senders {
			sending.Go(func() {
				for id := range ids {
					w.insist(id, func() string { return running.Load().url })
				}
			})
		}
		for id := int64(1); id <= orders; id++ {
			ids <- id
			if id%5 == 0 {
				ids <- id - 2
			}
			if id%(orders/kills) == 0 {
				running.Load().kill()
				spawn()
			}
		}
		close(ids)
		sending.Wait()
		w.awaitDelivered(orders)
		receiver.checkOnce(w, orders)
	})
}

func TestWorkThatADeadProcessHeldResumesWithinThirtySeconds(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		w.useRealTime()
		w.apply(agovenaShop + everythingToERP)
		w.inbox.Script("erp", inbox.Behaviour{Hang: true})
		dying := w.spawn()
		w.sell(1)
		must(w.inbox.Wait(w.ctx, func([]inbox.Received) bool { return w.inbox.Counts().Attempts == 1 }))(t)
		dying.kill()

		w.clock.stopAt(time.Now().Add(30 * time.Second))
		w.inbox.Fix("erp")
		w.start()
		equal(t, "status", w.deliveryTo("erp").Status, "delivered")
		contains(t, only(t, w.entries("delivery.interrupted")).Summary, "may have arrived")
	})
}

func TestSIGTERMFinishesTheWorkInHandAndTheNextStartCarriesOn(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		const orders = 10
		w.useRealTime()
		w.apply(agovenaShop + everythingToERP)
		w.inbox.Script("erp", inbox.Behaviour{Hang: true})
		stopping := w.spawn()
		for id := range int64(orders) {
			w.sell(id + 1)
		}
		must(w.inbox.Wait(w.ctx, func([]inbox.Received) bool { return w.inbox.Counts().Attempts > 0 }))(t)
		if err := stopping.Process.Signal(syscall.SIGTERM); err != nil {
			t.Fatal(err)
		}
		for _, err := post(w.ctx, stopping.url, nil, nil); err == nil; _, err = post(w.ctx, stopping.url, nil, nil) {
			w.pause()
		}
		w.inbox.Fix("erp")
		equal(t, "exit status", stopping.exitStatus(), 0)
		equal(t, "recorded as delivered", len(w.deliveries("--status", "delivered")), w.inbox.Counts().Attempts)

		w.start()
		equal(t, "messages", len(w.received("erp")), orders)
		equal(t, "interruptions", w.entries("delivery.interrupted"), nil)
	})
}

func TestWebhooksGet503WhileTheDatabaseCannotBeWrittenTo(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		w.apply(agovenaShop + everythingToERP)
		w.start()
		w.inbox.Script("erp", inbox.Behaviour{Hang: true})
		w.sell(1)
		must(w.inbox.Wait(w.ctx, func([]inbox.Received) bool { return w.inbox.Counts().Attempts == 1 }))(t)

		blocker := must(w.database().Conn(w.ctx))(t)
		lock := `BEGIN IMMEDIATE`
		if w.onPostgres() {
			lock = `BEGIN; LOCK TABLE log_entries, keys IN EXCLUSIVE MODE`
		}
		must(blocker.ExecContext(w.ctx, lock))(t)
		// The message in flight arrives, and its lease runs out before that can be recorded.
		w.inbox.Fix("erp")
		w.clock.Advance(time.Minute)
		sale := vendors.Agovena{}.Sale(2, agovenaSecret, w.clock.Now())
		equal(t, "the webhook", w.post(agovenaPath, sale.Header, sale.Body).Status, http.StatusServiceUnavailable)
		ready, err := http.Get(w.publicURL + "/readyz")
		if err != nil {
			t.Fatal(err)
		}
		defer ready.Body.Close()
		equal(t, "/readyz", ready.StatusCode, http.StatusServiceUnavailable)

		must(blocker.ExecContext(w.ctx, `ROLLBACK`))(t)
		w.sell(2)
		w.settle()
		equal(t, "messages", len(w.received("erp")), 2)
	})
}
