package sources

import (
	"context"
	"sync"
	"time"

	"notify/domain"
)

// detached implements Connection for a source that no shop holds.
type detached struct {
	shopID string
	mutex  sync.Mutex
	source domain.Source
}

// Detached is the connection of a source that has been removed, or is not saved yet. Its memory is not stored.
func Detached(shopID string, source domain.Source) Connection {
	return &detached{shopID: shopID, source: source}
}

func (s *detached) ShopID() string { return s.shopID }

func (s *detached) Source() domain.Source {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.source
}

func (*detached) Vanished([]string, time.Time) {}

func (s *detached) Remember(_ context.Context, edit func([]byte) ([]byte, error)) error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	memory, err := edit(s.source.State.Memory)
	if err == nil {
		s.source.State.Memory = memory
	}
	return err
}

// Throttle has nothing to hold back: no other task can start.
func (*detached) Throttle(time.Time) {}
