package stripesim

import (
	"cmp"
	"fmt"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
)

const maxEndpoints = 16

// Endpoint is a webhook endpoint.
type Endpoint struct {
	ID, URL, Secret, Version string
	Events                   []string
	Disabled                 bool
	ManagedBy                string
}

// Endpoints lists the account's, oldest first.
func (a *Account) Endpoints() (all []Endpoint) {
	defer a.server.lock()()
	for _, e := range a.endpoints {
		all = append(all, *e)
	}
	return all
}

// AddEndpoint makes one as a person does in the Dashboard.
func (a *Account) AddEndpoint(address string, events ...string) Endpoint {
	defer a.server.lock()()
	e := &Endpoint{ID: a.server.newID("we"), Secret: a.server.newID("whsec"), Version: accountVersion, URL: address, Events: events}
	a.endpoints = append(a.endpoints, e)
	return *e
}

// RollSecrets gives every endpoint a new secret, and ends the old one at once.
func (a *Account) RollSecrets() {
	defer a.server.lock()()
	for _, e := range a.endpoints {
		e.Secret = a.server.newID("whsec")
	}
}

// DeleteEndpoint removes one as a person does.
func (a *Account) DeleteEndpoint(id string) {
	defer a.server.lock()()
	_, _ = a.serveEndpoints(http.MethodDelete, id, nil)
}

// DisableWebhooks implements vendors.Simulator.
func (a *Account) DisableWebhooks() {
	defer a.server.lock()()
	for _, e := range a.endpoints {
		a.disable(e)
	}
}

// disable also ends the retries: switching it on again sends nothing that it missed.
func (a *Account) disable(e *Endpoint) {
	e.Disabled = true
	a.attempts = slices.DeleteFunc(a.attempts, func(due *attempt) bool { return due.endpoint == e })
}

// WorkingWebhooks implements vendors.Simulator.
func (a *Account) WorkingWebhooks() int {
	return len(slices.DeleteFunc(a.Endpoints(), func(e Endpoint) bool { return e.Disabled }))
}

func (e *Endpoint) shown() object {
	shown := object{
		"id": e.ID, "object": "webhook_endpoint", "url": e.URL, "enabled_events": e.Events,
		"api_version": e.Version, "status": "enabled", "metadata": object{},
	}
	if e.Disabled {
		shown["status"] = "disabled"
	}
	if e.ManagedBy != "" {
		shown["metadata"] = object{"managed_by": e.ManagedBy}
	}
	return shown
}

func (a *Account) serveEndpoints(method, id string, form url.Values) (any, *apiError) {
	at := slices.IndexFunc(a.endpoints, func(e *Endpoint) bool { return e.ID == id })
	switch {
	case id == "" && method == http.MethodGet:
		var rows []object
		for _, e := range a.endpoints {
			rows = append(rows, e.shown())
		}
		return paginate(rows, form)
	case id == "" && method == http.MethodPost:
		return a.createEndpoint(form)
	case at < 0:
		return nil, missing(http.StatusNotFound, "id", id)
	case method == http.MethodDelete:
		a.disable(a.endpoints[at])
		a.endpoints = slices.Delete(a.endpoints, at, at+1)
		return object{"id": id, "object": "webhook_endpoint", "deleted": true}, nil
	}
	e := a.endpoints[at]
	if refused := cmp.Or(allowOnly(form, "url", "enabled_events[]", "disabled"), e.set(form)); refused != nil {
		return nil, refused
	}
	return e.shown(), nil
}

func (a *Account) createEndpoint(form url.Values) (any, *apiError) {
	e := &Endpoint{
		ID: a.server.newID("we"), Secret: a.server.newID("whsec"),
		Version: cmp.Or(form.Get("api_version"), accountVersion), ManagedBy: form.Get("metadata[managed_by]"),
	}
	switch refused := cmp.Or(allowOnly(form, "url", "enabled_events[]", "api_version", "metadata[managed_by]"), e.set(form)); {
	case refused != nil:
		return nil, refused
	case e.URL == "" || len(e.Events) == 0:
		return nil, mistake("", "Missing required param: url or enabled_events")
	case len(a.endpoints) >= maxEndpoints:
		return nil, &apiError{status: http.StatusBadRequest, message: "You have reached the maximum of 16 webhook endpoints."}
	}
	a.endpoints = append(a.endpoints, e)
	shown := e.shown()
	shown["secret"] = e.Secret // only ever here
	return shown, nil
}

// set changes nothing unless all is valid. Where Stripe takes only public addresses, the simulator takes only loopback.
func (e *Endpoint) set(form url.Values) *apiError {
	for i, kind := range form["enabled_events[]"] {
		if kind != "*" && !slices.Contains(knownTypes, kind) {
			return &apiError{status: http.StatusBadRequest, param: fmt.Sprintf("enabled_events[%d]", i), message: "Invalid event type"}
		}
	}
	if form.Has("url") && !onLoopback(form.Get("url")) {
		return &apiError{status: http.StatusBadRequest, code: "url_invalid", param: "url", message: "Invalid URL"}
	}
	e.URL = cmp.Or(form.Get("url"), e.URL)
	if form.Has("enabled_events[]") {
		e.Events = form["enabled_events[]"]
	}
	if form.Has("disabled") {
		e.Disabled = form.Get("disabled") == "true"
	}
	return nil
}

func onLoopback(address string) bool {
	parsed, err := url.Parse(address)
	if err != nil {
		return false
	}
	host, err := netip.ParseAddr(parsed.Hostname())
	return err == nil && host.IsLoopback()
}
