package deliver_test

import (
	"log/slog"
	"strings"
	"testing"
	"time"

	"notify/adapters/sandbox/testshop"
	"notify/app"
	"notify/app/access"
	"notify/app/deliver"
	"notify/app/process"
	"notify/domain"
)

const twoChats = testshop.Sources + `
destinations:
  - {id: sales, type: slack, url: "https://hooks.slack.com/services/T/B/sales"}
  - {id: office, type: slack, url: "https://hooks.slack.com/services/T/B/office"}
` + testshop.Rules

var (
	accepted = domain.Outcome{Disposition: domain.Accepted}
	rejected = domain.Outcome{Disposition: domain.Rejected, Fault: domain.FaultMessageRejected}
	gone     = domain.Outcome{Disposition: domain.Gone, Fault: domain.FaultWebhookGone}
)

// fixture is a shop whose first orders each have a message queued for "sales".
type fixture struct {
	*testshop.Shop
	t      *testing.T
	sender deliver.Sender
	queued []domain.SendMessage
	sent   []string
}

func newFixture(t *testing.T, orders int64) *fixture {
	s := testshop.New(t).Apply(twoChats)
	for order := range orders {
		s.Sell(order + 1)
	}
	return &fixture{Shop: s, t: t, queued: testshop.Pending[domain.SendMessage](s), sender: deliver.Sender{
		Store: s, Channels: s.Rules.Channels, Rechecker: process.Rechecker{Rules: s.Rules}, Links: access.Links{},
		Endpoints: deliver.Endpoints{Store: s, RetryDelays: domain.RetryDelays{time.Minute}, Log: slog.New(slog.DiscardHandler)},
	}}
}

// send runs the handler for one of the queued messages, and does not commit.
func (f *fixture) send(i int, outcome domain.Outcome) *app.Change {
	f.Answer = func(msg domain.OutboundMessage) domain.Outcome {
		f.sent = append(f.sent, msg.Message.Title)
		return outcome
	}
	return testshop.Must(f.sender.Send(f.t.Context(), f.Task(), f.queued[i]))
}

// finish runs the handler and commits as the router does, again after a conflict.
func (f *fixture) finish(i int) {
	memo := &app.Memo{}
	testshop.Equal(f.t, "commit", app.RetryOnConflict(func() error {
		task := f.Task()
		task.Memo = memo
		return f.Try(testshop.Must(f.sender.Send(f.t.Context(), task, f.queued[i])))
	}), nil)
}

func (f *fixture) commit(change *app.Change) {
	f.t.Helper()
	testshop.Equal(f.t, "commit", f.Try(change), nil)
}

func (f *fixture) delivery(i int) domain.Delivery {
	return testshop.Must(f.Task().View.Deliveries(app.DeliveryFilter{ID: f.queued[i].ID}))[0]
}

func (f *fixture) paused() domain.Fault { return f.Task().Shop.Destination("sales").State.Paused }

func (f *fixture) resume() {
	testshop.Must(deliver.Resumer{Store: f}.Resume(f.t.Context(), testshop.ID, "sales", domain.Actor{}))
}

func TestAMessageThatArrivesEndsItsTask(t *testing.T) {
	f := newFixture(t, 1)

	change := f.send(0, accepted)
	f.commit(change)

	testshop.Equal(t, "sent", f.sent, []string{"New order ORD-1"})
	testshop.Equal(t, "the task's next command", change.Next.Command, nil)
	testshop.Equal(t, "status", f.delivery(0).Status, domain.Delivered)
}

func TestAMessageThatFailsIsRetriedAndThenADeadLetter(t *testing.T) {
	f := newFixture(t, 1)
	failed := domain.Outcome{Disposition: domain.Retry, Fault: domain.FaultServerError, Scope: domain.ScopeMessage}

	change := f.send(0, failed)
	f.commit(change)
	testshop.Equal(t, "status", f.delivery(0).Status, domain.Retrying)
	testshop.Equal(t, "due", change.Next.Due, f.Now().Add(time.Minute))

	f.Advance(time.Minute)
	f.queued[0] = change.Next.Command.(domain.SendMessage)
	f.commit(f.send(0, failed))
	testshop.Equal(t, "status", f.delivery(0).Status, domain.DeadLetter)
}

