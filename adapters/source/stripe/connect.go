package stripe

import (
	"cmp"
	"context"
	"net/http"
	"net/url"
	"strings"

	"notify/adapters/source/remote"
	"notify/app/sources"
	"notify/domain"
)

func (s *Source) hooksFor(connection sources.Connection, plan sources.Plan) (*hooks, error) {
	session, err := s.open(connection)
	return &hooks{session: session, plan: plan, types: typesFor(plan.Events)}, err
}

// NeedsCheck implements sources.RemoteSource.
func (s *Source) NeedsCheck(ctx context.Context, connection sources.Connection, plan sources.Plan, _ bool) (bool, error) {
	h, err := s.hooksFor(connection, plan)
	if err != nil || !h.knowsAccount() {
		return true, err
	}
	found, err := h.registrar().Compare(ctx, h.wanted(), plan.URL)
	return found.Any(), err
}

// Connect implements sources.RemoteSource. It takes no notice of plan.Refused, which anybody can bring about: see lost_secret.go.
func (s *Source) Connect(ctx context.Context, connection sources.Connection, plan sources.Plan) error {
	h, err := s.hooksFor(connection, plan)
	if err := cmp.Or(err, s.checkURL(plan.URL)); err != nil {
		return err
	}
	problem := h.registrar().Connect(ctx, h.wanted(), plan)
	if serving := h.serving(); len(serving) > 0 && serving[0] != h.Memory.Serving {
		if err := h.Remember(ctx, func(m *memory) { m.Serving = serving[0] }); err != nil {
			return err
		}
	}
	switch {
	case remote.FaultOf(problem) == domain.FaultMissingRight:
		// Catching up would name its own only once this one is granted.
		return remote.MissingRights(h.mayReadEvents(ctx), problem)
	case problem == nil && len(h.unknown) > 0:
		return notRegistered(unknownTypes(h.unknown))
	}
	return problem
}

// notRegistered turns Stripe's refusal of an endpoint into the fault that still lets the source catch up.
func notRegistered(refused error) error {
	problem, _ := sources.ProblemIn(refused)
	return &domain.SourceError{Fault: domain.FaultNotRegistered, Detail: problem.Detail}
}

func (s *Source) checkURL(address string) error {
	api, err := url.Parse(s.apiURL)
	_, err = remote.CheckWebhookURL(address, err == nil && remote.IsInternal(api.Hostname()))
	return err
}

// Disconnect implements sources.RemoteSource.
func (s *Source) Disconnect(ctx context.Context, connection sources.Connection, address string) error {
	h, err := s.hooksFor(connection, sources.Plan{URL: address})
	if err != nil {
		return err
	}
	return h.registrar().Disconnect(ctx, address)
}

// Inspect implements sources.RemoteSource. It asks for no right that only reminders use, since they can do without.
func (s *Source) Inspect(ctx context.Context, connection sources.Connection, plan sources.Plan) error {
	h, err := s.hooksFor(connection, plan)
	if err != nil {
		return err
	}
	found, endpointsErr := h.registrar().Compare(ctx, h.wanted(), plan.URL)
	if endpointsErr != nil && !remote.Declined(endpointsErr) {
		return endpointsErr
	}
	if endpointsErr == nil && found.Err() != nil {
		endpointsErr = h.mayWriteEndpoints(ctx)
	}
	eventsErr := h.mayReadEvents(ctx)
	if err := cmp.Or(remote.MissingRights(eventsErr, endpointsErr), endpointsErr, eventsErr, s.checkURL(plan.URL)); err != nil {
		return err
	}
	if len(found.Missing) > 0 && h.isFull() {
		return notRegistered(errNoRoom)
	}
	// Only an attempt to register shows what Stripe refuses.
	if last := connection.Source().State.Problem; found.Err() != nil && sources.FaultOf(last) == domain.FaultNotRegistered {
		return last
	}
	return found.Err()
}

func (s *session) mayReadEvents(ctx context.Context) error {
	_, _, err := s.events(ctx, url.Values{"limit": {"1"}})
	return err
}

// mayWriteEndpoints changes nothing: it asks to update an endpoint that does not exist, and Stripe looks at the right first.
func (s *session) mayWriteEndpoints(ctx context.Context) error {
	if !strings.HasPrefix(s.key.Reveal(), "rk_") {
		return nil
	}
	if _, err := s.call(ctx, http.MethodPost, endpointsResource, "we_none", nil); remote.FaultOf(err) == domain.FaultMissingRight {
		return err
	}
	return nil
}
