package router_test

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"log/slog"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"notify/adapters/sandbox/testshop"
	"notify/adapters/sandbox/vendors"
	"notify/adapters/sqlstore"
	"notify/app"
	"notify/app/access"
	"notify/app/deliver"
	"notify/app/health"
	"notify/app/process"
	"notify/app/sources"
	"notify/domain"
	"notify/ports/router"
)

// fixture is a router on a real store's feeds, with the use cases that take an order to a chat.
type fixture struct {
	*testshop.Shop
	t   *testing.T
	use router.UseCases

	mutex sync.Mutex
	// handled says, for each handler, whether each of its messages failed.
	handled map[string][]bool
	sent    []string
}

func newFixture(t *testing.T) *fixture {
	t.Parallel()
	s := testshop.New(t).Apply(testshop.File)
	f := &fixture{Shop: s, t: t, handled: map[string][]bool{}, use: router.UseCases{
		Router: s.Router, Processor: s.Processor, Reporter: health.Reporter{Monitor: s.Monitor, Notifier: s.Notifier, Owners: &access.Mailer{Store: s, Channels: s.Rules.Channels}},
		Sender: deliver.Sender{
			Store: s, Channels: s.Rules.Channels, Endpoints: deliver.Endpoints{Store: s}, Rechecker: process.Rechecker{Rules: s.Rules}, Links: access.Links{},
		},
	}}
	s.Answer = func(msg domain.OutboundMessage) domain.Outcome {
		f.mutex.Lock()
		defer f.mutex.Unlock()
		f.sent = append(f.sent, msg.Message.Title)
		return domain.Outcome{Disposition: domain.Accepted}
	}
	return f
}

// start returns once the router has done all that is due.
func (f *fixture) start() {
	running := testshop.Must(router.Start(f.t.Context(), f.use, router.Config{
		Webhooks: testshop.Must(f.WebhookFeed()), Health: testshop.Must(f.HealthFeed()),
		Tasks: f.TaskFeed(sqlstore.FeedConfig{}), Logger: slog.New(slog.DiscardHandler),
		Metrics: func(handler string) func(time.Duration, bool) {
			f.handled[handler] = nil
			return func(_ time.Duration, failed bool) {
				f.mutex.Lock()
				defer f.mutex.Unlock()
				f.handled[handler] = append(f.handled[handler], failed)
			}
		},
	}))
	f.t.Cleanup(func() { testshop.Equal(f.t, "stopping", running.Stop(context.Background()), nil) })
	f.advance(0)
}

func (f *fixture) advance(by time.Duration) {
	f.t.Helper()
	f.Advance(by)
	ctx, cancel := context.WithTimeout(f.t.Context(), 20*time.Second)
	defer cancel()
	testshop.Equal(f.t, "waiting for the router", f.AwaitIdle(ctx), nil)
}

func (f *fixture) sale(order int64) domain.Entry {
	return f.Receive(vendors.Agovena{}.Sale(order, testshop.Secret, f.Now()))
}

// queueSignal has a new order's webhook left to a task, by putting a timer in the order's lane.
func (f *fixture) queueSignal(order int64) {
	lane := app.EntityLane("billing", domain.Entity{Kind: domain.KindOrder, ID: fmt.Sprint(order)})
	f.enqueue(domain.Task{Command: domain.CloseDigest{}, Queue: app.TimerQueue, Lane: lane, Due: domain.Never})
	f.sale(order)
}

func (f *fixture) enqueue(task domain.Task) {
	testshop.Equal(f.t, "queueing", f.Try(&app.Change{ShopID: testshop.ID, Tasks: []domain.Task{task}}), nil)
}

// jobs runs a statement, if any, on the database, and returns the tasks as they are stored.
func (f *fixture) jobs(statement string, args ...any) (jobs string) {
	db := testshop.Must(sql.Open("sqlite", f.Path+"?_pragma=busy_timeout(10000)"))
	defer db.Close()
	if statement != "" {
		testshop.Must(db.ExecContext(f.t.Context(), statement, args...))
	}
	testshop.Equal(f.t, "reading", db.QueryRowContext(f.t.Context(), `SELECT coalesce(group_concat(job), '') FROM tasks WHERE job NOT LIKE '{"check_health"%'`).Scan(&jobs), nil)
	return jobs
}

