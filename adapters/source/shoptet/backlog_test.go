package shoptet_test

import (
	"context"
	"sync"

	"notify/app/sources"
	"notify/domain"
)

// backlog keeps the signals of each webhook that is no repeat, and the latest listed state of each order.
type backlog struct {
	fixture *fixture

	mu      sync.Mutex
	keys    map[string]bool
	signals []domain.Signal
	listed  map[string]sources.ListedOrder
}

func newBacklog(f *fixture) *backlog {
	return &backlog{fixture: f, keys: map[string]bool{}, listed: map[string]sources.ListedOrder{}}
}

func (b *backlog) take(webhook domain.Webhook) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.keys[webhook.RepeatKeys[0]] {
		return
	}
	b.keys[webhook.RepeatKeys[0]] = true
	signals, err := b.fixture.adapter.Translate(b.fixture.connection.Source(), webhook)
	if err != nil {
		b.fixture.Errorf("translate %s: %v", webhook.Body, err)
	}
	b.signals = append(b.signals, signals...)
}

// drain returns the signals that came since it was last called.
func (b *backlog) drain() []domain.Signal {
	b.mu.Lock()
	defer b.mu.Unlock()
	signals := b.signals
	b.signals = nil
	return signals
}

func (b *backlog) Recover(_ context.Context, webhooks []domain.Webhook) error {
	for _, webhook := range webhooks {
		b.take(webhook)
	}
	return nil
}

func (b *backlog) Compare(_ context.Context, orders []sources.ListedOrder) error {
	for _, order := range orders {
		b.listed[order.Order.ID] = order
	}
	return nil
}

func (f *fixture) step() (more bool, err error) {
	return f.adapter.CatchUp(f.Context(), f.connection, f.backlog)
}

// catchUp takes steps until none remains, each on a freshly started node.
func (f *fixture) catchUp() error {
	f.Helper()
	for range 200 {
		f.restart()
		if more, err := f.step(); !more {
			return err
		}
	}
	f.Fatal("catching up does not end")
	return nil
}

// onlySignal returns the one signal that came.
func (f *fixture) onlySignal() domain.Signal {
	f.Helper()
	signals := f.backlog.drain()
	if len(signals) != 1 {
		f.Fatalf("got %d signals, want one: %+v", len(signals), signals)
	}
	return signals[0]
}

func idsOf(signals []domain.Signal) []string {
	ids := make([]string, len(signals))
	for i, signal := range signals {
		ids[i] = signal.Entity.ID
	}
	return ids
}
