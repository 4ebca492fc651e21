package process_test

import (
	"context"
	"testing"
	"time"

	"notify/adapters/sandbox/testshop"
	"notify/app"
	"notify/app/process"
	"notify/app/sources"
	"notify/domain"
)

// api is Agovena as if it could be asked for an order. Its other calls are not expected, and panic.
type api struct {
	sources.Source
	unexpected
	order   domain.Order
	err     error
	fetches int
}

type unexpected struct{ sources.RemoteSource }

func (*api) Connections() int  { return 1 }
func (*api) Pool() domain.Pool { return domain.Pool{} }

func (a *api) Fetch(_ context.Context, _ sources.Connection, signal domain.Signal) (domain.Detail, error) {
	order := a.order
	order.ID, order.Number, a.fetches = signal.Entity.ID, signal.Entity.ID, a.fetches+1
	return domain.Detail{Order: &order}, a.err
}

type fixture struct {
	*testshop.Shop
	t   *testing.T
	api *api
}

func newFixture(t *testing.T, rules string) fixture {
	s := testshop.New(t)
	remote := &api{Source: s.Sources["agovena"], order: domain.Order{CreatedAt: s.Now(), ChangedAt: s.Now(), Paid: new(false)}}
	s.Sources["agovena"] = remote
	return fixture{s.Apply(testshop.Sources + testshop.Destinations + rules), t, remote}
}

// signal is the command for a new webhook that states events of an order and has no detail.
func (f fixture) signal(order string, events ...domain.EventName) domain.ProcessSignal {
	change := f.Task().Change()
	change.Log(0, domain.WebhookReceived{Arrival: domain.Arrival{Source: "billing"}})
	return domain.ProcessSignal{
		Source: "billing", Webhook: testshop.Must(f.Commit(f.t.Context(), change)).Entries[0], Arrived: f.Now(),
		Signal: domain.Signal{Entity: domain.Entity{Kind: domain.KindOrder, ID: order}, At: f.Now(), Events: events, Fetch: true},
	}
}

// process runs the handler, and does not commit.
func (f fixture) process(cmd domain.ProcessSignal) *app.Change {
	return testshop.Must(f.Processor.Process(f.t.Context(), f.Task(), cmd))
}

func (f fixture) commit(change *app.Change) {
	f.t.Helper()
	testshop.Equal(f.t, "commit", f.Try(change), nil)
}

func (f fixture) messages() (titles []string) {
	for _, send := range testshop.Pending[domain.SendMessage](f.Shop) {
		titles = append(titles, testshop.Must(f.Task().View.Payload(send.Outbound)).Outbound.Message.Title)
	}
	return titles
}

func TestASignalIsFetchedEvaluatedAndItsMessageQueued(t *testing.T) {
	f := newFixture(t, testshop.Rules)

	change := f.process(f.signal("1", domain.OrderCreated))

	var types []domain.EntryType
	for _, entry := range change.Entries {
		types = append(types, entry.Fact.Type())
	}
	testshop.Equal(t, "entries", types, []domain.EntryType{"detail.fetched", "event.raised", "delivery.queued"})
	f.commit(change)
	testshop.Equal(t, "messages", f.messages(), []string{"New order 1"})
}

func TestASignalWaitsWhileTheAPIIsDown(t *testing.T) {
	f := newFixture(t, testshop.Rules)
	f.api.err = &domain.SourceError{Fault: domain.FaultSourceDown}

	change := f.process(f.signal("1", domain.OrderCreated))
	f.commit(change)
	testshop.Equal(t, "due", change.Next.Due, f.Now().Add(sources.QuickRetry))
	testshop.Equal(t, "messages meanwhile", f.messages(), nil)

	f.api.err = nil
	f.commit(f.process(change.Next.Command.(domain.ProcessSignal)))
	testshop.Equal(t, "messages", f.messages(), []string{"New order 1"})
}

func TestAConflictEvaluatesTheNewRulesAndDoesNotFetchAgain(t *testing.T) {
	f := newFixture(t, testshop.Rules)
	task, cmd := f.Task(), f.signal("1", domain.OrderCreated)
	first := testshop.Must(f.Processor.Process(t.Context(), task, cmd))
	f.Apply(testshop.Sources + testshop.Destinations + "rules: [{id: other, events: [order.created], to: [sales], message: {title: Edited}}]")

	testshop.Equal(t, "the first run", f.Try(first), app.ErrConflict)
	f.commit(testshop.Must(f.Processor.Process(t.Context(), task, cmd)))

	testshop.Equal(t, "fetches", f.api.fetches, 1)
	testshop.Equal(t, "messages", f.messages(), []string{"Edited"})
}

// A refund has no state that could conflict, so only the event's dedup key stands between the two.
func TestAnEventThatArrivesTwoWaysAtOnceIsAnnouncedOnce(t *testing.T) {
	f := newFixture(t, "rules: [{id: refunds, events: [refund.recorded], to: [sales]}]")
	cmd := f.signal("1", domain.RefundRecorded)
	cmd.Signal.Entity.Kind, cmd.Signal.Fetch = domain.KindRefund, false
	quicker, slower := f.process(cmd), f.process(cmd)

	f.commit(quicker)
	testshop.Equal(t, "the slower", f.Try(slower), app.ErrConflict)
	f.commit(f.process(cmd))

	testshop.Equal(t, "repeats", len(testshop.Facts[domain.EventRepeated](f.Shop)), 1)
	testshop.Equal(t, "messages", len(f.messages()), 1)
}

func TestAReminderIsEvaluatedOnTheOrderAsItIsAfterTheWait(t *testing.T) {
	for paid, want := range map[bool][]string{false: {"Unpaid"}, true: nil} {
		f := newFixture(t, `rules: [{id: unpaid, events: [order.created], wait: 1h, when: "!order.paid", to: [sales], message: {title: Unpaid}}]`)
		reminders := process.Reminders{Sources: f.Sources, Rules: f.Rules, Fetcher: f.Processor.Fetcher, Announcer: f.Processor.Announcer}
		f.commit(f.process(f.signal("1", domain.OrderCreated)))
		f.Advance(time.Hour)
		f.api.order.Paid, f.api.order.ChangedAt = &paid, f.Now()

		f.commit(testshop.Must(reminders.Evaluate(t.Context(), f.Task(), testshop.Pending[domain.EvaluateReminder](f.Shop)[0])))

		testshop.Equal(t, "messages", f.messages(), want)
	}
}