// wantRetries follows a task that has failed once through its further tries, of which none may come early.
func (f *fixture) wantRetries(handler string, seconds ...time.Duration) {
	f.t.Helper()
	for i, wait := range seconds {
		f.advance(wait*time.Second - time.Millisecond)
		testshop.Equal(f.t, "tries before the wait is over", len(f.handled[handler]), i+1)
		f.advance(time.Millisecond)
		testshop.Equal(f.t, "tries after it", f.handled[handler], slices.Repeat([]bool{true}, i+2))
	}
}

var untilGivenUp = []time.Duration{1, 2, 4, 8, 16, 32, 64, 128, 256, 300}

func TestAWebhookIsRoutedAndItsMessageSent(t *testing.T) {
	f := newFixture(t)
	f.sale(1)

	f.start()

	testshop.Equal(t, "sent", f.sent, []string{"New order ORD-1"})
	testshop.Equal(t, "tasks left", f.jobs(""), "")
}

func TestEveryCommandHasAHandler(t *testing.T) {
	f := newFixture(t)
	f.start()

	// Go cannot list an interface's implementations, so the source is searched for their method.
	want := []string{"RouteWebhooks", "WatchHealth"}
	for _, path := range testshop.Must(filepath.Glob("../../domain/command*.go")) {
		for _, declared := range testshop.Must(parser.ParseFile(token.NewFileSet(), path, nil, 0)).Decls {
			if method, ok := declared.(*ast.FuncDecl); ok && method.Recv != nil && method.Name.Name == "Name" {
				want = append(want, fmt.Sprint(method.Recv.List[0].Type))
				name := strings.Trim(method.Body.List[0].(*ast.ReturnStmt).Results[0].(*ast.BasicLit).Value, `"`)
				testshop.Equal(t, name+" decodes as", fmt.Sprintf("%T", testshop.Must(domain.DecodeCommand(name, []byte("{}")))), "domain."+want[len(want)-1])
			}
		}
	}
	slices.Sort(want)
	testshop.Equal(t, "handlers", slices.Sorted(maps.Keys(f.handled)), want)
}

// recheck is the step of sending at which a test can make the handler fail or be overtaken.
type recheck func(app.Task) (*app.Change, error)

func (r recheck) Recheck(_ context.Context, task app.Task, _ domain.SendMessage) (*app.Change, error) {
	return r(task)
}

var errBug = errors.New("a bug in Notify")

func TestAMessageThatNotifyKeepsFailingAtBecomesADeadLetter(t *testing.T) {
	f := newFixture(t)
	f.use.Sender.Rechecker = recheck(func(app.Task) (*app.Change, error) { return nil, errBug })
	f.sale(1)
	f.start()

	f.wantRetries("SendMessage", untilGivenUp...)

	attempts := testshop.Facts[domain.DeliveryAttempted](f.Shop)
	testshop.Equal(t, "attempts logged", len(attempts), 1)
	testshop.Equal(t, "outcome", attempts[0].Progress, domain.Progress{Status: domain.DeadLetter, Fault: domain.FaultInternal})
	testshop.Equal(t, "tasks left", testshop.Pending[domain.SendMessage](f.Shop), nil)
}

// panicking is a source whose adapter panics at the webhooks that have a text in them.
type panicking struct {
	sources.Source
	at string
}

func (p panicking) Translate(source domain.Source, webhook domain.Webhook) ([]domain.Signal, error) {
	if strings.Contains(string(webhook.Body), p.at) {
		panic(errBug)
	}
	return p.Source.Translate(source, webhook)
}

func TestASignalWhoseHandlerKeepsPanickingBecomesUnreadable(t *testing.T) {
	f := newFixture(t)
	f.use.Processor.Fetcher.Sources = sources.Types{"agovena": panicking{f.Sources["agovena"], "ORD-1"}}
	f.queueSignal(1)
	f.start()

	f.wantRetries("ProcessSignal", untilGivenUp...)

	testshop.Equal(t, "unreadable", len(testshop.Facts[domain.WebhookUnreadable](f.Shop)), 1)
	testshop.Equal(t, "tasks left", testshop.Pending[domain.ProcessSignal](f.Shop), nil)
	testshop.Equal(t, "what reprocessing finds", testshop.Must(f.Router.Reprocess(t.Context(), testshop.ID, domain.Actor{})).Routed, 1)
}

