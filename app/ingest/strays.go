package ingest

import (
	"context"
	"slices"
	"strings"
	"sync"
	"time"

	"notify/app"
	"notify/app/sources"
	"notify/domain"
)

// strayGap is the least time between two writes, which strangers can cause.
const strayGap = 10 * time.Second

// StrayStore keeps the counts of all nodes. Saving fails with app.ErrConflict unless they still have the version.
type StrayStore interface {
	Now() time.Time
	Strays(ctx context.Context) (strays domain.Strays, version string, err error)
	SaveStrays(ctx context.Context, strays domain.Strays, version string) error
}

// Strays counts, for the operator, the webhooks for shops and sources that are not there.
type Strays struct {
	Store   StrayStore
	Sources sources.Types

	mutex   sync.Mutex
	unsaved domain.Strays
	savedAt time.Time
}

// count ignores a request that no shop system seems to have signed. A nil Strays counts nothing.
func (s *Strays) count(shopID, sourceID string, request sources.Request) {
	if s == nil || !domain.ValidID(sourceID) {
		return
	}
	for name, adapter := range s.Sources {
		if request.Header.Get(adapter.Describe().SignatureHeader) != "" {
			now := s.Store.Now()
			s.mutex.Lock()
			defer s.mutex.Unlock()
			// The ids are parts of the request's text, which must not be kept in memory with them.
			s.unsaved = s.unsaved.With(domain.Stray{
				Shop: strings.Clone(shopID), Source: strings.Clone(sourceID), Type: name, Count: 1, Since: now, Latest: now,
			})
			return
		}
	}
}

func (s *Strays) take(now time.Time, all bool) (taken domain.Strays) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if len(s.unsaved) > 0 && (all || now.Sub(s.savedAt).Abs() >= strayGap) {
		taken, s.unsaved, s.savedAt = s.unsaved, nil, now
	}
	return taken
}

// Save stores the counts if that is due, or in any case before a stop.
func (s *Strays) Save(ctx context.Context, all bool) error {
	now := s.Store.Now()
	taken := s.take(now, all)
	if len(taken) == 0 {
		return nil
	}
	return app.RetryOnConflict(func() error {
		strays, version, err := s.Store.Strays(ctx)
		if err != nil {
			return err
		}
		strays = slices.DeleteFunc(strays, func(stray domain.Stray) bool { return stray.Stopped(now) })
		for _, stray := range taken {
			strays = strays.With(stray)
		}
		return s.Store.SaveStrays(ctx, strays, version)
	})
}
