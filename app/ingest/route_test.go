package ingest_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"testing"

	"notify/adapters/sandbox/testshop"
	"notify/adapters/sandbox/vendors"
	"notify/app"
	"notify/app/ingest"
	"notify/app/sources"
	"notify/domain"
)

// route has one run of the log's own feed routed, and returns its changes once they are committed.
func route(t *testing.T, s *testshop.Shop, behind bool) []*app.Change {
	t.Helper()
	feed := testshop.Must(s.WebhookFeed())
	defer feed.Close()
	msg := <-testshop.Must(feed.Subscribe(t.Context(), "log"))
	defer msg.Ack()
	run := feed.Run(msg)
	changes := testshop.Must(s.Router.Route(lagging{run, behind}, testshop.Must(app.DecodeEntries(msg.Payload))))
	run.Stage(changes)
	if meanwhile := s.Meanwhile; meanwhile != nil {
		s.Meanwhile = nil
		meanwhile()
	}
	// A drain that cannot wait still keeps the next run from starting.
	noWait, cancel := context.WithCancel(t.Context())
	cancel()
	_ = feed.Drain(noWait)
	msg.Ack()
	testshop.Equal(t, "draining", feed.Drain(t.Context()), nil)
	return changes
}

type lagging struct {
	ingest.Run
	behind bool
}

func (r lagging) Behind() bool { return r.behind }

// orderEvent is Agovena's webhook about an order.
func orderEvent(s *testshop.Shop, event domain.EventName, order int64) vendors.Request {
	request := vendors.Agovena{}.Sale(order, testshop.Secret, s.Now()).With("X-Agovena-Event", string(event), "X-Agovena-Delivery", fmt.Sprint(event, order))
	request.Body = bytes.Replace(request.Body, []byte(`","type":"order.created`), []byte(event+`","type":"`+event), 1)
	return vendors.Agovena{}.Repeat(request, testshop.Secret, s.Now())
}

func sale(s *testshop.Shop, order int64) domain.Entry {
	return s.Receive(orderEvent(s, domain.OrderCreated, order))
}

// runTasks processes the signals that routing has left to tasks, and returns how many those were.
func runTasks(t *testing.T, s *testshop.Shop) int {
	t.Helper()
	commands := testshop.Pending[domain.ProcessSignal](s)
	for _, cmd := range commands {
		testshop.Equal(t, "commit", s.Try(testshop.Must(s.Processor.Process(t.Context(), s.Task(), cmd))), nil)
	}
	return len(commands)
}

func messages(s *testshop.Shop) (titles []string) {
	for _, send := range testshop.Pending[domain.SendMessage](s) {
		titles = append(titles, testshop.Must(s.Task().View.Payload(send.Outbound)).Outbound.Message.Title)
	}
	return titles
}

func TestAWebhookThatCarriesItsDetailIsProcessedWithoutATask(t *testing.T) {
	s := testshop.New(t).Apply(testshop.File)
	sale(s, 1)

	route(t, s, false)

	testshop.Equal(t, "tasks", testshop.Pending[domain.ProcessSignal](s), nil)
	testshop.Equal(t, "messages", messages(s), []string{"New order ORD-1"})
}

func TestARepeatAndAWebhookThatNoRuleNeedsLeadToNoTask(t *testing.T) {
	s := testshop.New(t).Apply(testshop.File)
	s.Receive(orderEvent(s, domain.OrderCancelled, 1))
	s.Receive(orderEvent(s, domain.OrderCancelled, 1))

	route(t, s, true)

	testshop.Equal(t, "tasks", testshop.Pending[domain.ProcessSignal](s), nil)
	ignored := testshop.Facts[domain.WebhookIgnored](s)
	testshop.Equal(t, "entries that say why", len(ignored), 1)
	testshop.Equal(t, "events", ignored[0].Events, []domain.EventName{domain.OrderCancelled})
}

func TestDirectProcessingLeavesTheSameLogAndMessagesAsTheTask(t *testing.T) {
	outcome := func(behind bool, wantTasks int) (log []string) {
		s := testshop.New(t).Apply(testshop.Sources + testshop.Destinations + `
rules:
  - {id: now, events: [order.created], to: [sales]}
  - {id: never, events: [order.created], when: "order.total > 1000000", to: [sales]}
  - {id: later, events: [order.created], wait: 1h, to: [sales]}
  - {id: hourly, events: [order.created], digest: 1h, to: [sales]}
`)
		sale(s, 1)
		route(t, s, behind)
		testshop.Equal(t, "tasks", runTasks(t, s), wantTasks)
		for _, entry := range testshop.Must(s.Task().View.Entries(app.EntryFilter{})) {
			log = append(log, fmt.Sprint(entry.ID, entry.Trace, entry.Subject, entry.Fact.Type(), entry.Fact.Describe()))
		}
		message := testshop.Must(s.Task().View.Payload(testshop.Pending[domain.SendMessage](s)[0].Outbound)).Outbound.Message
		return append(log, fmt.Sprint(message), fmt.Sprint(testshop.Pending[domain.EvaluateReminder](s), testshop.Pending[domain.CloseDigest](s)))
	}
	testshop.Equal(t, "the log, the message and the timers", outcome(false, 0), outcome(true, 1))
}

