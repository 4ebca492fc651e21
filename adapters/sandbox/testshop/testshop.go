// Package testshop gives the test of a use case one shop in a real store. Nothing runs in the
// background: the test calls each handler and commits its change, so it decides what comes between.
package testshop

import (
	"context"
	"log/slog"
	"path/filepath"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"notify/adapters/channel/slack"
	"notify/adapters/keys"
	"notify/adapters/outbound"
	"notify/adapters/rulebook"
	"notify/adapters/sandbox/vendors"
	"notify/adapters/source/agovena"
	"notify/adapters/sqlstore"
	"notify/app"
	"notify/app/access"
	"notify/app/deliver"
	"notify/app/health"
	"notify/app/ingest"
	"notify/app/privacy"
	"notify/app/process"
	"notify/app/rules"
	"notify/app/shops"
	"notify/app/sources"
	"notify/domain"
	"notify/ports/shopfile" //nolint:depguard // only tests import this package
)

// The shop's id, and the parts of a file that sends its new orders to one chat.
const (
	ID           = "kavarna"
	Secret       = "secret-for-tests-0123456789"
	Sources      = "sources: [{id: billing, type: agovena, secret: " + Secret + "}]\n"
	Destinations = "destinations: [{id: sales, type: slack, url: 'https://hooks.slack.com/services/T/B/sales'}]\n"
	Rules        = "rules: [{id: new-orders, events: [order.created], to: [sales], message: {title: 'New order {{ order.number }}'}}]\n"
	File         = Sources + Destinations + Rules
)

// Shop is the store, the use cases that others are built from, and a Slack that sends nothing.
type Shop struct {
	*sqlstore.Store
	Path       string
	Router     ingest.Router
	Processor  process.Processor
	Notifier   deliver.Notifier
	Monitor    health.Monitor
	Configurer shops.Configurer
	Sources    sources.Types
	Rules      *rules.Compiler
	// Answer is what Slack says to a message.
	Answer func(domain.OutboundMessage) domain.Outcome
	// Meanwhile runs once, just before the next commit: between a use case's decision and its effect.
	Meanwhile func()

	t       *testing.T
	elapsed atomic.Int64
}

// New makes a store that has no shop until Apply.
func New(t *testing.T) *Shop {
	s, log := &Shop{t: t, Path: filepath.Join(t.TempDir(), "db"), Sources: sources.Types{agovena.Type: agovena.New()}}, slog.New(slog.DiscardHandler)
	clock := func() time.Time { return time.Date(2026, time.March, 10, 9, 0, 0, int(s.elapsed.Load()), time.UTC) }
	s.Store = Must(sqlstore.Open(t.Context(), sqlstore.Config{SQLitePath: s.Path, MasterKey: keys.New(), Migrate: true, Clock: clock, Log: log}))
	t.Cleanup(func() { Equal(t, "closing the store", s.Close(), nil) })
	book, channels := rulebook.New(), deliver.Channels{slack.Type: chat{slack.New(outbound.New(outbound.Config{Clock: clock})), s}}
	s.Rules = &rules.Compiler{Rulebook: book, Sources: s.Sources, Channels: channels, Log: log}
	s.Notifier = deliver.Notifier{Outbox: deliver.Outbox{Channels: channels, Keys: s}, Writer: book}
	s.Processor = process.Processor{
		Sources: s.Sources, Rules: s.Rules, Notifier: s.Notifier, Fetcher: process.Fetcher{Store: s, Sources: s.Sources, Rules: s.Rules},
		Announcer: process.Announcer{Sources: s.Sources, Outbox: s.Notifier.Outbox, Keys: s},
	}
	s.Monitor = health.Monitor{Store: s, Rules: s.Rules, Sources: s.Sources, Channels: channels}
	s.Router = ingest.Router{Store: s, Sources: s.Sources, Rules: s.Rules, Processor: s.Processor}
	s.Configurer = shops.Configurer{
		Store: s, Validator: shops.Validator{Sources: s.Sources, Channels: channels, Rules: s.Rules}, Members: access.Members{Keys: s},
		Upkeep: shops.Upkeep{Sources: s.Sources, Retention: privacy.Eraser{}},
	}
	s.Configurer.Forecaster = shops.Forecaster{Store: s, Payloads: s, Validator: s.Configurer.Validator}
	return s
}