// After a conflict the handler runs again, so one here would send the message twice.
func TestAChangeOfTheShopNeitherLosesNorRepeatsAnAttempt(t *testing.T) {
	for _, outcome := range []domain.Outcome{
		accepted, rejected, gone,
		{Disposition: domain.Retry, Fault: domain.FaultServerError, Scope: domain.ScopeMessage},
		{Disposition: domain.Retry, Fault: domain.FaultUnreachable, Scope: domain.ScopeService},
		{Disposition: domain.Throttled, Fault: domain.FaultRateLimited, Wait: time.Second},
	} {
		t.Run(string(outcome.Disposition)+" "+string(outcome.Fault), func(t *testing.T) {
			f, sends := newFixture(t, 1), 0
			f.Answer = func(domain.OutboundMessage) domain.Outcome { sends++; return outcome }
			f.Meanwhile = func() { f.Apply(testshop.Sources) } // even the destination is gone

			f.finish(0)

			testshop.Equal(t, "sends", sends, 1)
			attempts := testshop.Facts[domain.DeliveryAttempted](f.Shop)
			testshop.Equal(t, "attempts", len(attempts), 1)
			testshop.Equal(t, "outcome", attempts[0].Outcome.Disposition, outcome.Disposition)
		})
	}
}

func TestAWebhookThatIsGonePausesItsDestinationAndTheOthersHearOfIt(t *testing.T) {
	f := newFixture(t, 1)

	change := f.send(0, gone)
	f.commit(change)

	testshop.Equal(t, "paused", f.paused(), domain.FaultWebhookGone)
	testshop.Equal(t, "hold", f.delivery(0).Hold, domain.HoldPaused)
	testshop.Equal(t, "due", change.Next.Due, domain.Never)
}

func TestAnOldAddressThatIsGoneDoesNotPauseTheNewOne(t *testing.T) {
	moved := strings.Replace(twoChats, "B/sales", "B/moved", 1)
	for name, race := range map[string]func(*fixture){
		"changed during the attempt": func(f *fixture) { f.Apply(moved) },
		"changed before the commit":  func(f *fixture) { f.Meanwhile = func() { f.Apply(moved) } },
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t, 1)
			f.Answer = func(domain.OutboundMessage) domain.Outcome { race(f); return gone }
			f.finish(0)

			testshop.Equal(t, "paused", f.paused(), "")
			testshop.Equal(t, "status", f.delivery(0).Status, domain.Queued)
			testshop.Equal(t, "the shop's version", f.Task().Shop.State.Version, 2)
		})
	}
}

func TestTwoMessagesThatFindTheWebhookGonePauseItOnce(t *testing.T) {
	f := newFixture(t, 2)
	first := f.send(0, gone)

	f.Meanwhile = func() { f.commit(first) }
	f.finish(1)

	testshop.Equal(t, "pauses", len(testshop.Facts[domain.DestinationPaused](f.Shop)), 1)
	testshop.Equal(t, "messages", len(testshop.Facts[domain.DeliveryQueued](f.Shop)), 2)
	testshop.Equal(t, "the second's hold", f.delivery(1).Hold, domain.HoldPaused)
	testshop.Equal(t, "attempts", len(f.sent), 2)
}

// Resuming wakes only the tasks that are asleep by then, so one that fell asleep after it would never be sent.
func TestAnotherChangeOfTheShopNeitherDelaysAPauseNorRepeatsItsAttempt(t *testing.T) {
	f, attempts := newFixture(t, 1), 0
	f.Answer = func(domain.OutboundMessage) domain.Outcome { attempts++; return gone }

	f.Meanwhile = func() { f.Apply(strings.Replace(twoChats, "B/office", "B/moved", 1)) }
	f.finish(0)

	testshop.Equal(t, "paused", f.paused(), domain.FaultWebhookGone)
	testshop.Equal(t, "attempts", attempts, 1)
}