func TestDirectProcessingGivesWayToTheTask(t *testing.T) {
	order := domain.Entity{Kind: domain.KindOrder, ID: "1"}
	for name, c := range map[string]struct {
		meanwhile func(*testshop.Shop, *app.Change)
		messages  []string
	}{
		"when the order's lane gets a task": {func(_ *testshop.Shop, change *app.Change) {
			change.Enqueue(domain.Task{Command: domain.RunSchedule{}, Queue: app.TimerQueue, Lane: app.EntityLane("billing", order)})
		}, []string{"New order ORD-1"}},
		"when the order changes": {func(_ *testshop.Shop, change *app.Change) {
			change.Log(0, domain.OrdersNoted{Source: "billing", Orders: []domain.OrderState{{ID: order.ID}}})
		}, []string{"New order ORD-1"}},
		"when the rule is removed": {func(s *testshop.Shop, _ *app.Change) { s.Apply(testshop.Sources + testshop.Destinations) }, nil},
	} {
		t.Run(name, func(t *testing.T) {
			s := testshop.New(t).Apply(testshop.File)
			sale(s, 1)
			s.Meanwhile = func() {
				change := &app.Change{ShopID: testshop.ID}
				c.meanwhile(s, change)
				testshop.Equal(t, "the other commit", s.Try(change), nil)
			}

			testshop.Equal(t, "routing chose to be direct", route(t, s, false)[0].Otherwise != nil, true)

			testshop.Equal(t, "messages before the task", messages(s), nil)
			testshop.Equal(t, "tasks", runTasks(t, s), 1)
			testshop.Equal(t, "messages", messages(s), c.messages)
		})
	}
}

func TestARuleTooCostlyForRoutingStillGetsItsWholeBudget(t *testing.T) {
	s := testshop.New(t).Apply(testshop.Sources + testshop.Destinations + `
rules:
  - {id: slow, events: [order.created], to: [sales], message: {title: "{% for i in (1..20000) %}{% assign last = i %}{% endfor %}Counted to {{ last }}"}}
`)
	sale(s, 1)

	route(t, s, false)

	testshop.Equal(t, "tasks", runTasks(t, s), 1)
	testshop.Equal(t, "messages", messages(s), []string{"Counted to 20000"})
}

// All three were decided on an order that nobody had heard of.
func TestAnOrdersWebhooksInOneRunKeepTheirOrder(t *testing.T) {
	s := testshop.New(t).Apply(testshop.Sources + testshop.Destinations + `
rules: [{id: all, events: [order.created, order.paid, order.cancelled], to: [sales], message: {title: "{{ event.name }}"}}]`)
	for _, event := range []domain.EventName{domain.OrderCreated, domain.OrderPaid, domain.OrderCancelled} {
		s.Receive(orderEvent(s, event, 1))
	}

	route(t, s, false)

	testshop.Equal(t, "tasks", runTasks(t, s), 2)
	testshop.Equal(t, "messages", messages(s), []string{"order.created", "order.paid", "order.cancelled"})
}

// A payment leaves its order's state as it is, so no version tells the order's next webhook of it.
func TestAFewMessagesDoNotOvertakeTheSameOrdersPlanInOneRun(t *testing.T) {
	const many = 33
	file := testshop.Sources + testshop.Destinations + "rules:\n  - {id: paid, events: [order.paid], to: [sales]}\n"
	for i := range many {
		file += fmt.Sprintf("  - {id: r%d, events: [payment.recorded], to: [sales], message: {title: Payment %[1]d}}\n", i)
	}
	s := testshop.New(t).Apply(file)
	payment := orderEvent(s, domain.PaymentRecorded, 1)
	payment.Body = bytes.Replace(payment.Body, []byte(`"status":"pending"`), []byte(`"payment_id":7,"status":"paid"`), 1)
	s.Receive(vendors.Agovena{}.Repeat(payment, testshop.Secret, s.Now()))
	s.Receive(orderEvent(s, domain.OrderPaid, 1))

	route(t, s, false)
	runTasks(t, s)

	testshop.Equal(t, "messages ahead of the plan", messages(s), nil)
	testshop.Equal(t, "plans", len(testshop.Pending[domain.FanOut](s)), 2)
}

func TestTwoOrdersInOneRunOpenOneDigest(t *testing.T) {
	s := testshop.New(t).Apply(testshop.Sources + testshop.Destinations + `rules: [{id: hourly, events: [order.created], digest: 1h, to: [sales]}]`)
	sale(s, 1)
	sale(s, 2)

	route(t, s, false)
	runTasks(t, s)

	testshop.Equal(t, "members", testshop.Must(s.Task().View.Digest("hourly")).Count, 2)
	testshop.Equal(t, "timers", len(testshop.Pending[domain.CloseDigest](s)), 1)
	testshop.Equal(t, "deliveries", len(testshop.Facts[domain.DeliveryQueued](s)), 1)
}

