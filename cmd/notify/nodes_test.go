//go:build unix

package main

import (
	"fmt"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"notify/adapters/sandbox/testdb"
	"notify/adapters/sandbox/vendors"
)

func TestThreeNodesLoseNothingThroughAKillAFreezeAndARestartOfPostgreSQL(t *testing.T) {
	t.Parallel()
	const orders, senders = 1200, 8
	cluster := testdb.StartCluster(t)
	w := newWorld(t, cluster.URL)
	w.useRealTime()
	receiver := newFlakyReceiver(t)
	w.variables["HTTP_erp"] = receiver.URL
	w.apply(agovenaShop + everythingToERP)

	var nodes [3]atomic.Pointer[childProcess]
	spawn := func(i int) { nodes[i].Store(w.spawn("--retry-delays=20ms,20ms,20ms,20ms")) }
	signal := func(i int, signal syscall.Signal) { must(0, nodes[i].Load().Process.Signal(signal))(t) }
	for i := range nodes {
		spawn(i)
	}

	// While all is well, exactly one of two nodes that get a webhook at once has the first copy.
	for id := range int64(50) {
		sale := vendors.Agovena{}.Sale(id+1, agovenaSecret, time.Now())
		var answers [2]answer
		var both sync.WaitGroup
		for i := range answers {
			both.Go(func() { answers[i], _ = post(w.ctx, nodes[i].Load().url+agovenaPath, sale.Header, sale.Body) })
		}
		both.Wait()
		if !answers[0].OK || answers[0].ID != answers[1].ID || answers[0].Duplicate == answers[1].Duplicate {
			t.Errorf("order %d was answered %+v", id+1, answers)
		}
	}

	// A balancer takes the nodes in turn, and leaves the frozen one out once it has noticed.
	var turn, healthy atomic.Int64
	healthy.Store(int64(len(nodes)))
	balancer := func() string { return nodes[turn.Add(1)%healthy.Load()].Load().url }
	ids := make(chan int64)
	var sending sync.WaitGroup
	for range senders {
		sending.Go(func() {
			for id := range ids {
				w.insist(id, balancer)
			}
		})
	}
	for id := int64(1); id <= orders; id++ {
		ids <- id
		ids <- id
		switch id {
		case orders / 4:
			nodes[0].Load().kill()
			spawn(0)
		case orders / 2:
			signal(2, syscall.SIGSTOP)
			healthy.Store(2)
		case orders * 3 / 4:
			cluster.Crash()
		}
	}
	close(ids)
	sending.Wait()
	// Whatever the frozen node held is delivered too, so it has slept past its leases.
	w.awaitDelivered(orders)

	signal(2, syscall.SIGCONT)
	w.insist(orders+1, func() string { return nodes[2].Load().url })
	w.awaitDelivered(orders + 1)
	for i := range nodes {
		signal(i, syscall.SIGTERM)
		equal(t, fmt.Sprint("exit status of node ", i), nodes[i].Load().exitStatus(), 0)
	}
	receiver.checkOnce(w, orders+1)
	equal(t, "events", len(w.entries("event.raised")), orders+1)
	equal(t, "recorded as delivered", len(w.entriesSaying(`"status":"delivered"`)), orders+1)
}

func TestProcessesThatStartTogetherMigrateOnce(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		var starting sync.WaitGroup
		for i := range 3 {
			file := w.file(fmt.Sprint("shop: s", i))
			starting.Go(func() {
				got := w.try("apply", file)
				equal(t, "the command's complaints", got.stderr, "")
			})
		}
		starting.Wait()
		equal(t, "shops", len(w.entries("shop.changed")), 3)
		contains(t, w.run("log", "verify"), "intact")
	})
}
