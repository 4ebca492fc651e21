package deliver

import (
	"context"
	"log/slog"
	"time"

	"notify/app"
	"notify/domain"
)

// EndpointStore keeps the state of each vendor's webhook and of the mail server, which shops and nodes share.
type EndpointStore interface {
	app.Hasher
	Now() time.Time
	// Endpoint returns a state, which is empty at first, and its version.
	Endpoint(ctx context.Context, key string) (state domain.EndpointState, version string, err error)
	// SaveEndpoint fails with app.ErrConflict unless the stored state still has the version.
	SaveEndpoint(ctx context.Context, key string, state domain.EndpointState, version string) error
}

// Endpoints keeps senders within an endpoint's rate limits, and tells its outages from messages that fail alone.
type Endpoints struct {
	Store       EndpointStore
	RetryDelays domain.RetryDelays
	Log         *slog.Logger
}

// Turn says whether a message may be sent now or, after an attempt, what becomes of it.
type Turn struct {
	domain.Ruling
	// next is when the rate limit lets the following send start.
	next time.Time
}

// Allowed reports whether the message may be sent now.
func (t Turn) Allowed() bool { return t.Progress.Status == domain.InProgress }

// TakeTurn asks whether a message may be sent now. A program has no rate limit and no outages.
func (e Endpoints) TakeTurn(ctx context.Context, traits Traits, message domain.Candidate) (Turn, error) {
	if traits.Machine {
		return Turn{Ruling: domain.Ruling{Progress: domain.Progress{Status: domain.InProgress}}}, nil
	}
	return e.rule(ctx, traits, func(state *domain.EndpointState, now time.Time) domain.Ruling {
		return state.Ask(message, traits.RateLimits, now)
	})
}

// EndTurn says what follows an attempt.
func (e Endpoints) EndTurn(ctx context.Context, traits Traits, message domain.Candidate, outcome domain.Outcome) Turn {
	if traits.Machine {
		progress, tries := e.RetryDelays.After(outcome, message.Tries, e.Store.Now())
		return Turn{Ruling: domain.Ruling{Progress: progress, Tries: tries}}
	}
	record := func(state *domain.EndpointState, now time.Time) domain.Ruling {
		return state.Record(message, outcome, e.RetryDelays, now)
	}
	turn, err := e.rule(ctx, traits, record)
	if err != nil {
		// The outcome must still be recorded, or a message that arrived would be sent again.
		e.Log.Warn("cannot record how a destination fares", "shop", message.To.Shop, "error", err)
		return Turn{Ruling: record(&domain.EndpointState{}, e.Store.Now())}
	}
	return turn
}

// OfferProbe returns which of the held messages is to be sent, if any, and when to offer them again: zero, if there is no outage.
func (e Endpoints) OfferProbe(ctx context.Context, traits Traits, held []string) (chosen string, again time.Time, err error) {
	err = e.update(ctx, traits, func(state *domain.EndpointState, now time.Time) {
		chosen, again = "", time.Time{}
		if state.Outage != nil {
			chosen = state.Outage.Choose(held, now)
			again = state.Outage.NextLook(now)
		}
	})
	return chosen, again, err
}

// Health returns how an endpoint has fared for all who send to it.
func (e Endpoints) Health(ctx context.Context, traits Traits) (domain.Health, error) {
	state, _, err := e.Store.Endpoint(ctx, e.key(traits))
	return state.Health, err
}

func (e Endpoints) key(traits Traits) string {
	return e.Store.Fingerprint("pace", traits.Endpoint.Reveal())
}

func (e Endpoints) rule(ctx context.Context, traits Traits, decide func(*domain.EndpointState, time.Time) domain.Ruling) (turn Turn, err error) {
	err = e.update(ctx, traits, func(state *domain.EndpointState, now time.Time) {
		turn = Turn{Ruling: decide(state, now), next: state.ReadyAt(traits.RateLimits)}
		// In an outage the queue stays open, so that each new message learns why it waits.
		if status := turn.Progress.Status; state.Outage != nil && status != domain.Queued && status != domain.Retrying {
			turn.next = time.Time{}
		}
	})
	return turn, err
}

// update changes an endpoint's state. After a conflict, edit runs again.
func (e Endpoints) update(ctx context.Context, traits Traits, edit func(state *domain.EndpointState, now time.Time)) error {
	key := e.key(traits)
	return app.RetryOnConflict(func() error {
		state, version, err := e.Store.Endpoint(ctx, key)
		if err != nil {
			return err
		}
		now := e.Store.Now()
		state.Rewind(now)
		edit(&state, now)
		return e.Store.SaveEndpoint(ctx, key, state, version)
	})
}