// scripted is Agovena with the test's own translation.
type scripted struct {
	sources.Source
	translate func() ([]domain.Signal, error)
}

func (s scripted) Translate(domain.Source, domain.Webhook) ([]domain.Signal, error) {
	return s.translate()
}

// script returns what undoes it.
func script(s *testshop.Shop, signals []domain.Signal, err error) (undo func()) {
	agovena := s.Sources["agovena"]
	s.Sources["agovena"] = scripted{agovena, func() ([]domain.Signal, error) { return signals, err }}
	return func() { s.Sources["agovena"] = agovena }
}

func newOrders(count int) []domain.Signal {
	signals := make([]domain.Signal, count)
	for i := range signals {
		signals[i] = domain.Signal{Entity: domain.Entity{Kind: domain.KindOrder, ID: strconv.Itoa(i)}, Events: []domain.EventName{domain.OrderCreated}}
	}
	return signals
}

func TestARunEndsEarlyAndTheNextTakesUpTheRest(t *testing.T) {
	ofAnInstallation := newOrders(1)
	ofAnInstallation[0].Instance = "first.example"
	for name, signals := range map[string][]domain.Signal{"after 1,000 entities": newOrders(1000), "after the shop was saved": ofAnInstallation} {
		t.Run(name, func(t *testing.T) {
			s := testshop.New(t).Apply(testshop.File)
			script(s, signals, nil)
			sale(s, 1)
			second := sale(s, 2)

			testshop.Equal(t, "webhooks in the first run", len(route(t, s, false)), 1)
			testshop.Equal(t, "webhooks in the second", len(route(t, s, false)), 1)

			tasks := testshop.Pending[domain.ProcessSignal](s)
			testshop.Equal(t, "tasks", len(tasks), 2*len(signals))
			testshop.Equal(t, "the last one's webhook", tasks[len(tasks)-1].Webhook, second.ID)
		})
	}
}

func TestAWebhookThatNamesTooManyEntitiesIsKeptAndSaysSo(t *testing.T) {
	s := testshop.New(t).Apply(testshop.File)
	script(s, newOrders(10_001), nil)
	sale(s, 1)

	route(t, s, false)

	unreadable := testshop.Facts[domain.WebhookUnreadable](s)
	if len(unreadable) != 1 || !strings.Contains(unreadable[0].Describe(), "10001 entities, and the limit is 10000") {
		t.Errorf("the log says %v", unreadable)
	}
	testshop.Equal(t, "tasks", testshop.Pending[domain.ProcessSignal](s), nil)
}

func TestRoutingThatSavesTheShopDoesNotUndoAnEdit(t *testing.T) {
	s := testshop.New(t).Apply(testshop.File)
	signals := newOrders(1)
	signals[0].Instance = "first.example"
	script(s, signals, nil)
	sale(s, 1)
	s.Meanwhile = func() { s.Apply(testshop.File + "name: Renamed") }

	route(t, s, false)
	testshop.Equal(t, "name", s.Task().Shop.Name, "Renamed")
	testshop.Equal(t, "tasks after the conflict", len(testshop.Pending[domain.ProcessSignal](s)), 0)

	route(t, s, false)
	testshop.Equal(t, "tasks after the next run", len(testshop.Pending[domain.ProcessSignal](s)), 1)
}

func TestAShopThatIsErasedDuringARunGetsNoMessage(t *testing.T) {
	s := testshop.New(t).Apply(testshop.File)
	sale(s, 1)
	s.Meanwhile = func() { testshop.Equal(t, "erasing", s.Try(&app.Change{ShopID: testshop.ID, DestroyShop: true}), nil) }

	route(t, s, false)

	testshop.Equal(t, "messages", testshop.Facts[domain.DeliveryQueued](s), nil)
}

func TestOfTwoReprocessesAtOnceOneRoutesTheWebhook(t *testing.T) {
	s := testshop.New(t).Apply(testshop.File)
	upgrade := script(s, nil, errors.New("this version cannot read it"))
	sale(s, 1)
	route(t, s, false)
	var results []ingest.Reprocessed
	reprocess := func() {
		results = append(results, testshop.Must(s.Router.Reprocess(t.Context(), testshop.ID, domain.Actor{})))
	}

	reprocess()
	upgrade()
	s.Meanwhile = reprocess
	reprocess()

	testshop.Equal(t, "results", results, []ingest.Reprocessed{{StillUnreadable: 1}, {Routed: 1}, {}})
	testshop.Equal(t, "tasks", runTasks(t, s), 1)
	testshop.Equal(t, "messages", messages(s), []string{"New order ORD-1"})
}
