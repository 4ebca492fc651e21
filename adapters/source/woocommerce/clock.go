package woocommerce

import (
	"context"
	"maps"
	"net/http"
	"strconv"
	"time"

	"notify/adapters/source/remote"
	"notify/domain"
)

// maxLag bounds how many older orders a wrong Date header could have announced.
const maxLag = domain.Day

// orderEvents are those that catching up finds by a site's own dates.
var orderEvents = append(domain.OrderChanges(), domain.OrderCreated)

// clockLag is how far a site's clock was behind when a rule began to follow its orders.
// The site dates the orders of that first stretch as if they had come before the rule.
type clockLag struct {
	// Since is the watermark that it was measured for.
	Since  time.Time     `json:"since"`
	Behind time.Duration `json:"behind,omitempty"`
}

// lagOf reads the lag from the answer to a request that was sent at a time. A cache says in Age how old its copy is.
func lagOf(response remote.Response, sent time.Time) time.Duration {
	date, err := http.ParseTime(response.Header.Get("Date"))
	if err != nil {
		return 0
	}
	age, _ := strconv.ParseUint(response.Header.Get("Age"), 10, 31) // without one the answer is fresh
	lag := sent.Sub(date.Add(time.Duration(age) * time.Second))
	return min(max(lag, 0), maxLag).Truncate(time.Second)
}

// noteLag stores the latest answer's lag, once for each watermark. How the clock goes later says nothing of that time.
func (s *session) noteLag(ctx context.Context) error {
	_, since := s.Connection.Source().State.Since.Span(orderEvents)
	if !s.proven || s.Memory.Lag.Since.Equal(since) {
		return nil
	}
	return s.Remember(ctx, func(stored *memory) { stored.Lag = clockLag{Since: since, Behind: s.lag} })
}

// ClockLag implements sources.Lagger.
func (*Source) ClockLag(source domain.Source) time.Duration {
	stored, _ := remote.Recall[struct{ Lag clockLag }](source.State.Memory) // without a memory none is known
	return stored.Lag.Behind
}

// bySiteClock returns the source with the watermarks of its orders as the site would have dated them.
func (l clockLag) bySiteClock(source domain.Source) domain.Source {
	source.State.Since = maps.Clone(source.State.Since)
	for _, event := range orderEvents {
		if since, followed := source.State.Since[event]; followed {
			source.State.Since[event] = since.Add(-l.Behind)
		}
	}
	return source
}
