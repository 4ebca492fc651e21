package main

import (
	"fmt"
	"log/slog"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"time"

	"notify/adapters/sandbox/shoptetsim"
)

const (
	bigOrderFrom  = 3000_00
	reminderAfter = 6 * time.Hour
	// The warehouse's quiet hours, in UTC, which is also the shop's zone.
	quietFrom, quietUntil = 20, 6
)

// The destinations, by the names that the inbox knows.
const (
	simSlack   = "sales"
	simDiscord = "warehouse"
	simMail    = "owner@example.com"
	simHTTP    = "erp"
)

// audience says who is to hear what. It mirrors simulatedRules.
var audience = map[claimKind][]string{
	claimNew:       {simSlack, simDiscord, simMail, simHTTP},
	claimBig:       {simDiscord},
	claimPaid:      {simSlack, simMail, simHTTP},
	claimCancelled: {simSlack, simDiscord, simHTTP},
	claimUnpaid:    {simSlack, simDiscord},
	claimDeleted:   {simHTTP},
}

var simulatedRules = fmt.Sprintf(`
language: en
timezone: UTC
owners: [boss@example.com]
destinations:
  - {id: sales, type: slack, url: "${SLACK_sales}"}
  - {id: warehouse, type: discord, url: "${DISCORD_warehouse}", quiet_hours: "%02d:00-%02d:00"}
  - {id: owner, type: email, to: [owner@example.com]}
  - {id: erp, type: http, url: "${HTTP_erp}", secret: %s}
rules:
  - {id: new, template: new-order, to: [sales, warehouse, owner, erp]}
  - {id: big, template: big-order, params: {threshold: %d}, to: [warehouse]}
  - {id: paid, template: order-paid, to: [sales, owner, erp]}
  - {id: cancelled, template: order-cancelled, to: [sales, warehouse, erp]}
  - {id: unpaid, template: unpaid-order, params: {after: %.0fh}, to: [sales, warehouse]}
`, quietFrom, quietUntil, erpSecret, bigOrderFrom/100, reminderAfter.Hours())

// deletionRule is in half of the shops, since only with it does Shoptet tell of deletions.
const deletionRule = "  - {id: deleted, events: [order.deleted], to: [erp]}\n"

// simulation is one seed being played.
type simulation struct {
	*world
	shopModel
	seed uint64
	// random is new for each step, so that leaving a step out changes the others little.
	random *rand.Rand
	addOn  bool
	shopID string
	story  []string

	// faults are those in force, by what they break.
	faults map[string]fault
	// wellSince is when each last ended.
	wellSince map[string]time.Time
	// httpSparedUntil keeps the outages of the http destination apart.
	httpSparedUntil time.Time

	callsMutex sync.Mutex
	calls      []shoptetsim.Call
}

type fault struct {
	until time.Time
	end   func()
}

// What a fault can break, beside a destination.
const (
	faultAPI      = "the API"
	faultNotify   = "Notify"
	faultClock    = "the clock"
	faultWebhooks = "the webhooks' way"
)

func newSimulation(w *world, seed uint64) *simulation {
	w.settings.Log = slog.New(slog.NewTextHandler(w.output, &slog.HandlerOptions{Level: slog.LevelWarn}))
	w.shop = w.shoptet.AddShop(shoptetsim.ShopConfig{Seed: seed})
	w.variables["SHOPTET_TOKEN"] = w.shop.PrivateToken()
	s := &simulation{world: w, seed: seed, random: rand.New(rand.NewPCG(seed, 0)), faults: map[string]fault{}}
	s.now, s.shopID, s.failed, s.wellSince = w.clock.Now, "kavarna", map[string]bool{}, map[string]time.Time{}
	w.shop.Watch(func(call shoptetsim.Call) {
		s.callsMutex.Lock()
		defer s.callsMutex.Unlock()
		s.calls = append(s.calls, call)
	})
	return s
}

// open connects a shop that already has some orders.
func (s *simulation) open() {
	s.addOn = s.chance(2)
	rules := s.conversing(simulatedRules)
	followsDeletions := s.chance(2)
	if followsDeletions {
		rules += deletionRule
	}
	s.describe("Seed %d. PostgreSQL: %t. Add-on: %t. A rule on deletions: %t.", s.seed, s.onPostgres(), s.addOn, followsDeletions)
	for range 2 {
		order := s.makeOrder()
		order.CreatedAt = s.now().Add(-s.between(time.Hour, 20*24*time.Hour))
		s.describe("%s was there before Notify", s.add(s.shop.Place(order), originEarlier))
	}

	s.start()
	head := "shop: kavarna\nsources: [{id: eshop, type: shoptet, private_token: \"${SHOPTET_TOKEN}\"}]"
	if s.addOn {
		s.shopID = s.subscribeByAddon()
		head = "shop: " + s.shopID + "\nsources: [{id: eshop, type: shoptet}]"
	}
	s.run("apply", "--overwrite", s.file(head+rules))
	s.calmSince = s.now()
	s.elapse(time.Minute)
}

