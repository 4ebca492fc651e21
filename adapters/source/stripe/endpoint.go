package stripe

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"notify/adapters/source/inbound"
	"notify/adapters/source/remote"
	"notify/domain"
)

const (
	// maxEndpoints is how many an account may have in each mode.
	maxEndpoints = 16
	// mark is the value of metadata[managed_by] on the endpoints that Notify makes.
	mark = "notify"
)

// endpoint is a webhook endpoint as the API shows it.
type endpoint struct {
	ID       string        `json:"id"`
	URL      string        `json:"url"`
	Status   string        `json:"status"`
	Events   []string      `json:"enabled_events"`
	Secret   domain.Secret `json:"secret"`
	Metadata struct {
		ManagedBy string `json:"managed_by"`
	} `json:"metadata"`
}

func (e endpoint) disabled() bool { return e.Status == "disabled" }

func (s *session) endpoints(ctx context.Context) (all []endpoint, err error) {
	const maxPages = 10 // far more than Stripe's limit fills
	unreadable := remote.Unreadable("GET " + endpointsResource.path)
	query := url.Values{}
	for range maxPages {
		rows, more, err := s.list(ctx, endpointsResource, query)
		if err != nil {
			return nil, err
		}
		for _, row := range rows {
			found, _ := inbound.Decode[endpoint](row)
			if found.ID == "" {
				return nil, unreadable
			}
			all = append(all, found)
			query.Set("starting_after", found.ID)
		}
		if !more {
			return all, nil
		}
	}
	return nil, unreadable
}

func (s *session) deleteEndpoint(ctx context.Context, id string) error {
	_, err := s.call(ctx, http.MethodDelete, endpointsResource, id, nil)
	if refused, _ := errors.AsType[refusal](err); refused.status == http.StatusNotFound {
		return nil
	}
	return err
}

// saveEndpoint changes an endpoint or, without an id, makes one. Stripe refuses the whole request
// for one type of event that it does not know, so those are left out and returned.
func (s *session) saveEndpoint(ctx context.Context, id string, form url.Values, types []string) (saved endpoint, unknown []string, err error) {
	for {
		form["enabled_events[]"] = types
		body, err := s.call(ctx, http.MethodPost, endpointsResource, id, form)
		if err == nil {
			if saved, _ = inbound.Decode[endpoint](body); saved.ID == "" || id == "" && saved.Secret == "" {
				err = remote.Unreadable("POST " + endpointsResource.path)
			}
			return saved, unknown, err
		}
		refused, _ := errors.AsType[refusal](err)
		if refused.param == "url" {
			return saved, nil, remote.Fail(domain.FaultSourceRefused, "stripe.url_refused")
		}
		blamed := refused.blames(types)
		if len(blamed) == 0 {
			return saved, nil, err
		}
		unknown = append(unknown, blamed...)
		if types = slices.DeleteFunc(slices.Clone(types), func(t string) bool { return slices.Contains(blamed, t) }); len(types) == 0 {
			return saved, nil, unknownTypes(unknown)
		}
	}
}

// blames gives the type of event that the refusal points at or, if it points at none, all that may be misspelt.
func (r refusal) blames(types []string) []string {
	if r.status != http.StatusBadRequest || !strings.HasPrefix(r.param, "enabled_events") && r.param != "" {
		return nil
	}
	for i, eventType := range types {
		if r.param == fmt.Sprintf("enabled_events[%d]", i) {
			return []string{eventType}
		}
	}
	return slices.DeleteFunc(slices.Clone(types), isBuiltIn)
}

func unknownTypes(types []string) error {
	return remote.Fail(domain.FaultSourceRefused, "stripe.unknown_events", strings.Join(types, ", "))
}