func TestAMessageIsNotHeldForAPauseThatHasJustEnded(t *testing.T) {
	f := newFixture(t, 2)
	f.commit(f.send(0, gone))
	held := f.send(1, accepted)
	testshop.Equal(t, "due", held.Next.Due, domain.Never)

	f.resume()

	testshop.Equal(t, "holding it", f.Try(held), app.ErrConflict)
	f.commit(f.send(1, accepted))
	testshop.Equal(t, "status", f.delivery(1).Status, domain.Delivered)
}

func TestAnInterruptionIsLoggedOnceThoughTheHandlerRunsAgain(t *testing.T) {
	f := newFixture(t, 2)
	f.commit(f.send(0, gone))
	task := f.Task()
	task.Interrupted = true
	held := testshop.Must(f.sender.Send(t.Context(), task, f.queued[1]))
	f.resume()
	testshop.Equal(t, "the first run", f.Try(held), app.ErrConflict)

	f.commit(testshop.Must(f.sender.Send(t.Context(), task, f.queued[1])))

	testshop.Equal(t, "interruptions", len(testshop.Facts[domain.DeliveryInterrupted](f.Shop)), 1)
}

func TestAReplayQueuesADeadLetterUnderItsOwnID(t *testing.T) {
	f := newFixture(t, 2)
	f.commit(f.send(0, rejected))

	replayed := testshop.Must(deliver.Replayer{Store: f, Outbox: f.Notifier.Outbox}.Replay(t.Context(), deliver.Replay{Shop: testshop.ID}))

	testshop.Equal(t, "replayed", replayed, deliver.Replayed{Queued: 1})
	testshop.Equal(t, "status", f.delivery(0).Status, domain.Queued)
	testshop.Equal(t, "the new task's delivery", testshop.Pending[domain.SendMessage](f.Shop)[2].ID, f.queued[0].ID)
}

func TestOfTwoReplaysAtOnceOneQueuesTheMessage(t *testing.T) {
	f := newFixture(t, 1)
	f.commit(f.send(0, rejected))
	var queued []int
	replay := func() {
		replayer := deliver.Replayer{Store: f, Outbox: f.Notifier.Outbox}
		queued = append(queued, testshop.Must(replayer.Replay(t.Context(), deliver.Replay{Shop: testshop.ID})).Queued)
	}

	f.Meanwhile = replay
	replay()

	testshop.Equal(t, "what each reports", queued, []int{1, 0})
	testshop.Equal(t, "replays", len(testshop.Facts[domain.DeliveryReplayed](f.Shop)), 1)
}

func TestATestMessageResumesOnlyTheAddressThatItReached(t *testing.T) {
	for name, moves := range map[string]bool{"the same address": false, "another that is gone too": true} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t, 2)
			f.commit(f.send(0, gone))
			f.Answer = func(domain.OutboundMessage) domain.Outcome { return accepted }
			if moves {
				f.Meanwhile = func() {
					f.Apply(strings.Replace(twoChats, "B/sales", "B/moved", 1))
					f.commit(f.send(1, gone))
				}
			}
			tester := deliver.Tester{Store: f, Quotas: f, Channels: f.sender.Channels, Endpoints: f.sender.Endpoints, Notifier: f.Notifier, Links: f.sender.Links}

			testshop.Equal(t, "outcome", testshop.Must(tester.Test(t.Context(), testshop.ID, "sales", domain.Actor{})).Outcome(), accepted)

			testshop.Equal(t, "still paused", f.paused() != "", moves)
			testshop.Equal(t, "tests logged", len(testshop.Facts[domain.DestinationTested](f.Shop)), 1)
		})
	}
}