func (s *simulation) describe(format string, args ...any) {
	s.story = append(s.story, s.now().Format("Jan 2 15:04:05  ")+fmt.Sprintf(format, args...))
}

// startFault notes a fault that has begun, and what ends it.
func (s *simulation) startFault(subject string, length time.Duration, end func()) {
	s.faults[subject] = fault{until: s.now().Add(length), end: end}
}

func (s *simulation) broken(subject string) bool {
	_, broken := s.faults[subject]
	return broken
}

// canAsk reports whether Notify runs and Shoptet answers it.
func (s *simulation) canAsk() bool { return !s.broken(faultAPI) && !s.broken(faultNotify) }

func (s *simulation) endFault(subject string) {
	ended, couldAsk := s.faults[subject], s.canAsk()
	delete(s.faults, subject)
	s.wellSince[subject] = s.now()
	if !couldAsk {
		s.calmSince = s.now()
	}
	s.describe("%s is well again", subject)
	ended.end()
	s.rest()
}

// nextToEnd returns the fault that ends first, if one does by the deadline.
func (s *simulation) nextToEnd(deadline time.Time) (subject string, found bool) {
	for candidate, f := range s.faults {
		if f.until.Before(deadline) || f.until.Equal(deadline) && (!found || candidate < subject) {
			subject, found, deadline = candidate, true, f.until
		}
	}
	return subject, found
}

// elapse lets time pass, and ends the faults whose time is up.
func (s *simulation) elapse(length time.Duration) {
	end := s.now().Add(length)
	for subject, found := s.nextToEnd(end); found; subject, found = s.nextToEnd(end) {
		s.moveTo(s.faults[subject].until)
		s.endFault(subject)
	}
	s.moveTo(end)
}

// moveTo moves the clock in few jumps, since each costs CPU. Before a long one, work that waits only seconds gets them.
func (s *simulation) moveTo(target time.Time) {
	const tick, maxTicks = 8 * time.Second, 4
	for ticks, busy := 0, true; s.now().Before(target); ticks++ {
		step := target.Sub(s.now())
		if busy && ticks < maxTicks {
			step = min(step, tick)
		}
		s.clock.Advance(step)
		s.shop.DeliverDue()
		busy = s.rest()
	}
}

// rest waits until the program has nothing to do, and shows the model what it did. It reports whether there was anything.
func (s *simulation) rest() (busy bool) {
	s.settle()
	s.callsMutex.Lock()
	calls := s.calls
	s.calls = nil
	s.callsMutex.Unlock()
	for _, call := range calls {
		s.noteCall(call)
	}
	arrived := slices.DeleteFunc(s.inbox.Messages(), isWelcome)[len(s.claims):]
	for _, message := range arrived {
		heard := readClaim(message)
		heard.moment, heard.skewed, heard.blind = s.moment, s.broken(faultClock), !s.canAsk()
		s.claims = append(s.claims, heard)
		s.describe("        %s hears: %s", heard.to, heard.text)
	}
	return len(calls)+len(arrived) > 0
}

// noteCall tells the model what Notify has been shown of an order.
func (s *simulation) noteCall(call shoptetsim.Call) {
	if call.Endpoint != orderDetail {
		if *showLog {
			s.describe("    %s: %d", call.Endpoint, call.Status)
		}
		return
	}
	s.noteQuestion(call.Code)
	order, answer := s.holderOf(call.Code), fmt.Sprint(call.Status)
	if order != nil {
		order.askedFor = true
	}
	switch {
	case call.Failure != nil:
		answer = describeFailure(*call.Failure)
		if order != nil {
			s.noteFailedRead(order, *call.Failure)
		}
	case order != nil:
		s.noteRead(order)
	}
	s.describe("    Notify asks for %s: %s", call.Code, answer)
}

// calmDown ends every fault, waits for what is owed, and then gives anything that is not owed a day to come.
func (s *simulation) calmDown() {
	const round, maxRounds = 65 * time.Minute, 30
	for subject, found := s.nextToEnd(s.now().AddDate(1, 0, 0)); found; subject, found = s.nextToEnd(s.now().AddDate(1, 0, 0)) {
		s.endFault(subject)
	}
	for rounds := 0; rounds < maxRounds && (rounds < 2 || len(s.problems()) > 0); rounds++ {
		s.elapse(round)
	}
	s.elapse(s.now().Truncate(24 * time.Hour).Add(36 * time.Hour).Sub(s.now())) // noon, which is not quiet
	s.elapse(time.Minute)
	s.wantHealth()
	for _, left := range s.deliveries("--status", "queued,retrying,held,dead_letter") {
		s.leftovers = append(s.leftovers, fmt.Sprintf("%s %s to %s is still %s", left.Event, left.Subject, left.Destination, left.Status))
	}
}

// loggedErrors returns the lines in which the program blames itself.
func (s *simulation) loggedErrors() []string {
	return slices.DeleteFunc(strings.Split(s.output.String(), "\n"), func(line string) bool { return !strings.Contains(line, "level=ERROR") })
}