func TestATaskThatCannotBeGivenUpIsRetriedEveryFiveMinutes(t *testing.T) {
	f := newFixture(t)
	f.enqueue(domain.Task{Command: domain.FanOut{Plan: 404}, Queue: app.LocalQueue})
	f.start()

	f.wantRetries("FanOut", append(slices.Clone(untilGivenUp), 300, 300)...)
}

func TestAConflictRunsTheHandlerAgainAtOnceAndIsNoFailure(t *testing.T) {
	f := newFixture(t)
	var runs atomic.Int32
	f.use.Sender.Rechecker = recheck(func(task app.Task) (*app.Change, error) {
		if runs.Add(1) > 1 {
			return nil, nil
		}
		outdated := task.Change()
		f.Apply(testshop.File + "name: Renamed")
		return outdated, nil
	})
	f.sale(1)

	f.start()

	testshop.Equal(t, "runs", runs.Load(), 2)
	testshop.Equal(t, "failures", f.handled["SendMessage"], []bool{false})
	testshop.Equal(t, "sent", f.sent, []string{"New order ORD-1"})
}

func TestAMessageIsSentOnceThoughTheShopChangesDuringEachAttempt(t *testing.T) {
	f := newFixture(t)
	send := f.Answer
	f.Answer = func(msg domain.OutboundMessage) domain.Outcome {
		f.Apply(testshop.File + fmt.Sprint("name: Shop ", len(f.sent)))
		return send(msg)
	}
	f.sale(1)

	f.start()

	testshop.Equal(t, "sent", f.sent, []string{"New order ORD-1"})
}

func TestAWebhookWhoseRoutingPanicsIsGivenUpAndHoldsUpNoOther(t *testing.T) {
	f := newFixture(t)
	f.Sources["agovena"] = panicking{f.Sources["agovena"], "ORD-2"}
	f.sale(1)
	poison := f.sale(2)
	f.sale(3)

	f.start()

	testshop.Equal(t, "sent", slices.Sorted(slices.Values(f.sent)), []string{"New order ORD-1", "New order ORD-3", "Unreadable webhooks from “billing”: 1"})
	unreadable := testshop.Facts[domain.WebhookUnreadable](f.Shop)
	testshop.Equal(t, "given up", len(unreadable), 1)
	testshop.Equal(t, "which", unreadable[0].Webhook, poison.ID)
}

// fromTheFuture is a command of a newer version.
type fromTheFuture struct{ Field string }

func (fromTheFuture) Name() string { return "from_the_future" }

func TestAnUnknownCommandIsLeftUntouched(t *testing.T) {
	f := newFixture(t)
	f.enqueue(domain.Task{Command: fromTheFuture{Field: "kept"}, Queue: app.LocalQueue})
	f.queueSignal(1)

	f.start()
	f.advance(time.Hour)

	testshop.Equal(t, "sent beside it", f.sent, []string{"New order ORD-1"})
	if jobs := f.jobs(""); !strings.Contains(jobs, `{"from_the_future":{"Field":"kept"}}`) {
		t.Errorf("the tasks are %s", jobs)
	}
}

func TestATaskOfFormat1KeepsItsCommandAndItsCountOfRetries(t *testing.T) {
	f := newFixture(t)
	f.Sell(1)
	var broken atomic.Bool
	broken.Store(true)
	f.use.Sender.Rechecker = recheck(func(app.Task) (*app.Change, error) {
		if broken.Load() {
			return nil, errBug
		}
		return nil, nil
	})
	send := testshop.Pending[domain.SendMessage](f.Shop)[0]
	f.jobs(`UPDATE tasks SET job = ?`, fmt.Sprintf(`{"send":{"id":%q,"queued":%d,"parcel":%d,"trace":%d,"destination":"sales"},"stumbles":2}`,
		send.ID, send.Queued, send.Outbound, send.Trace))

	f.start()
	f.wantRetries("SendMessage", 4)
	var stored struct{ Stumbles int }
	testshop.Equal(t, "decoding", json.Unmarshal([]byte(f.jobs("")), &stored), nil)
	testshop.Equal(t, "retries so far", stored.Stumbles, 4)

	broken.Store(false)
	f.advance(8 * time.Second)
	testshop.Equal(t, "sent", f.sent, []string{"New order ORD-1"})
}
