package stripe

import (
	"cmp"
	"context"
	"net/url"
	"slices"
	"time"

	"notify/adapters/source/remote"
	"notify/app/sources"
	"notify/domain"
)

const (
	// topic is what the registrar calls the one endpoint, which gets all the events.
	topic = "endpoint"
	// secretOverlap is how long a replaced endpoint's secret is still accepted.
	secretOverlap = time.Hour
)

var errNoRoom = remote.Fail(domain.FaultSourceRefused, "stripe.endpoint_limit", maxEndpoints)

// hooks implements remote.Hooks for one plan.
type hooks struct {
	*session
	plan  sources.Plan
	types []string
	// listed are the account's endpoints by id, and unknown the types that Stripe has refused.
	listed  map[string]endpoint
	unknown []string
}

func (h *hooks) wanted() []string {
	if len(h.types) == 0 {
		return nil
	}
	return []string{topic}
}

func (h *hooks) registrar() remote.Registrar {
	return h.Registrar(h, func(m *memory) *remote.Registered { return &m.Registered })
}

func (h *hooks) isOwn(e endpoint) bool {
	return e.ID == h.Memory.Endpoint.ID || e.Metadata.ManagedBy == mark
}

// verifiable reports whether Notify has the secret that an endpoint signs with. One that was made by hand is taken to use the source's.
func (h *hooks) verifiable(e endpoint) bool {
	if !h.isOwn(e) {
		return h.Connection.Source().Settings.Secret("secret") != ""
	}
	return e.ID == h.Memory.Endpoint.ID && !h.Memory.Endpoint.Lost && !h.plan.RenewKey
}

// typesOf gives the types of event that an endpoint should get. One that was made by hand keeps its own, and gets only what it must.
func (h *hooks) typesOf(e endpoint) []string {
	switch {
	case h.isOwn(e):
		return h.types
	case slices.Contains(e.Events, "*"):
		return sortedSet(e.Events)
	}
	return sortedSet(slices.Concat(e.Events, essentialTypesFor(h.plan.Events)))
}

// List implements remote.Hooks.
func (h *hooks) List(ctx context.Context) (found []remote.Hook, err error) {
	endpoints, err := h.endpoints(ctx)
	// Of two that serve equally well the first stays, and only Notify's own can be removed.
	slices.SortStableFunc(endpoints, func(a, b endpoint) int { return cmp.Compare(a.Metadata.ManagedBy, b.Metadata.ManagedBy) })
	h.listed = map[string]endpoint{}
	for _, e := range endpoints {
		h.listed[e.ID] = e
		differs := !slices.Equal(sortedSet(e.Events), h.typesOf(e))
		found = append(found, remote.Hook{
			ID: e.ID, Topic: topic, URL: e.URL, Marked: h.isOwn(e), Disabled: e.disabled(), Faulty: differs || !h.verifiable(e),
		})
	}
	return found, err
}

// Create implements remote.Hooks. A crash before the secret is stored leaves an endpoint that the next check replaces.
func (h *hooks) Create(ctx context.Context, _, address string) (string, error) {
	form := url.Values{"url": {address}, "api_version": {apiVersion}, "metadata[managed_by]": {mark}}
	made, unknown, err := h.saveEndpoint(ctx, "", form, h.types)
	if remote.FaultOf(err) == domain.FaultSourceRefused && h.isFull() {
		return "", errNoRoom
	}
	if err != nil {
		return "", err
	}
	h.listed[made.ID], h.unknown = endpoint{ID: made.ID, URL: address}, unknown
	own := ownEndpoint{ID: made.ID, Secret: made.Secret, Made: h.Now()}
	return made.ID, h.Remember(ctx, func(m *memory) {
		m.Endpoint, m.Retired = own, domain.RetiredSecret{Secret: m.Endpoint.Secret, Until: own.Made.Add(secretOverlap)}
	})
}

func (h *hooks) isFull() bool { return len(h.listed) >= maxEndpoints }

// Repair implements remote.Hooks. An endpoint whose secret Notify lacks can only ever be refused, so it is replaced, whoever made it.
// It goes first, to make room, and catching up covers the moment between.
func (h *hooks) Repair(ctx context.Context, hook remote.Hook, address string) (string, error) {
	e := h.listed[hook.ID]
	if !h.verifiable(e) {
		if err := h.Delete(ctx, hook); err != nil {
			return "", err
		}
		return h.Create(ctx, topic, address)
	}
	form := url.Values{}
	if e.URL != address {
		form.Set("url", address)
	}
	if e.disabled() {
		form.Set("disabled", "false")
	}
	_, unknown, err := h.saveEndpoint(ctx, e.ID, form, h.typesOf(e))
	h.unknown = unknown
	return e.ID, err
}

// Delete implements remote.Hooks.
func (h *hooks) Delete(ctx context.Context, hook remote.Hook) error {
	err := h.deleteEndpoint(ctx, hook.ID)
	if err == nil {
		delete(h.listed, hook.ID)
	}
	return err
}

// serving gives the ids of the endpoints at the source's address, sorted.
func (h *hooks) serving() (ids []string) {
	for id, e := range h.listed {
		if e.URL == h.plan.URL {
			ids = append(ids, id)
		}
	}
	return sortedSet(ids)
}
