package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"notify/adapters/sandbox/testdb"
	"notify/adapters/sandbox/vendors"
	"notify/domain"
)

// This simulation has one shop with all four sources that have an API. It plays what they have in common: sales and
// their fate, lost and disabled webhooks, and outages on both sides. It takes the same flags as TestSimulation.
func TestSimulationOfAllSources(t *testing.T) {
	t.Parallel()
	const share = 3 // of the seeds, since each plays four shop systems
	first, count := *firstSeed, (*seedCount+share-1)/share
	if *oneSeed != 0 {
		first, count = *oneSeed, 1
	}
	for seed := first; seed < first+count; seed++ {
		t.Run(fmt.Sprintf("seed=%d", seed), func(t *testing.T) {
			t.Parallel()
			var postgresURL string
			if seed%postgresShare == 0 && os.Getenv(testdb.Variable) != "" {
				postgresURL = testdb.Postgres(t)
			}
			m := &market{world: newWorld(t, postgresURL), random: rand.New(rand.NewPCG(seed, 1)), owed: map[string]int{}}
			m.play()
			if t.Failed() || *oneSeed != 0 {
				t.Log(strings.Join(m.story, "\n"))
			}
			if *showLog {
				t.Log(m.run("log"))
			}
		})
	}
}

// market is one seed being played.
type market struct {
	*world
	random  *rand.Rand
	systems []vendors.Simulator
	sales   []*marketSale
	owed    map[string]int
	story   []string
}

type marketSale struct {
	ledger
	number          string
	paid, cancelled bool
}

func (m *market) play() {
	for _, sourceType := range apiTypes {
		system := m.simulate(sourceType)
		system.Sell() // from before Notify, and no news
		m.systems = append(m.systems, system)
	}
	m.clock.Advance(time.Hour)
	m.start()
	m.apply(shopWith(m.systems...))
	m.flow(m.systems...)
	registered := mapped(m.systems, vendors.Simulator.WorkingWebhooks)

	for range 50 {
		m.step(m.systems[m.random.IntN(len(m.systems))])
		// Half of the steps come before the webhooks of the one before.
		if m.random.IntN(2) == 0 {
			m.deliver()
		}
		m.advance([]time.Duration{time.Second, 3 * time.Second, time.Minute, 20 * time.Minute}[m.random.IntN(4)])
	}

	m.calmDown()
	equal(m.t, "heard", m.heardByERP(), m.owed)
	equal(m.t, "working webhooks", mapped(m.systems, vendors.Simulator.WorkingWebhooks), registered)
	contains(m.t, m.run("shops", "--json"), `"healthy":true`)
	lacks(m.t, m.output.String(), "level=ERROR")
	m.mustRebuildAndVerify()
}

func (m *market) step(system vendors.Simulator) {
	name := system.Traits().Type
	switch roll := m.random.IntN(100); {
	case roll < 35 || len(m.sales) == 0:
		sale := &marketSale{ledger: ledger{system, m.owed}}
		sale.number, sale.paid = sale.sell(), system.Traits().Event == domain.PaymentRecorded
		m.sales = append(m.sales, sale)
		m.describe("%s sells %s", name, sale.number)
	case roll < 68:
		m.change(m.sales[max(len(m.sales)-1-m.random.IntN(6), 0)])
	case roll < 74:
		m.describe("%s disables its webhooks", name)
		system.DisableWebhooks()
	case roll < 84:
		down := m.random.IntN(2) == 0
		m.describe("%s's API is down: %t", name, down)
		system.SetDown(down)
	case roll < 89:
		m.describe("a proxy answers the webhooks with 502")
		upstream := m.upstream.Swap(nil)
		m.deliver()
		m.upstream.Store(upstream)
	case roll < 92:
		m.describe("days pass")
		m.deliver()
		m.advance(time.Duration(1+m.random.IntN(72)) * time.Hour)
	case m.server == nil:
		m.describe("Notify starts")
		m.start()
	default:
		m.describe("Notify stops")
		m.stop()
	}
}

// change pays, cancels or refunds. It takes nothing back, which a list could not show.
func (m *market) change(sale *marketSale) {
	event, happened := domain.RefundRecorded, false
	switch {
	case sale.cancelled:
	case sale.paid:
		happened = sale.system.Refund(sale.number)
	case m.random.IntN(4) == 0:
		sale.cancelled = sale.system.Cancel(sale.number)
		event, happened = domain.OrderCancelled, sale.cancelled
	default:
		sale.paid = sale.system.Pay(sale.number)
		event, happened = domain.OrderPaid, sale.paid
	}
	if sale.note(event, sale.number, happened); happened {
		m.describe("%s of %s", event, sale.number)
	}
}

func (m *market) deliver() {
	for _, system := range slices.Backward(m.systems) {
		system.Deliver(m.ctx)
	}
}

// calmDown ends every fault, and gives the slowest source's checks time to come twice.
func (m *market) calmDown() {
	for _, system := range m.systems {
		system.SetDown(false)
	}
	if m.server == nil {
		m.start()
	}
	for range 5 {
		m.advance(30 * time.Minute)
		m.flow(m.systems...)
	}
}

func (m *market) describe(format string, args ...any) {
	m.story = append(m.story, m.clock.Now().Format("Jan 2 15:04:05  ")+fmt.Sprintf(format, args...))
}