type chat struct {
	deliver.Channel
	shop *Shop
}

func (c chat) Send(_ context.Context, _ domain.Destination, msg domain.OutboundMessage) domain.Outcome {
	return c.shop.Answer(msg)
}

// Commit implements app.Store.
func (s *Shop) Commit(ctx context.Context, change *app.Change) (app.Committed, error) {
	if meanwhile := s.Meanwhile; meanwhile != nil {
		s.Meanwhile = nil
		meanwhile()
	}
	return s.Store.Commit(ctx, change)
}

// Parse reads a shop file that lacks its first line.
func (s *Shop) Parse(file string) domain.Shop {
	return Must(shopfile.Parse([]byte("shop: "+ID+"\n"+file), s.Configurer.Validator.Types(), nil)).Shop
}

// Apply makes the shop match such a file.
func (s *Shop) Apply(file string) *Shop {
	Must(s.Configurer.Apply(s.t.Context(), s.Parse(file), domain.Actor{Via: domain.ViaCommandLine}, true))
	return s
}

// Advance moves the clock.
func (s *Shop) Advance(by time.Duration) { s.elapsed.Add(int64(by)) }

// Task is a task of the shop, as a handler would get it now. It has no lease, so committing its change leaves the queue's tasks pending.
func (s *Shop) Task() app.Task {
	view := s.View(s.t.Context(), ID)
	return app.Task{Lease: domain.Lease{ShopID: ID, Joined: s.Now()}, Shop: Must(view.Shop()), View: view, Now: s.Now, Memo: &app.Memo{}}
}

// Try commits a change.
func (s *Shop) Try(change *app.Change) error {
	_, err := s.Commit(s.t.Context(), change)
	return err
}

// Receive stores a webhook of the source "billing", and returns its entry.
func (s *Shop) Receive(request vendors.Request) domain.Entry {
	receiver := ingest.Receiver{Store: s, Sources: s.Sources, Refusals: &ingest.Refusals{Store: s}}
	return Must(app.EntryByID(s.Task().View, Must(receiver.Receive(s.t.Context(), ID, "billing", sources.Request(request))).ID))
}

// Sell takes a new order from its webhook to its queued messages.
func (s *Shop) Sell(order int64) {
	webhook := s.Receive(vendors.Agovena{}.Sale(order, Secret, s.Now()))
	Equal(s.t, "routing", s.Try(Must(s.Router.Route(run{shop: s}, []domain.Entry{webhook}))[0]), nil)
}

type run struct {
	ingest.Run
	shop *Shop
}

func (r run) View(string) app.View { return r.shop.Task().View }
func (run) Behind() bool           { return false }
func (run) Prefetch([]*app.Change) {}

// Facts lists the log's facts of one type, oldest first.
func Facts[F domain.Fact](s *Shop) (facts []F) {
	for entry, err := range app.Entries(s.View(s.t.Context(), ID), app.EntryFilter{}) {
		if fact, ok := Must(entry, err).Fact.(F); ok {
			facts = append(facts, fact)
		}
	}
	return facts
}

// Pending lists the queue's commands of one type, oldest first.
func Pending[C domain.Command](s *Shop) (commands []C) {
	tasks := Must(s.View(s.t.Context(), ID).PendingTasks())
	slices.SortFunc(tasks, func(a, b app.PendingTask) int { return int(a.ID - b.ID) })
	for _, task := range tasks {
		if command, ok := task.Command.(C); ok {
			commands = append(commands, command)
		}
	}
	return commands
}

// Must is for a step that is not what the test is about.
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// Equal ends the test unless the values are equal. Errors are compared by errors.Is.
func Equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty(), cmpopts.EquateErrors()); diff != "" {
		t.Fatalf("%s (-want +got):\n%s", what, diff)
	}
}
