package stripe

import (
	"context"
	"maps"
	"slices"
	"time"

	"notify/adapters/source/remote"
	"notify/app/sources"
	"notify/domain"
)

const (
	// eventsKept is how long Stripe lists an event.
	eventsKept = 30 * domain.Day
	// expiryShown is how long a source has a problem after events were found to have expired, so that its owner is told.
	expiryShown = domain.Day

	faultEventsExpired domain.Fault = "events_expired"
)

// CatchUp implements sources.RemoteSource. It lists all events and not only the undelivered: none fails while there is no endpoint.
func (s *Source) CatchUp(ctx context.Context, connection sources.Connection, backlog sources.Backlog) (more bool, err error) {
	session, err := s.open(connection)
	source, now := connection.Source(), s.clock()
	followed := slices.Collect(maps.Keys(source.State.Since))
	types := typesFor(followed)
	// A new key waits for its check, which may move the watermarks.
	if err != nil || !session.knowsAccount() || len(types) == 0 {
		return false, err
	}
	reader := eventReader{session: session, backlog: backlog, types: types}
	lists := []remote.List{{Name: "events", Events: followed, Read: reader.read}}
	more, err = session.Memory.Scans.Step(ctx, source, now, lists, func(scans remote.Scans) error {
		return session.Remember(ctx, func(m *memory) { m.Scans = scans })
	})
	if err != nil {
		return false, err
	}
	if err := reader.keepFindings(ctx, followed, now); more || err != nil {
		return more, err
	}
	if expired := session.Memory.Expired; remote.Recent(expired.To.Add(eventsKept), now, expiryShown) {
		return false, remote.Fail(faultEventsExpired, "stripe.expired_period", expired.From.Format(time.DateOnly), expired.To.Format(time.DateOnly))
	}
	return false, nil
}

// keepFindings stores what a step has learnt beside its cursor. For an idle account that is one write a day.
func (r *eventReader) keepFindings(ctx context.Context, followed []domain.EventName, now time.Time) error {
	state, known := r.Connection.Source().State, r.Memory
	first, _ := state.Since.Span(followed)
	unread := period{From: domain.Later(domain.Later(first, state.ListsFrom), known.Read).UTC(), To: now.Add(-eventsKept).UTC()}
	if r.latest.At.IsZero() && !r.secretLost && remote.Recent(known.Read, now, domain.Day) {
		return nil
	}
	return r.Remember(ctx, func(m *memory) {
		m.Read = now
		if unread.From.Before(unread.To) {
			m.Expired = unread
		}
		if r.latest.At.After(m.Latest.At) {
			m.Latest = r.latest
		}
		if r.secretLost && m.Endpoint.ID == known.Endpoint.ID {
			m.Endpoint.Lost, m.FoundLost = true, now
		}
	})
}
