package remote

import (
	"context"
	"net/http"
	"time"

	"notify/app"
	"notify/app/sources"
)

// Session is one task's use of a source's API. An adapter's own session embeds it.
type Session[Memory any] struct {
	Connection sources.Connection
	Transport  http.RoundTripper
	Now        app.Clock
	// Pauses are the adapter's, which all its tasks share.
	Pauses *Pauses
	// Throttled, if set, recognises a vendor's own way of asking for a pause. The wait is zero if it names none.
	Throttled func(Response) (wait time.Duration, throttled bool)
	// Discard, if set, clears what no longer holds from the memory, each time that it is read.
	Discard func(*Memory)
	// Memory is the task's copy of what is stored for the source.
	Memory Memory
}

// Recall reads the source's memory. Call it before anything else.
func (s *Session[Memory]) Recall() (err error) {
	s.Memory, err = Recall[Memory](s.Connection.Source().State.Memory)
	s.discard(&s.Memory)
	return err
}

// Remember changes the stored memory, and the task's copy with it. change may run more than once.
func (s *Session[Memory]) Remember(ctx context.Context, change func(*Memory)) error {
	changed, err := Remember(ctx, s.Connection, func(stored *Memory) error {
		s.discard(stored)
		change(stored)
		return nil
	})
	if err == nil {
		s.Memory = changed
	}
	return err
}

func (s *Session[Memory]) discard(memory *Memory) {
	if s.Discard != nil {
		s.Discard(memory)
	}
}

// Ready fails while the API has asked for a pause.
func (s *Session[Memory]) Ready() error { return s.Pauses.Check(s.Connection, s.Now()) }

// Exchange makes one request, unless the API has asked for a pause, and fails if it is turned away for a rate limit.
// Any other answer is returned even if it names a wait: a success may hold a secret that is shown
// only once, and a 503 is an outage, which the owner has to hear of if it lasts.
func (s *Session[Memory]) Exchange(ctx context.Context, request Request) (Response, error) {
	if err := s.Ready(); err != nil {
		return Response{}, err
	}
	response, err := Exchange(ctx, s.Transport, request)
	if err != nil {
		return Response{}, err
	}
	if s.Throttled != nil {
		if wait, throttled := s.Throttled(response); throttled {
			return Response{}, RateLimited(s.Pauses.Begin(s.Connection, s.Now(), wait))
		}
	}
	until := s.Pauses.Heed(s.Connection, response, s.Now())
	if response.Status == http.StatusTooManyRequests {
		return Response{}, RateLimited(until)
	}
	return response, nil
}

// Registrar looks after a vendor's webhooks. part finds what the memory keeps about them.
func (s *Session[Memory]) Registrar(hooks Hooks, part func(*Memory) *Registered) Registrar {
	return Registrar{
		Hooks: hooks, Connection: s.Connection, Now: s.Now, Registered: part(&s.Memory),
		Store: func(ctx context.Context, change func(*Registered)) error {
			return s.Remember(ctx, func(stored *Memory) { change(part(stored)) })
		},
	}
}
