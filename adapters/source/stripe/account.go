package stripe

import (
	"cmp"
	"context"
	"net/url"
	"slices"
	"strconv"

	"notify/adapters/source/inbound"
	"notify/adapters/source/remote"
	"notify/app/sources"
	"notify/domain"
)

// Profile implements sources.RemoteSource. An account's name and zone need not be the
// shop's, so it declines, which leaves them to another source or to the defaults.
func (*Source) Profile(context.Context, sources.Connection) (sources.Profile, error) {
	return sources.Profile{}, &domain.SourceError{Fault: domain.FaultSourceRefused}
}

// LookUp implements sources.RemoteSource. Stripe has no orders.
func (*Source) LookUp(context.Context, sources.Connection, domain.Signal) (domain.Order, bool, error) {
	return domain.Order{}, false, nil
}

// Instance implements sources.RemoteSource. Asking which account a key opens would take one more right, so
// an account is named after its first key, and a later key belongs to it if it sees what the one before saw.
func (s *Source) Instance(ctx context.Context, connection sources.Connection) (string, error) {
	session, err := s.open(connection)
	if err != nil || session.Memory.Key == session.key {
		return session.Memory.Account, err
	}
	same, err := session.seesKnownAccount(ctx)
	if err != nil {
		return "", err
	}
	if !same {
		session.leaveAccount(ctx)
	}
	err = session.Remember(ctx, func(m *memory) {
		if !same {
			*m = memory{Account: inbound.Digest([]byte(session.key.Reveal()))[:12]}
		}
		m.Key = session.key
	})
	return session.Memory.Account, err
}

// seesKnownAccount fails for a key that opens nothing, or that may not look where the proof would be.
func (s *session) seesKnownAccount(ctx context.Context) (bool, error) {
	known := s.Memory
	endpoints, endpointsErr := s.endpoints(ctx)
	switch {
	case endpointsErr != nil && !remote.Declined(endpointsErr):
		return false, endpointsErr
	case known.Key == "" || isLive(known.Key) != isLive(s.key):
		return false, nil
	case slices.ContainsFunc(endpoints, func(e endpoint) bool { return e.ID == known.Endpoint.ID || e.ID == known.Serving }):
		return true, nil
	case remote.Recent(known.Latest.At, s.Now(), eventsKept):
		return s.seesEvent(ctx, known.Latest)
	case cmp.Or(known.Endpoint.ID, known.Serving) != "":
		return false, endpointsErr
	}
	// A key that never got to see anything was most likely replaced for that reason.
	return known.Read.IsZero(), nil
}

func (s *session) seesEvent(ctx context.Context, known knownEvent) (bool, error) {
	second := []string{strconv.FormatInt(known.At.Unix(), 10)}
	events, _, err := s.events(ctx, url.Values{"created[gte]": second, "created[lte]": second})
	if remote.FaultOf(err) == domain.FaultSourceRefused {
		return false, nil
	}
	return slices.ContainsFunc(events, func(e listedEvent) bool { return e.ID.ID() == known.ID }), err
}

// leaveAccount removes Notify's endpoint with the key before, so that it does not go on sending what would be refused.
func (s *session) leaveAccount(ctx context.Context) {
	if s.Memory.Endpoint.ID != "" {
		former := *s
		former.key = s.Memory.Key
		_ = former.deleteEndpoint(ctx, s.Memory.Endpoint.ID) // that key may well be revoked, and must not hold up the new one
	}
}

// knowsAccount reports whether the memory and the watermarks are those of the account that the key opens.
func (s *session) knowsAccount() bool {
	return s.Memory.Key == s.key && s.Memory.Account == s.Connection.Source().State.Instance
}
